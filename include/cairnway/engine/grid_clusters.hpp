#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cairnway/engine/grid_map.hpp"

namespace cairnway {

/// One cluster of `hpa`, for drawing.
struct ClusterSketch {
  /// Its corners in order. On a hexagonal or staggered grid they may lie off the map.
  std::array<Cell, 4> corners;
  /// The cells where a path may enter or leave it.
  std::vector<Cell> gates;
  /// The pairs of gates, by position, that a path within the cluster joins. Each is listed once.
  std::vector<std::array<std::uint32_t, 2>> crossings;
};

/// The clusters that `hpa` searches for `movement`, which are built or repaired if need be.
Result<std::vector<ClusterSketch>> sketch_clusters(const GridMap& map,
                                                   const Movement& movement = {},
                                                   const Job& job = {});

}  // namespace cairnway
