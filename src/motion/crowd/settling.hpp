#pragma once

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
};

/// Brings a walker with a target to rest, on the target or beside those who got there first, and
/// sends it back if it has been pushed away or they have gone.
void settle(Walker& walker, const Company& company, double dt);

}  // namespace cairnway::crowds
