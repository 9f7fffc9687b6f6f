#include <algorithm>
#include <array>

#include "cairnway/engine/grid_map.hpp"
#include "core/utf8.hpp"
#include "io/grid/text_grid.hpp"

namespace cairnway {
namespace {

constexpr int lines_sampled = 50;

bool is_letter_or_digit(char symbol) {
  return (symbol >= '0' && symbol <= '9') || ((symbol | 0x20) >= 'a' && (symbol | 0x20) <= 'z');
}

/// Whether a separator stands between two words or numbers, as in a table or a sentence.
bool has_fields(std::string_view line) {
  const std::size_t separator = line.find_first_of(" \t,;");
  if (separator == std::string_view::npos) {
    return false;
  }
  return std::any_of(line.begin(), line.begin() + separator, is_letter_or_digit) &&
         std::any_of(line.begin() + separator, line.end(), is_letter_or_digit);
}

std::string_view without_trailing_space(std::string_view row) {
  return row.substr(0, row.find_last_not_of(" \t") + 1);
}

/// Spaces can be cells, so they count as padding only if the rows line up without them.
void drop_padding(std::vector<std::string_view>& rows) {
  const std::size_t width = without_trailing_space(rows.front()).size();
  const auto lines_up = [&](std::string_view row) {
    return without_trailing_space(row).size() == width;
  };
  if (std::all_of(rows.begin(), rows.end(), lines_up)) {
    std::transform(rows.begin(), rows.end(), rows.begin(), without_trailing_space);
  }
}

Result<TextRows> read_rows(const Source& source) {
  TextRows text;
  LineReader lines(source.bytes);
  while (const auto line = lines.next()) {
    if (text.rows.empty() && line->empty()) {
      text.first_line = lines.number() + 1;
    } else if (std::ssize(text.rows) > max_grid_side) {
      return source.error("has more than the limit of " + std::to_string(max_grid_side) + " rows");
    } else {
      text.rows.push_back(*line);
    }
  }
  const auto is_filler = [&](std::string_view row) {
    return trimmed(row).empty() && (row.size() != text.rows[0].size() || text.rows.size() == 1);
  };
  while (!text.rows.empty() && is_filler(text.rows.back())) {
    text.rows.pop_back();
  }
  if (text.rows.empty()) {
    return source.error("the file is empty");
  }
  drop_padding(text.rows);
  return text;
}

Result<> check_rows(const Source& source, const TextRows& text) {
  const std::size_t width = text.rows.front().size();
  for (std::size_t y = 0; y < text.rows.size(); ++y) {
    const std::string_view row = text.rows[y];
    const std::size_t line = text.first_line + y;
    if (const auto symbol = first_wide_symbol(row)) {
      return source.error("a tile must be one ASCII character, not " + quote(*symbol), line);
    }
    if (row.empty()) {
      return source.error("there is an empty line inside the map", line);
    }
    if (row.size() != width) {
      return source.error("the rows are ragged: this one has " + std::to_string(row.size()) +
                              " cells, but line " + std::to_string(text.first_line) + " has " +
                              std::to_string(width),
                          line);
    }
  }
  return {};
}

/// Where the first symbol that the palette lacks stands, for a search to say. Empty if none does.
std::string advice_on_unknown_tile(const Source& source, const TextRows& text,
                                   const Palette& palette) {
  std::array<bool, 256> is_known{};
  for (std::size_t byte = 0; byte < is_known.size(); ++byte) {
    is_known[byte] = palette.find(std::string(1, static_cast<char>(byte))).has_value();
  }
  for (std::size_t y = 0; y < text.rows.size(); ++y) {
    const std::string_view row = text.rows[y];
    const auto unknown = std::find_if_not(row.begin(), row.end(), [&](char symbol) {
      return is_known[static_cast<unsigned char>(symbol)];
    });
    if (unknown != row.end()) {
      return source.error("the first unknown tile is here", text.first_line + y).message +
             "; give each a cost with terrain, as in " + quote(std::string(1, *unknown) + "=wall");
    }
  }
  return "";
}

}  // namespace

Result<MapFile> map_from_rows(const Source& source, const TextRows& text, Palette palette) {
  const std::string& layout = source.options.topology;
  const auto topology = layout.empty() ? Topology::square : parse_name<Topology>(layout);
  CAIRNWAY_TRY(topology);
  CAIRNWAY_TRY(check_rows(source, text));
  if (const auto fits = io::check_cells(source.options.limits, std::ssize(text.rows.front()),
                                        std::ssize(text.rows), *topology);
      !fits) {
    return source.error(fits.error().message);
  }
  palette.set_advice(advice_on_unknown_tile(source, text, palette));
  auto grid = Grid::from_rows(text.rows, *topology, std::move(palette));
  if (!grid) {
    return source.error(grid.error().message);
  }
  return MapFile{.map = std::make_shared<GridMap>(std::move(*grid))};
}

Result<MapFile> read_plain_text(const Source& source) {
  const auto text = read_rows(source);
  CAIRNWAY_TRY(text);
  return map_from_rows(source, *text, Palette::plain_text());
}

bool looks_like_plain_text(std::string_view bytes) {
  LineReader lines(bytes);
  const std::string_view first = lines.next_filled().value_or("");
  const bool starts_with_walls = first.size() > 2 && first.find_first_not_of('#') == first.npos;
  bool has_table_rows = has_fields(first);
  for (int count = 1; count < lines_sampled; ++count) {
    const auto line = lines.next();
    if (line && has_fields(*line) && !(starts_with_walls && line->size() == first.size())) {
      has_table_rows = true;
    }
  }
  return !has_table_rows;
}

}  // namespace cairnway
