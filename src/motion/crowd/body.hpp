#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "cairnway/core/point.hpp"

namespace cairnway::crowds {

/// Agents are moved in blocks of this many, one in each vector lane. The size is the same on every
/// processor, and no lane affects another, so results do not depend on the vector width.
inline constexpr std::size_t block_size = 8;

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

/// Whoever is going nowhere ranks below everybody who is.
inline constexpr float rank_of_idlers = -2;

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
    /// The velocity that it means to have. One that is held up announces more than it achieves,
    /// which is what makes others give way.
    Vector intent;
    Vector velocity;
  } motion;
  struct Claim {
    /// The unit vector along its route; zero if it is going nowhere.
    Vector heading;
    /// Decides between agents of one priority that meet head-on.
    float rank = 0;
    /// From 0 while it moves freely to 1 while it is held up.
    float impatience = 0;
  } claim;
  struct Standing {
    float priority = 0;
    /// The right of way that it has inherited from whoever is pushing it.
    float shove = 0;
    Rest rest = Rest::none;
    std::uint32_t unused = 0;
  } standing;
};

}  // namespace cairnway::crowds
