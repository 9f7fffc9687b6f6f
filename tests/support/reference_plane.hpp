#pragma once

#include <optional>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/random.hpp"

namespace cairnway::testing {

/// A convex polygon, anticlockwise.
using Block = std::vector<Point>;

/// A square from the origin to `side`, with blocks in it that may overlap, touch and stick out.
struct Yard {
  double side = 16;
  std::vector<Block> blocks;

  Block outline() const { return {{0, 0}, {side, 0}, {side, side}, {0, side}}; }
  /// The distance from the segment to the nearest block or border.
  double clearance(Point from, Point to) const;
};

/// A rectangle, triangle or quadrilateral. With `whole` corners it often touches and lines up with
/// others.
Block random_block(Random& random, double side, bool whole);

/// Shortest paths in a yard by Dijkstra's search on its whole visibility graph. It shares nothing
/// with meshes. Blocks grow by a hair, so a path grazes walls but cannot pass between two that
/// touch.
class ReferencePlane {
 public:
  /// Each block grows by a polygon of 24 sides whose corners are `margin` from its centre, and the
  /// border by `border_margin`.
  explicit ReferencePlane(const Yard& yard, double margin = 0, double border_margin = 0);

  bool is_free(Point point) const;
  /// Whether a point is free, or on the edge of what is.
  bool can_stand(Point point) const { return !footholds(point).empty(); }
  /// Right to within 1e-3 for ends on walls, and 1e-5 for others.
  std::optional<double> shortest(Point start, Point goal) const;

 private:
  bool is_clear(Point from, Point to) const;
  std::vector<Point> footholds(Point point) const;

  double low_;
  double high_;
  std::vector<Block> blocks_;
  std::vector<Point> corners_;
  std::vector<std::vector<bool>> sees_;
};

}  // namespace cairnway::testing
