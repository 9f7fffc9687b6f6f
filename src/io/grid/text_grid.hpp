#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "cairnway/io/text.hpp"
#include "io/formats.hpp"

namespace cairnway {

/// Rows of symbols, one byte for each cell, on consecutive lines of a file.
struct TextRows {
  std::vector<std::string_view> rows;
  std::size_t first_line = 1;
};

/// Makes a map of the rows, in the topology that the read options name. A symbol that the palette
/// lacks becomes a tile without a cost, and a search that meets it names its line.
Result<MapFile> map_from_rows(const Source& source, const TextRows& text, Palette palette);

/// Plain text: `.` is open, `#` is a wall and `1` to `9` are multipliers.
Result<MapFile> read_plain_text(const Source& source);
bool looks_like_plain_text(std::string_view bytes);

/// Maps of the Moving AI benchmarks (Sturtevant, 2012).
Result<MapFile> read_moving_ai(const Source& source);
bool looks_like_moving_ai(std::string_view bytes);

/// Reads `height`, `width`, `map` and that many rows, as maps and GPPC patches have them.
Result<TextRows> read_moving_ai_rows(LineReader& lines, const std::filesystem::path& path);

}  // namespace cairnway
