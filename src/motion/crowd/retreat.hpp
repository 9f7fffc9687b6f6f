#pragma once

#include <cstdint>

#include "motion/crowd/settling.hpp"

namespace cairnway::crowds {

/// `consider_retreat` is called once in this many steps.
inline constexpr std::uint64_t steps_between_checks = 8;

/// Right of way cannot help where the loser has nowhere to go, as in a dead end. So an agent that
/// has stayed in one place for long against its will backs off for a while, and claims nothing.
/// This begins and ends such retreats. `tick` counts the steps.
void consider_retreat(Walker& walker, const Company& company, double dt, std::uint64_t tick);

/// The velocity that the walker wishes for in place of `wish`.
inline Point unless_retreating(Walker& walker, Point wish) {
  if (walker.stalled >= 0 || walker.rest != Rest::none) {
    return wish;
  }
  walker.heading = {};
  return walker.retreat.point() * walker.speed;
}

}  // namespace cairnway::crowds
