#pragma once

#include <map>
#include <string>
#include <string_view>

#include "cairnway/io/load_map.hpp"

namespace cairnway::testing {

/// The bytes of the examples and of the tests' own files, by their names without folders.
const std::map<std::string, std::string>& sample_files();

/// Parses text as the file `examples/formats/NAME`, which can refer to any of `sample_files`.
Result<MapFile> parse(std::string_view name, std::string_view text,
                      const ReadOptions& options = {});
Result<MapFile> example(std::string_view name, const ReadOptions& options = {});

/// A graph's edges as "a>b:1 b>c:2", with "-" if it is undirected, or else the error.
std::string edges_of(const Result<MapFile>& file);

/// A grid's rows under a terrain such as "a=wall,b=2", with "/" between them, or else the error.
/// A cell is `#` for a wall, `.` for 1, a digit for that cost, `?` for none and `+` for any other.
std::string cells_of(const Result<MapFile>& file, std::string_view terrain = "");

/// The notes, a line for each, or else the error.
std::string notes_of(const Result<MapFile>& file);

/// The cell of a named place as "x,y", or else the error.
std::string place_of(const Result<MapFile>& file, std::string_view name);

}  // namespace cairnway::testing

/// Expects `text` to hold `part`.
#define EXPECT_HOLDS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
