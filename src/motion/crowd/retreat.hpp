#pragma once

#include <cstdint>

#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// Right of way cannot help where the loser has nowhere to go, as in a dead end. So an agent that
/// has stayed in one place for long against its will backs off for a while, and claims nothing.
/// Returns the velocity that the walker wishes for in place of `wish`. `tick` counts the steps.
Point unless_retreating(Walker& walker, Point wish, double dt, std::uint64_t tick);

}  // namespace cairnway::crowds
