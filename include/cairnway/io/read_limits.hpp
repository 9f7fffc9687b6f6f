#pragma once

#include <cstdint>

namespace cairnway {

/// The most that is read from one file, after decompression.
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{4} << 30;

/// A caller's bounds on what a map may expand to, for files that it does not trust. They can only
/// lower the limits that the formats have anyway, and are checked before memory is taken.
struct ReadLimits {
  /// Of all the map's files together, after decompression.
  std::uint64_t max_bytes = max_file_bytes;
  /// The cells of a grid, the nodes of a graph, or the columns of voxels of a 3D level.
  std::int64_t max_cells = std::int64_t{1} << 32;
};

}  // namespace cairnway
