#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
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

/// A file that is held in memory. It borrows its name and its bytes, which may be gzipped.
struct MemoryFile {
  /// It may have folders. It gives the extension, and stands in messages.
  std::string_view name;
  std::string_view bytes;  ///< The whole file, as it would be on the disk.
};

/// As `load_map` for the first of `files`, without any access to the disk. The files that it refers
/// to and those that the options name are looked for among the others: by their whole names, or
/// else without their folders, or else in any letter case.
Result<MapFile> parse_map(std::span<const MemoryFile> files, const ReadOptions& options = {},
                          const Job& job = {});

/// The same for a map that needs no other file.
Result<MapFile> parse_map(std::string_view bytes, const std::filesystem::path& name,
                          const ReadOptions& options = {}, const Job& job = {});

/// The position of the map among files in no particular order, such as those dropped on a page.
/// Tilesets, a ROS map's picture and the like are passed over. Fails if several could be the map.
Result<std::size_t> find_main_file(std::span<const MemoryFile> files,
                                   const ReadOptions& options = {});

}  // namespace cairnway
