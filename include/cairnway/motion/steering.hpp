#pragma once

#include <algorithm>
#include <cmath>

#include "cairnway/core/point.hpp"

/// The velocities that a unit wishes for (Reynolds, "Steering Behaviors for Autonomous Characters",
/// 1999). A `Crowd` uses them, and so can a unit that is moved by other means.
namespace cairnway::steering {

/// `vector`, shortened to `limit` if it is longer.
inline Point limited(Point vector, double limit) {
  const double size = length(vector);
  return size > limit ? vector * (limit / size) : vector;
}

/// Straight towards `target` at `speed`.
inline Point seek(Point position, Point target, double speed) {
  const double away = distance(position, target);
  return away > 0 ? (target - position) * (speed / away) : Point{};
}

/// Towards `target`, slowly enough to stop there with half of `acceleration`, in steps of `dt`.
inline Point arrive(Point position, Point target, double speed, double acceleration, double dt) {
  const double away = distance(position, target);
  return seek(position, target, std::min({speed, std::sqrt(acceleration * away), away / (2 * dt)}));
}

}  // namespace cairnway::steering
