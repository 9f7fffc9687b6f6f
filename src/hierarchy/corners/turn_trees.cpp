#include "hierarchy/corners/turn_trees.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "hierarchy/corners/corner_route.hpp"

namespace cairnway {
namespace {

/// Two turns for each step: its corner, and the bend on the way to the next. The two legs of a
/// direct path may come in either order, so where one can run on into the next path, it does.
std::vector<HubStep> straighten(const CornerPlane& plane, const std::vector<HubStep>& steps) {
  const bool has_diagonals = plane.grid().rule() != StepRule::never;
  std::vector<HubStep> turns(2 * steps.size());
  for (auto step = static_cast<std::uint32_t>(steps.size()); step-- > 0;) {
    const Cell from = plane.corners()[steps[step].vertex];
    turns[2 * step] = {place_of(from), 2 * step};
    if (steps[step].next == step) {
      continue;
    }
    const std::uint32_t corner = 2 * steps[step].next;
    const Cell to = cell_at(turns[corner].vertex);
    const Direction onward = direction_from(to, cell_at(turns[turns[corner].next].vertex));
    Cell bend = bend_between(from, to, has_diagonals);
    if (bend == to || (bend != from && direction_from(from, bend) == onward)) {
      bend = {from.x + to.x - bend.x, from.y + to.y - bend.y};
    }
    const std::uint32_t target = direction_from(bend, to) == onward ? turns[corner].next : corner;
    turns[2 * step].next = bend == from ? target : 2 * step + 1;
    turns[2 * step + 1] = {place_of(bend), target};
  }
  return turns;
}

}  // namespace

TurnTrees::TurnTrees(const CornerPlane& plane, const std::vector<HubStep>& steps,
                     std::vector<std::uint32_t>& first_turns) {
  const std::vector<HubStep> all_turns = straighten(plane, steps);
  std::vector<std::uint32_t> positions(all_turns.size(), unused);
  std::uint32_t kept = 0;
  for (std::size_t turn = 0; turn < all_turns.size(); ++turn) {
    if (positions[turn] != unused || (turn % 2 == 0 && first_turns[turn / 2] != unused)) {
      // Any value but `unused` marks the next turn, which comes later, as wanted.
      positions[all_turns[turn].next] = 0;
      positions[turn] = kept++;
    }
  }
  turns_.reserve(kept);
  for (std::size_t turn = 0; turn < all_turns.size(); ++turn) {
    if (positions[turn] != unused) {
      turns_.push_back({all_turns[turn].vertex, positions[all_turns[turn].next]});
    }
  }
  for (std::size_t step = 0; step < steps.size(); ++step) {
    first_turns[step] = positions[2 * step];
  }
}

void TurnTrees::load(ByteReader& reader, const Lattice& lattice) {
  reader.read_records<std::uint32_t>(turns_);
  if (!reader.require(steps_stay_inside(turns_), "paths to hubs")) {
    return;
  }
  LargeVector<std::uint32_t> steps_to_hub(turns_.size());
  Cell furthest;
  std::uint32_t longest = 0;
  bool runs_straight = true;
  for (std::size_t turn = turns_.size(); turn-- > 0;) {
    const std::uint32_t next = turns_[turn].next;
    const Cell from = cell_at(turns_[turn].vertex);
    const std::int32_t across = std::abs(place(next).x - from.x);
    const std::int32_t down = std::abs(place(next).y - from.y);
    runs_straight &= (across == 0) | (down == 0) | (across == down);
    steps_to_hub[turn] = 0;
    steps_to_hub[turn] = steps_to_hub[next] + std::max(across, down);
    longest = std::max(longest, steps_to_hub[turn]);
    furthest = {std::max(furthest.x, from.x), std::max(furthest.y, from.y)};
  }
  reader.require(runs_straight && longest <= lattice.size() && furthest.x < lattice.columns() &&
                     furthest.y < lattice.rows(),
                 "turns of paths");
}

}  // namespace cairnway
