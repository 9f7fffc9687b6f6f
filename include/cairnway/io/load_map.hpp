#pragma once

#include <filesystem>
#include <string_view>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"
#include "cairnway/io/read_options.hpp"

namespace cairnway {

/// Reads a grid, a graph or a mesh, in the format that the options or the file's extension name.
Result<MapFile> load_map(const std::filesystem::path& path, const ReadOptions& options = {},
                         const Job& job = {});

/// As `load_map`, for a map that will only be described: if a graph's weights cannot be read
/// unasked, every edge counts as 1 and a note says why.
Result<MapFile> load_map_to_describe(const std::filesystem::path& path, const ReadOptions& options,
                                     const Job& job = {});

/// As `load_map`, for bytes in memory. `path` gives the extension, the name for messages and the
/// folder of any files that these refer to.
Result<MapFile> parse_map(std::string_view bytes, const std::filesystem::path& path,
                          const ReadOptions& options = {}, const Job& job = {});

}  // namespace cairnway
