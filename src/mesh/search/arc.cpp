#include "mesh/search/arc.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway {
namespace {

/// The cosine of the sharpest bend in the polygon round an arc, 15 degrees: it adds 0.6% to the
/// arc.
constexpr double sharpest_bend = 0.9659;
/// Below this sine of a bend, the polygon is within a part in 10^10 of the circle.
constexpr double faintest_bend = 2e-5;

}  // namespace

std::optional<Point> tangent_heading(const Circle& from, const Circle& to, double slack) {
  const Point between = to.centre - from.centre;
  const double span = dot(between, between);
  const double shift = to.radius - from.radius;
  const double least = std::max(std::abs(shift) - slack, 0.0);
  if (span <= least * least) {
    return std::nullopt;
  }
  const double run = std::sqrt(std::max(span - shift * shift, 0.0));
  return unit(between * run - left_of(between) * shift);
}

double angle_between(Point a, Point b) {
  // The tangent of a sixteenth of the angle is below 0.2, where the series is short.
  const double sine = length(a - b);
  double tangent = sine / (2 + length(a + b));
  for (int halving = 0; halving < 2; ++halving) {
    tangent /= 1 + std::sqrt(1 + tangent * tangent);
  }
  double sum = 0;
  for (int power = 15; power > 0; power -= 2) {
    sum = 1.0 / power - sum * tangent * tangent;
  }
  return 16 * tangent * sum;
}

void append_arc(const Circle& circle, Point from, Point to,
                FunctionRef<bool(Point, Point)> is_clear, MeshRoute& route) {
  const double cosine = dot(from, to);
  if (cosine >= sharpest_bend) {
    const Point corner = circle.touched_along((from + to) * (1 / (1 + cosine)));
    if (std::abs(cross(from, to)) < faintest_bend ||
        (is_clear(circle.touched_along(from), corner) &&
         is_clear(circle.touched_along(to), corner))) {
      route.push_back({corner});
      return;
    }
  }
  const Point middle = unit(cosine > 0 ? from + to : left_of(from - to) * circle.radius);
  append_arc(circle, from, middle, is_clear, route);
  append_arc(circle, middle, to, is_clear, route);
}

}  // namespace cairnway
