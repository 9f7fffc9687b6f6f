#pragma once

#include <cstdint>
#include <span>

#include "motion/crowd/throng.hpp"

namespace cairnway::crowds {

/// The walkers that have their places, and the means to ask about them.
struct Residents {
  std::span<const Body> bodies;
  const NeighbourGrid& grid;
  const Quantiser& quantiser;
  Candidates& candidates;
  GroundScratch& scratch;
};

/// Moves each newcomer that overlaps somebody, or a wall, to the nearest free place that can be
/// walked to. One that has just been added glides there. One that finds no room stays where it is,
/// and if there are many it is `crammed` until a later call finds some.
void give_berths(std::span<Walker> walkers, std::span<const std::uint32_t> newcomers,
                 const Residents& residents);

}  // namespace cairnway::crowds
