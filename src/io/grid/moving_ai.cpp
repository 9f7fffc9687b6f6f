#include <optional>

#include "cairnway/io/scenario.hpp"
#include "io/grid/text_grid.hpp"

namespace cairnway {
namespace {

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// Reads up to and including the line that says "map".
Result<Size> read_header(LineReader& lines, const std::filesystem::path& path) {
  std::optional<std::int64_t> width;
  std::optional<std::int64_t> height;
  while (const auto line = lines.next_filled()) {
    const auto words = words_of(line->substr(0, 200));
    const std::string key = lower_case(words.front());
    if (key == "map" && words.size() == 1) {
      if (!width || !height) {
        return file_error(path, width ? "the header has no height" : "the header has no width",
                          lines.number());
      }
      if (const auto allowed = check_grid_size(*width, *height); !allowed) {
        return file_error(path, allowed.error().message, lines.number() - 1);
      }
      return Size{*width, *height};
    }
    if (key == "width" || key == "height") {
      const auto number = words.size() == 2 ? parse_integer(words[1]) : std::nullopt;
      if (!number) {
        return file_error(path,
                          "the " + key + " must be a whole number from 1 to " +
                              std::to_string(max_grid_side) + ", but the line is " + quote(*line),
                          lines.number());
      }
      (key == "width" ? width : height) = number;
    } else if (key != "type") {
      return file_error(path, "expected 'type', 'height', 'width' or 'map', not " + quote(*line),
                        lines.number());
    }
  }
  return file_error(path, "the file is truncated: it ends inside the header", lines.number());
}

}  // namespace

Palette moving_ai_palette() {
  Palette palette;
  for (const char* open : {".", "G", "S"}) {
    palette.add({{open}, 1});
  }
  // The format lets no one enter water from land.
  for (const char* blocked : {"@", "O", "T", "W"}) {
    palette.add({{blocked}, wall});
  }
  return palette;
}

Result<TextRows> read_moving_ai_rows(LineReader& lines, const std::filesystem::path& path) {
  const auto size = read_header(lines, path);
  CAIRNWAY_TRY(size);
  TextRows text;
  while (std::ssize(text.rows) < size->height) {
    const auto row = lines.next_filled();
    if (!row) {
      return file_error(path,
                        "the map is truncated: it has " + std::to_string(text.rows.size()) +
                            " rows, but the header says " + std::to_string(size->height),
                        lines.number());
    }
    if (std::ssize(*row) != size->width) {
      const bool cut_short = std::ssize(*row) < size->width && lines.rest().empty();
      return file_error(path,
                        std::string(cut_short ? "the map is truncated" : "the rows are ragged") +
                            ": this row has " + std::to_string(row->size()) +
                            " cells, but the header's width is " + std::to_string(size->width),
                        lines.number());
    }
    if (text.rows.empty()) {
      text.first_line = lines.number();
    }
    text.rows.push_back(*row);
  }
  return text;
}

Result<MapFile> read_moving_ai(const Source& source) {
  LineReader lines(source.bytes);
  const auto text = read_moving_ai_rows(lines, source.path);
  CAIRNWAY_TRY(text);
  if (lines.next_filled()) {
    return source.error(
        "there are more rows than the header's height of " + std::to_string(text->rows.size()),
        lines.number());
  }
  return map_from_rows(source, *text, moving_ai_palette());
}

bool looks_like_moving_ai(std::string_view bytes) {
  const std::string start = lower_case(without_bom(bytes).substr(0, 100));
  const auto words = words_of(start);
  const auto gives_side = [&](std::size_t index) {
    return words.size() > index + 1 && (words[index] == "height" || words[index] == "width") &&
           parse_number(words[index + 1]);
  };
  const bool gives_type = words.size() > 1 && words[0] == "type";
  return gives_side(0) || (gives_type && (words[1] == "octile" || gives_side(2)));
}

}  // namespace cairnway
