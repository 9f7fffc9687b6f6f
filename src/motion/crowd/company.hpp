#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// One agent's neighbours as they were before the step. Of their walkers, only the targets and
/// guides may be read: no step changes those.
struct Company {
  std::span<const Walker> walkers;
  std::span<const Body> bodies;
  /// The slots of the bodies that may be near it.
  std::span<const std::uint32_t> candidates;
  std::uint32_t own_slot = 0;
  /// The gap to the nearest neighbour.
  float nearest_gap = 0;
  double quantum = 0;
  /// Agents at rest take turns to see whether there is room nearer to their targets.
  bool may_look_round = false;

  Point offset_to(std::uint32_t slot) const {
    const Body::Disc& own = bodies[own_slot].disc;
    const Body::Disc& other = bodies[slot].disc;
    return Point{static_cast<double>(other.x - own.x), static_cast<double>(other.y - own.y)} *
           quantum;
  }
  bool shares_floor_with(std::uint32_t slot) const {
    return std::abs(bodies[slot].disc.level - bodies[own_slot].disc.level) < 1;
  }
};

}  // namespace cairnway::crowds
