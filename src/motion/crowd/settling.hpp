#pragma once

#include <cstddef>
#include <span>

#include "motion/crowd/avoidance.hpp"
#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// One agent's neighbours as they were before the step. Of their walkers, only the targets may be
/// read: no step changes those.
struct Company {
  std::span<const Walker> walkers;
  std::span<const Body> bodies;
  const Block& block;
  std::size_t lane = 0;
  std::size_t tracked = 0;
  std::uint32_t own_slot = 0;
  double quantum = 0;
};

/// Brings a walker with a target to rest, on the target or beside those who got there first, and
/// sends it back if it has been pushed away.
void settle(Walker& walker, const Company& company, double dt);

}  // namespace cairnway::crowds
