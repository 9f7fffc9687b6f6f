#pragma once

#include <optional>
#include <span>

#include "mesh/search/route.hpp"

namespace cairnway {

/// A circle that a route runs round: anticlockwise if `radius` is positive, and clockwise if it is
/// negative. A radius of 0 is a point.
struct Circle {
  Point centre;
  double radius = 0;

  /// Where a route that has the unit vector `heading` touches it.
  Point touched_along(Point heading) const { return centre - left_of(heading) * radius; }
};

/// The heading of the straight route from one circle to another. Nothing if they overlap by more
/// than `slack`.
std::optional<Point> tangent_heading(const Circle& from, const Circle& to, double slack);

/// The angle between two unit vectors, from 0 to pi, with the same digits on every platform.
double angle_between(Point a, Point b);

/// Appends the corners of a polygon round the arc of `circle` from one heading to another. Its
/// sides touch the circle, and are made short enough that `is_clear(from, to)` holds for each.
void append_arc(const Circle& circle, Point from, Point to,
                FunctionRef<bool(Point, Point)> is_clear, MeshRoute& route);

}  // namespace cairnway
