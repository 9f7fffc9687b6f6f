#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "cairnway/graph/graph.hpp"

namespace cairnway {

/// The most nodes of a graph without coordinates that is drawn.
inline constexpr std::size_t max_laid_out_nodes = 600;

/// Where each node is drawn: at its coordinates, or else where a layout puts it. Fails for a large
/// graph without coordinates.
Result<std::vector<Point>> place_nodes(const Graph& graph);

/// Whether a node has a place.
inline bool is_known(Point place) {
  return std::isfinite(place.x) && std::isfinite(place.y);
}

}  // namespace cairnway
