#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "cairnway/core/point.hpp"
#include "cairnway/grid/lattice.hpp"
#include "cairnway/grid/movement.hpp"

namespace cairnway {

/// One of a site's eight neighbours. The straight ones come first, clockwise; diagonal `4 + k`
/// lies between straight `k` and the next.
using Direction = unsigned;
inline constexpr Direction east = 0;
inline constexpr Direction south = 1;
inline constexpr Direction west = 2;
inline constexpr Direction north = 3;
inline constexpr Direction direction_count = 8;

/// A bit for each direction.
using DirectionSet = std::uint8_t;

inline constexpr std::array<Cell, direction_count> direction_steps = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr bool is_diagonal(Direction direction) {
  return direction >= 4;
}
constexpr Direction opposite(Direction direction) {
  return direction ^ 2;
}
constexpr bool holds(unsigned set, Direction direction) {
  return ((set >> direction) & 1) != 0;
}

/// The direction whose step has the signs of `step`, or `direction_count` for no step.
constexpr Direction direction_of(Cell step) {
  constexpr std::array<Direction, 9> by_signs = {6, 3, 7, 2, direction_count, 0, 5, 1, 4};
  const auto sign = [](std::int32_t value) { return int{value > 0} - int{value < 0}; };
  return by_signs[3 * sign(step.y) + sign(step.x) + 4];
}

/// The same for the way from one cell to another.
constexpr Direction direction_from(Cell from, Cell to) {
  return direction_of({to.x - from.x, to.y - from.y});
}

/// The fewest straight and diagonal steps between two cells of open ground.
inline std::int32_t steps_between(Cell from, Cell to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

/// The square of the straight distance between the centres of two sites.
inline std::int64_t squared_distance(const Lattice& lattice, Site a, Site b) {
  const Cell from = lattice.coordinates_of(a);
  const Cell to = lattice.coordinates_of(b);
  const std::int64_t across = to.x - from.x;
  const std::int64_t down = to.y - from.y;
  const std::int64_t shear = is_hexagonal(lattice.shape().topology) ? across * down : 0;
  return across * across + down * down + shear;
}

/// Calls `visit` with each direction of a set, in order.
template <class Visit>
inline void for_each_direction(unsigned set, Visit&& visit) {
  for (; set != 0; set &= set - 1) {
    visit(static_cast<Direction>(std::countr_zero(set)));
  }
}

/// The distance between the sites of neighbours, by direction.
using SiteOffsets = std::array<std::int32_t, direction_count>;
SiteOffsets site_offsets(const Lattice& lattice);

/// Which steps exist: a diagonal rule, or the six of a hexagon.
enum class StepRule : std::uint8_t { never, no_corner_cutting, one_side_open, always, hexagonal };

constexpr StepRule step_rule(Diagonal diagonal, Topology topology) {
  return is_hexagonal(topology) ? StepRule::hexagonal : static_cast<StepRule>(diagonal);
}

/// Whether each neighbour is open, for a site in each bit. The rules below are written over words
/// or vectors, so that the same formulas make both the tables and the bit planes.
template <class Bits>
using OpenAround = std::array<Bits, direction_count>;

/// The sites from which a step in `direction` is legal.
template <class Bits>
constexpr Bits can_leave(StepRule rule, const OpenAround<Bits>& open, Direction direction) {
  if (!is_diagonal(direction)) {
    return open[direction];
  }
  const Bits side = open[direction & 3];
  const Bits other_side = open[(direction + 1) & 3];
  switch (rule) {
    case StepRule::no_corner_cutting:
      return open[direction] & side & other_side;
    case StepRule::one_side_open:
      return open[direction] & (side | other_side);
    case StepRule::always:
      return open[direction];
    case StepRule::hexagonal:
      return (direction & 1) != 0 ? open[direction] : Bits{};
    case StepRule::never:
      break;
  }
  return Bits{};
}

/// The diagonal between two straight directions at right angles.
constexpr Direction between(Direction a, Direction b) {
  return 4 + (((a + 1) & 3) == b ? a : b);
}

/// The straight part of `arrival` that is at right angles to `side`.
constexpr Direction ahead_of(Direction arrival, Direction side) {
  return (arrival & 3) == opposite(side) ? (arrival + 1) & 3 : arrival & 3;
}

/// The sites where a path that arrives by `arrival` is forced to turn towards the straight
/// direction `side`, because a wall hides that side from the site before (Harabor and Grastien,
/// "Online Graph Pruning for Pathfinding on Grid Maps", 2011). Straight arrivals have the two sides
/// at right angles; diagonal ones have the two that point back.
template <class Bits>
constexpr Bits forced_towards(StepRule rule, const OpenAround<Bits>& open, Direction arrival,
                              Direction side) {
  const bool cuts_corners = rule == StepRule::one_side_open || rule == StepRule::always;
  if (cuts_corners) {
    return ~open[side] & can_leave(rule, open, between(ahead_of(arrival, side), side));
  }
  if (is_diagonal(arrival) || (rule == StepRule::never && (arrival == south || arrival == north))) {
    return Bits{};
  }
  return open[side] & ~open[between(opposite(arrival), side)];
}

/// The two sides towards which `arrival` can be forced.
constexpr std::array<Direction, 2> sides_of(Direction arrival) {
  const Direction first = arrival + (is_diagonal(arrival) ? 2 : 1);
  return {first & 3, (arrival + 3) & 3};
}

/// The sites that are jump points when entered by `arrival`.
template <class Bits>
constexpr Bits is_forced(StepRule rule, const OpenAround<Bits>& open, Direction arrival) {
  const auto [side, other_side] = sides_of(arrival);
  return forced_towards(rule, open, arrival, side) |
         forced_towards(rule, open, arrival, other_side);
}

/// The rules of one `StepRule`, looked up by a site's set of open neighbours.
struct MoveTable {
  using Row = std::array<DirectionSet, 256>;

  /// The legal steps.
  Row legal;
  /// By arrival: the steps that a shortest path can need next, on even ground, legal or not. Any
  /// other has a way round that is cheaper, or as cheap and ends in a straighter step.
  std::array<Row, direction_count> onward;
  /// By whether the ground is uneven, and by arrival: the legal steps worth trying. Two more rows
  /// stand for ways to arrive that are not steps, and rule nothing out.
  std::array<std::array<Row, direction_count + 2>, 2> worth_trying;
  /// The arrivals for which the site is a jump point.
  Row forced;
};

const MoveTable& move_table(StepRule rule);

}  // namespace cairnway
