#include <algorithm>
#include <cmath>
#include <map>

#include "cairnway/grid/grid.hpp"
#include "io/raster/raster.hpp"
#include "io/readers.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

/// What ESRI's programs assume when the header names none.
constexpr double usual_no_data = -9999;

constexpr auto header_keys =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter",
                                     "yllcenter", "cellsize", "dx", "dy", "nodata_value"});

class EsriReader {
 public:
  explicit EsriReader(std::string_view text) : text_(text), rest_(without_bom(text)) {}

  Result<RasterHeader> read_header() {
    CAIRNWAY_TRY(read_keys());
    for (const std::string_view key : {"ncols", "nrows"}) {
      if (!values_.contains(key) || !Number::of(values_[key]).is_integer) {
        return Error{"the header must give " + quote(key) + " as a whole number"};
      }
    }
    const std::int64_t width = Number::of(values_["ncols"]).integer;
    const std::int64_t height = Number::of(values_["nrows"]).integer;
    CAIRNWAY_TRY(check_grid_size(width, height));
    left_ = width * height;
    if (2 * left_ > std::ssize(rest_) + 1) {
      return too_few();
    }
    RasterHeader header{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
    no_data_ = values_.try_emplace("nodata_value", usual_no_data).first->second;
    header.no_data = no_data_;
    auto frame = read_frame(header.height);
    CAIRNWAY_TRY(frame);
    header.frame = *std::move(frame);
    return header;
  }

  /// Rows need not keep to lines.
  Result<> read_row(std::span<double> row) {
    for (double& value : row) {
      const std::string_view word = take_word(rest_);
      if (const std::int64_t whole = plain_digits(word); whole >= 0) {
        value = static_cast<double>(whole);
      } else if (const auto real = parse_with_either_mark(word)) {
        value = is_no_data(*real) ? no_data_ : *real;
      } else {
        return word.empty() ? too_few() : error(quote(word) + " is not a number");
      }
    }
    left_ -= std::ssize(row);
    // Old programs end a file with Ctrl-Z.
    if (const auto word = left_ == 0 ? take_word(rest_) : ""; !word.empty() && word != "\x1a") {
      return error("there are more values than ncols times nrows");
    }
    return {};
  }

 private:
  /// The largest float is a usual mark, which header and cells may round differently.
  bool is_no_data(double value) const {
    constexpr double huge = 1e30;
    constexpr double rounding = 1e-5;
    return std::abs(value) > huge && std::abs(value / no_data_ - 1) < rounding;
  }

  Error error(std::string_view cause) const {
    return error_at_line(line_at_offset(text_, text_.size() - rest_.size()), cause);
  }

  static Error too_few() {
    return Error{"there are fewer values than ncols times nrows; the file may be cut short"};
  }

  Result<> read_keys() {
    for (std::string_view ahead = rest_;; rest_ = ahead) {
      const std::string_view word = take_word(ahead);
      if (word.empty() || parse_with_either_mark(word)) {
        return {};
      }
      const auto key = std::ranges::find(header_keys, lower_case(word));
      const auto value = parse_with_either_mark(take_word(ahead));
      rest_ = ahead;
      if (key == header_keys.end()) {
        return error(unknown_name_message("key", word, header_keys));
      }
      if (!value) {
        return error(quote(word) + " must be followed by a number");
      }
      values_[*key] = *value;
    }
  }

  Result<GridFrame> read_frame(std::int32_t rows) {
    const auto get = [this](std::string_view key, std::string_view other) {
      const auto found = values_.find(values_.contains(key) ? key : other);
      return found == values_.end() ? std::nullopt : std::optional(found->second);
    };
    const auto x = get("xllcorner", "xllcenter");
    const auto y = get("yllcorner", "yllcenter");
    const auto width = get("cellsize", "dx");
    const auto height = get("cellsize", "dy");
    if (!x || !y || !(width > 0) || !(height > 0)) {
      return Error{"the header must give 'xllcorner', 'yllcorner' and a 'cellsize' above 0"};
    }
    GridFrame frame{{}, {*width, -*height}};
    frame.anchor({values_.contains("xllcorner") ? -0.5 : 0,
                  rows - (values_.contains("yllcorner") ? 0.5 : 1)},
                 {*x, *y});
    return frame;
  }

  std::string_view text_;
  std::string_view rest_;
  std::map<std::string_view, double> values_;
  std::int64_t left_ = 0;
  double no_data_ = usual_no_data;
};

/// The `.prj` beside a raster holds its coordinate system as well-known text.
void read_projection(const Source& source, RasterHeader& header) {
  const auto bytes = source.read_beside(stem_of(source.path) + ".prj");
  const std::string_view text = bytes ? trimmed(without_bom(*bytes)) : "";
  if (text.starts_with("GEOG") || text.starts_with("PROJ")) {
    header.geographic = text.starts_with("GEOG");
    header.frame->projection = text;
  }
}

}  // namespace

Result<MapFile> read_esri_ascii(const Source& source) {
  EsriReader reader(source.bytes);
  auto header = reader.read_header();
  if (!header) {
    return locate_error(source.path, header.error());
  }
  read_projection(source, *header);
  std::vector<double> row(header->width);
  return source.located(map_of_raster(source, *std::move(header), [&]() -> Result<const char*> {
    CAIRNWAY_TRY(reader.read_row(row));
    return reinterpret_cast<const char*>(row.data());
  }));
}

}  // namespace cairnway::io
