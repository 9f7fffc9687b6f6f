#pragma once

#include <cstdint>
#include <limits>

#include "cairnway/core/point.hpp"

namespace cairnway::crowds {

/// A vector in single precision, which is what avoidance works in.
struct Vector {
  float x = 0;
  float y = 0;

  static Vector of(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
  }
  Point point() const { return {x, y}; }
};

/// The priority of a moving obstacle.
inline constexpr float unyielding = std::numeric_limits<float>::infinity();

/// Whether an agent has stopped for good, and where.
enum class Rest : std::uint32_t { none, on_target, near_target };

/// What an agent's neighbours know of it: one cache line, in four groups that are loaded as
/// vectors.
struct alignas(64) Body {
  struct Disc {
    /// In quanta from the map's corner, so that differences are exact however far away that is.
    std::int32_t x = 0;
    std::int32_t y = 0;
    float radius = 0;
    /// Of the floor, in heights of an agent. Agents that differ by 1 or more never meet.
    float level = 0;
  } disc;
  struct Motion {
    /// The velocity that it announces, which a neighbour that gives way must allow for.
    Vector intent;
    Vector velocity;
  } motion;
  struct Claim {
    /// The unit vector along its route; zero if it is going nowhere.
    Vector heading;
    /// Decides between agents of one priority that meet head-on.
    float rank = 0;
    float priority = 0;
  } claim;
  struct Mood {
    /// From 0 while it moves freely to 1 while it is held up.
    float impatience = 0;
    /// The right of way that it has inherited from whoever is pushing it.
    float shove = 0;
    /// From 1 if somebody is coming the other way, fading down the line of those behind.
    float veer = 0;
    Rest rest = Rest::none;
  } mood;
};

}  // namespace cairnway::crowds
