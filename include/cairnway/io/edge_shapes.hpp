#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// The lines along which a graph's edges run, where its file draws them.
struct EdgeShapes {
  /// Where the points of each edge end. It may stop short of the last edges.
  std::vector<std::size_t> ends;
  std::vector<Point> points;  ///< Those of all the edges, end to end.

  /// The points of an edge, both ends included. Empty if it has no shape.
  std::span<const Point> of(std::size_t edge) const {
    if (edge >= ends.size()) {
      return {};
    }
    const std::size_t first = edge == 0 ? 0 : ends[edge - 1];
    return std::span(points).subspan(first, ends[edge] - first);
  }

  /// Gives a shape to an edge that comes after all those that have one.
  void add(std::size_t edge, std::span<const Point> shape) {
    ends.resize(edge, points.size());
    points.insert(points.end(), shape.begin(), shape.end());
    ends.push_back(points.size());
  }
};

}  // namespace cairnway
