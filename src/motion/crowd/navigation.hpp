#pragma once

#include <cstdint>
#include <vector>

#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// Sets the walker on `route`, whose first point is where it stands and whose last is its target.
void take_route(Walker& walker, std::vector<Waypoint>& route);
/// Heads for a waypoint of its route.
void head_for(Walker& walker, std::size_t waypoint);
/// Heads where its flow points.
void take_aim(Walker& walker, const Flow::Aim& aim);
/// The turn that follows its aim, or the aim itself if none is known.
Point turn_after_aim(const Walker& walker);
/// Takes up the way beyond the link that it is at, and returns where that link ends.
Spot pass_link(Walker& walker);
/// Forgets its route, and how near it has come to its target.
void forget_way(Walker& walker);

/// Moves the walker's aim along its route or flow, sets its heading, and returns the velocity that
/// it wishes for. It sets `is_lost` or `is_at_link` if it needs help. `tick` counts the steps.
Point navigate(Walker& walker, double dt, std::uint64_t tick, GroundScratch& scratch);

}  // namespace cairnway::crowds
