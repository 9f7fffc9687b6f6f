#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/search/heap.hpp"
#include "motion/crowd/neighbour_grid.hpp"
#include "motion/crowd/quantiser.hpp"
#include "motion/crowd/walker.hpp"

namespace cairnway::crowds {

/// The walkers after a step, and the means to find those near a place.
struct Traffic {
  std::span<Walker> walkers;
  /// As it was sorted before the step.
  const NeighbourGrid& grid;
  const Quantiser& quantiser;
  Candidates& candidates;
  GroundScratch& scratch;
  std::uint64_t tick = 0;
};

/// Clears the way for agents that have long been stuck, which avoidance cannot do where there is no
/// room to pass. Each such leader, the most senior first, asks those in its way to move; they ask
/// those in theirs, and try another direction if refused. One that is cornered walks out instead,
/// with the leader's right of way. This is priority inheritance with backtracking (Okumura,
/// Machida, Défago and Tamura, 2019), with directions in place of a graph's vertices.
class Marshal {
 public:
  /// `leaders` are the slots of the walkers that have a `seniority`.
  void direct(const Traffic& traffic, std::span<const std::uint32_t> leaders);

 private:
  class Round;

  /// By slot: who has been told what to do in this round, and the direction; zero to stay.
  Marks told_;
  std::vector<Vector> directions_;
  /// Each leader's seniority above its slot.
  Heap<std::uint64_t> queue_;
  /// A stack of the neighbours of each walker that is waiting for an answer.
  std::vector<std::uint32_t> neighbours_;
};

}  // namespace cairnway::crowds
