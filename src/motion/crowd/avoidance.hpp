#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "motion/crowd/body.hpp"

namespace cairnway::crowds {

/// The most neighbours that an agent can avoid, and the fewest that it keeps track of.
inline constexpr std::size_t most_neighbours = 32;
inline constexpr std::size_t fewest_tracked = 8;
/// The most walls that an agent slides along at once.
inline constexpr std::size_t most_walls = 4;
/// How much more or less than half of a gap an agent's share can be, in radii.
inline constexpr float most_share_shift = 0.25F;
/// To an agent, one that is more than so many times as wide is a giant.
inline constexpr float giant_in_radii = 2.5F;

/// A value for each agent of a block.
template <class Value = float>
struct alignas(block_size * sizeof(Value)) PerAgent : std::array<Value, block_size> {};

/// What is the same for every agent in a step.
struct AvoidanceRules {
  float dt = 0;
  float horizon = 0;
  /// The length of a unit of `Body::Disc`'s coordinates.
  float quantum = 0;
  /// How many neighbours are avoided, and how many are tracked, which is no fewer.
  std::size_t avoided = 0;
  std::size_t tracked = 0;
  bool has_floors = false;
  /// Whether there are obstacles, giants or agents of different priorities.
  bool has_priorities = false;
};

/// What a block's agents have to avoid.
struct Surroundings {
  const AvoidanceRules& rules;
  std::span<const Body> bodies;
  /// The slots of the bodies that may be near them, their own among them.
  std::span<const std::uint32_t> candidates;
};

/// The agents that are moved together.
struct Block {
  /// A wall that is `gap` from an agent's edge, in the direction of a unit vector.
  struct Wall {
    PerAgent<> x, y, gap;
  };

  std::size_t count = 0;
  /// Lanes from `count` on repeat the first.
  PerAgent<std::int32_t> slots;
  /// The velocity that it wishes for, and the unit vector along its route.
  PerAgent<> wish_x, wish_y;
  PerAgent<> heading_x, heading_y;
  /// 1 if it is at a wall or making for a turn, where others queue too; 0 in the open.
  PerAgent<> confinement;
  PerAgent<> speed, acceleration;
  /// The longest move that is allowed.
  PerAgent<> stride;
  /// The widest gap across which a body is a neighbour.
  PerAgent<> sight;
  /// Walls from `wall_count` on are unused. An agent with fewer has walls of all zeros.
  std::size_t wall_count = 0;
  std::array<Wall, most_walls> walls;

  /// The results: the velocity that avoids the neighbours, and the move that is safe.
  PerAgent<> intent_x, intent_y, move_x, move_y, move_length;
  PerAgent<> impatience, shove;
  /// No body that is not among the neighbours has a smaller gap.
  PerAgent<> farthest_gap;
  /// The gap to its nearest neighbour, or its sight.
  PerAgent<> nearest_gap;
};

/// Fills in the block's results. If every agent makes its move, no two come to overlap by more than
/// 4% of the smaller one's diameter.
void avoid(const Surroundings& around, Block& block);

}  // namespace cairnway::crowds
