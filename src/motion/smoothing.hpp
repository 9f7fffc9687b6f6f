#pragma once

#include <span>
#include <vector>

#include "grid/route.hpp"

namespace cairnway {

/// Makes paths on a square grid look natural. It keeps its scratch memory between calls.
class Smoother {
 public:
  /// Appends to `points` the route, pulled taut and perhaps rounded between its links, and returns
  /// its cost.
  double smooth(const GridView& view, const Route& route, bool rounded, std::vector<Point>& points);

  /// Appends to `points` the path through `turns`, pulled taut: straight segments replace its legs
  /// wherever they are clear and no dearer. Returns what the segments cost.
  double pull_taut(const GridView& view, std::span<const Cell> turns, std::vector<Point>& points);

  /// Rounds the corners of the points from `first` on with quadratic Bézier splines, each as wide
  /// as it can be while it is clear and no dearer. Returns what the segments cost.
  double round_corners(const GridView& view, std::vector<Point>& points, std::size_t first);

  std::size_t bytes() const { return bytes_held(vertices_, corners_); }

 private:
  /// A point of the path, and the cost of the segment that ends there.
  struct Vertex {
    Cell cell;
    double cost;
    /// Whether the shortcut past it has been tried, between its present neighbours.
    bool is_needed = false;
  };

  bool drop_vertices(const GridView& view);

  std::vector<Vertex> vertices_;
  std::vector<Point> corners_;
};

}  // namespace cairnway
