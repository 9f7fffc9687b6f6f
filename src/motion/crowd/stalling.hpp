#pragma once

#include <cstdint>

#include "cairnway/core/random.hpp"
#include "motion/crowd/company.hpp"

namespace cairnway::crowds {

/// `check_progress` is called once in this many steps.
inline constexpr std::uint64_t steps_between_checks = 8;

/// An agent that has long stayed in one place against its will backs off for a while, which
/// loosens a crush, or becomes a leader until it is through. `tick` counts the steps.
void check_progress(Walker& walker, const Company& company, double dt, std::uint64_t tick,
                    GroundScratch& scratch);

/// Has the walker go in a direction, or stand if that is zero, and claim nothing for a while.
void give_way(Walker& walker, Point direction);
/// Has a cornered walker take over the right of way of the leader who is stuck at it, and walk out.
void send_out(Walker& cornered, Walker& leader, Random& random);

/// Has a leader go a little farther in a direction, even past its target.
void walk_on(Walker& leader, Point direction);

/// The velocity of a walker that is giving way or walking out.
Point follow_detour(Walker& walker, double dt);

/// The velocity that the walker wishes for in place of `wish`.
inline Point unless_on_detour(Walker& walker, Point wish, double dt) {
  return walker.yielding + walker.walk_out > 0 ? follow_detour(walker, dt) : wish;
}

}  // namespace cairnway::crowds
