#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"

namespace cairnway {

/// Stands for no polygon, edge, corner or node.
inline constexpr std::uint32_t no_id = std::numeric_limits<std::uint32_t>::max();
/// A distance or cost that nothing reaches.
inline constexpr double endless = std::numeric_limits<double>::infinity();
/// The largest coordinate that a mesh may have.
inline constexpr double max_coordinate = 1e15;

/// A closed outline, which need not repeat its first point and may run either way round.
using Ring = std::vector<Point>;

/// An axis-aligned rectangle. It starts empty.
struct Box {
  Point low{endless, endless};     ///< The least x and y.
  Point high{-endless, -endless};  ///< The greatest x and y.

  ///@{
  /// Grows just enough to hold it.
  void include(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  void include(Point point) { include(Box{point, point}); }
  ///@}
  /// A copy that reaches `margin` farther on every side.
  Box grown(double margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  /// Whether it holds nothing. The box of a single point is not empty.
  bool empty() const { return low.x > high.x; }
  /// Its width and height.
  Point size() const { return high - low; }
  /// Halfway between `low` and `high`.
  Point centre() const { return (low + high) * 0.5; }
  /// Boxes that only touch count.
  bool overlaps(const Box& other) const {
    const double gap_x = std::max(other.low.x - high.x, low.x - other.high.x);
    const double gap_y = std::max(other.low.y - high.y, low.y - other.high.y);
    return std::max(gap_x, gap_y) <= 0;
  }
  /// A point on its edge counts.
  bool contains(Point point) const { return overlaps({point, point}); }
  /// The point of the box that is nearest to `point`.
  Point clamp(Point point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
};

/// Refuses a point that is not finite or is beyond `max_coordinate`.
Result<> check_point(Point point);

/// The smallest box around `points`.
Box box_of(std::span<const Point> points);

/// `vector` turned a quarter turn anticlockwise.
inline Point left_of(Point vector) {
  return {-vector.y, vector.x};
}
/// `vector` at length 1.
inline Point unit(Point vector) {
  return vector * (1 / length(vector));
}
/// For comparing distances without taking roots.
inline double squared_distance(Point a, Point b) {
  return dot(b - a, b - a);
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Point nearest_on_segment(Point point, Point a, Point b) {
  const double along = dot(point - a, b - a);
  if (along <= 0) {
    return a;
  }
  const double span = squared_distance(a, b);
  return along >= span ? b : a + (b - a) * (along / span);
}
/// The same from `point` to the nearest point of the segment ab.
inline double squared_distance_to_segment(Point point, Point a, Point b) {
  return squared_distance(point, nearest_on_segment(point, a, b));
}
/// The square of the least distance between the segments ab and cd.
double squared_distance_between_segments(Point a, Point b, Point c, Point d);

/// 1 if `c` is left of the line from `a` to `b`, -1 if it is right of it and 0 if it is on it. The
/// sign is exact (Shewchuk, "Adaptive Precision Floating-Point Arithmetic", 1997).
int orientation(Point a, Point b, Point c);

/// Whether `point` is inside `ring`, by the even-odd rule.
bool ring_contains(std::span<const Point> ring, Point point);

/// A convex ring that holds every point within `radius` of the segment ab.
Ring capsule_around(Point a, Point b, double radius);

/// The distance below which points within `extent` count as the same: some thousand roundings.
double tolerance_for(const Box& extent);

}  // namespace cairnway
