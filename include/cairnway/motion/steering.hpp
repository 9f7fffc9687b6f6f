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

/// The speed at which to near a target that is so far `away`, so as to stop there with half of
/// `acceleration`, in steps of `dt`.
inline double arrival_speed(double away, double speed, double acceleration, double dt) {
  if (acceleration * away >= speed * speed && away >= 2 * dt * speed) {
    return speed;
  }
  return std::min({speed, std::sqrt(acceleration * away), away / (2 * dt)});
}

/// Towards `target` at the `arrival_speed`.
inline Point arrive(Point position, Point target, double speed, double acceleration, double dt) {
  return seek(position, target, arrival_speed(distance(position, target), speed, acceleration, dt));
}

}  // namespace cairnway::steering
