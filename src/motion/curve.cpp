#include <algorithm>
#include <array>
#include <cmath>

#include "grid/sight.hpp"
#include "motion/smoothing.hpp"

namespace cairnway {
namespace {

constexpr std::size_t segments_per_corner = 8;
/// How far from a corner, in cells, its spline may begin.
constexpr double widest_reach = 16;
constexpr double narrowest_reach = 0.125;

using Spline = std::array<Point, segments_per_corner + 1>;

/// On a fine binary lattice, tests against cell corners are exact and the same everywhere.
Point snapped(Point point) {
  constexpr double steps = 1024;
  return {std::round(point.x * steps) / steps, std::round(point.y * steps) / steps};
}

Spline bezier(Point entry, Point corner, Point exit) {
  Spline spline;
  for (std::size_t index = 0; index < spline.size(); ++index) {
    const double t = static_cast<double>(index) / segments_per_corner;
    const double rest = 1 - t;
    spline[index] = snapped(entry * (rest * rest) + corner * (2 * t * rest) + exit * (t * t));
  }
  return spline;
}

double cost_through(const GridView& view, Point from, std::span<const Point> points,
                    Corners corners) {
  double cost = 0;
  for (const Point to : points) {
    const Sight sight = follow_line(view, from, to, corners);
    if (!sight.is_clear) {
      return wall;
    }
    cost += sight.cost;
    from = to;
  }
  return cost;
}

Point towards(Point from, Point to, double reach) {
  return from + (to - from) * (reach / distance(from, to));
}

}  // namespace

double Smoother::round_corners(const GridView& view, std::vector<Point>& points,
                               std::size_t first) {
  corners_.assign(points.begin() + static_cast<std::ptrdiff_t>(first), points.end());
  points.resize(first + 1);
  for (std::size_t index = 1; index + 1 < corners_.size(); ++index) {
    const Point from = points.back();
    const Point corner = corners_[index];
    const Point to = corners_[index + 1];
    const double sharp_cost = cost_through(view, from, std::array{corner, to}, Corners::may_graze);
    // Half of the next segment is left for the next corner.
    double reach = std::min({widest_reach, distance(from, corner), distance(corner, to) / 2});
    // NOLINTNEXTLINE(bugprone-float-loop-counter): it shrinks by a ratio, and counts nothing.
    for (; reach >= narrowest_reach; reach *= 0.625) {
      const Spline spline =
          bezier(towards(corner, from, reach), corner, towards(corner, to, reach));
      double cost = cost_through(view, from, spline, Corners::as_steps);
      cost += cost < wall ? cost_through(view, spline.back(), {&to, 1}, Corners::as_steps) : 0;
      if (cost <= sharp_cost) {
        points.insert(points.end(), spline.begin() + (spline[0] == from ? 1 : 0), spline.end());
        break;
      }
    }
    if (reach < narrowest_reach) {
      points.push_back(corner);
    }
  }
  if (corners_.size() > 1) {
    points.push_back(corners_.back());
  }
  return cost_through(view, points[first], std::span(points).subspan(first + 1),
                      Corners::may_graze);
}

}  // namespace cairnway
