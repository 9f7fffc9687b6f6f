#include <bit>

#include "cairnway/grid/grid.hpp"
#include "io/raster/raster.hpp"
#include "io/readers.hpp"
#include "io/text/number.hpp"

namespace cairnway::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// An array in NumPy's format, whose header is a Python dictionary.
struct Array {
  SampleType type;
  bool is_boolean = false;
  bool is_column_major = false;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  /// Where in the file the values begin.
  std::uint64_t offset = 0;
};

/// What follows a key and its colon.
std::string_view value_after(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  return colon == std::string_view::npos ? "" : trimmed(header.substr(colon + 1));
}

Result<> read_type(std::string_view header, Array& array) {
  const std::string_view value = value_after(header, "descr");
  const std::string_view code =
      value.substr(0, value.find_first_of("'\"", 1)).substr(value.empty() ? 0 : 1);
  const std::size_t kind = code.size() == 3 ? std::string_view("uifb").find(code[1]) : 4;
  if (kind < 4) {
    array.is_boolean = code[1] == 'b';
    array.type = {static_cast<SampleType::Kind>(kind % 3), static_cast<std::size_t>(code[2] - '0'),
                  code[0] == (std::endian::native == std::endian::little ? '>' : '<')};
  }
  if (kind >= 4 || !array.type.is_supported()) {
    return Error{"the array must hold booleans, integers, or floats of 32 or 64 bits, not " +
                 quote(code)};
  }
  return {};
}

Result<> read_shape(std::string_view header, Array& array) {
  const std::string_view value = value_after(header, "shape");
  const std::string_view inside =
      value.substr(0, value.find(')')).substr(value.starts_with('(') ? 1 : 0);
  std::vector<std::int64_t> sizes;
  for (const std::string_view size : split(inside, ',')) {
    if (!size.empty()) {
      sizes.push_back(plain_digits(size.substr(0, size.find('L'))));
    }
  }
  // A single band may have a dimension of its own.
  if (sizes.size() == 3 && (sizes.front() == 1 || sizes.back() == 1)) {
    sizes.erase(sizes.front() == 1 ? sizes.begin() : sizes.end() - 1);
  }
  if (sizes.size() != 2) {
    return Error{"the array must have two dimensions, but its shape is " + quote(inside)};
  }
  array.rows = sizes[0];
  array.columns = sizes[1];
  return check_grid_size(array.columns, array.rows);
}

Result<Array> read_array_header(InputFile& file) {
  std::string_view bytes = file.piece(0, magic.size() + 6);
  if (!bytes.starts_with(magic) || bytes.size() < magic.size() + 6) {
    return Error{"this is not a NumPy .npy file"};
  }
  const std::size_t length_bytes = bytes[magic.size()] == 1 ? 2 : 4;
  bytes.remove_prefix(magic.size() + 2);
  std::size_t length = 0;
  for (std::size_t byte = length_bytes; byte-- > 0;) {
    length = length << 8 | static_cast<unsigned char>(bytes[byte]);
  }
  const std::size_t start = magic.size() + 2 + length_bytes;
  const std::string_view header = file.piece(start, length);
  Array array;
  array.offset = start + header.size();
  array.is_column_major = value_after(header, "fortran_order").starts_with("True");
  CAIRNWAY_TRY(read_type(header, array));
  CAIRNWAY_TRY(read_shape(header, array));
  if ((file.size() - array.offset) / array.type.bytes <
      static_cast<std::uint64_t>(array.rows * array.columns)) {
    return Error{"the array is cut short"};
  }
  return array;
}

/// Gives an array's rows, from the top.
class NpyRows {
 public:
  NpyRows(InputFile& file, const Array& array)
      : file_(file), array_(array), row_bytes_(array.columns * array.type.bytes) {}

  Result<const char*> operator()() {
    const std::uint64_t y = next_row_++;
    // A row of an array that runs down its columns is spread over all of it.
    const std::uint64_t count = array_.is_column_major ? row_bytes_ * array_.rows : row_bytes_;
    const std::string_view bytes =
        file_.piece(array_.offset + (array_.is_column_major ? 0 : y * row_bytes_), count);
    if (bytes.size() < count) {
      return Error{"the array is cut short"};
    }
    if (!array_.is_column_major) {
      return &bytes.front();
    }
    const std::size_t size = array_.type.bytes;
    gathered_.resize(row_bytes_);
    for (std::int64_t x = 0; x < array_.columns; ++x) {
      bytes.copy(&gathered_[x * size], size, (x * array_.rows + y) * size);
    }
    return gathered_.data();
  }

 private:
  InputFile& file_;
  const Array& array_;
  std::uint64_t row_bytes_;
  std::uint64_t next_row_ = 0;
  std::string gathered_;
};

}  // namespace

Result<MapFile> read_npy(const Source& source) {
  const auto array = read_array_header(source.input);
  if (!array) {
    return locate_error(source.path, array.error());
  }
  RasterHeader header{static_cast<std::int32_t>(array->columns),
                      static_cast<std::int32_t>(array->rows)};
  header.has_classes = array->is_boolean;
  header.negative_is_wall = true;
  header.type = array->type;
  return source.located(map_of_raster(source, header, NpyRows(source.input, *array)));
}

}  // namespace cairnway::io
