#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// How to read a map. An option that the file's format has no use for is refused by name.
struct ReadOptions {
  /// Overrides the extension.
  std::string format;
  /// For a grid whose file does not say: the name of a `Topology`.
  std::string topology;

  /// The names of the options that are set, apart from `format`.
  std::vector<std::string_view> given() const;
};

/// Reads a grid, a graph or a mesh, in the format that the options or the file's extension name.
Result<MapFile> load_map(const std::filesystem::path& path, const ReadOptions& options = {},
                         const Job& job = {});

/// The same for bytes in memory. `path` gives the extension, the name for messages and the folder
/// of any files that these refer to.
Result<MapFile> parse_map(std::string_view bytes, const std::filesystem::path& path,
                          const ReadOptions& options = {}, const Job& job = {});

}  // namespace cairnway
