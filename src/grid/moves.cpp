#include "grid/moves.hpp"

namespace cairnway {
namespace {

constexpr unsigned only(Direction direction) {
  return 1U << direction;
}

/// The neighbours of a hexagon that are not also neighbours of the one before.
constexpr unsigned onward_from_hexagon(Direction arrival) {
  constexpr std::array<Direction, 6> ring = {east, south, 5, west, north, 7};
  for (std::size_t index = 0; index < ring.size(); ++index) {
    if (ring[index] == arrival) {
      return only(ring[(index + 5) % 6]) | only(arrival) | only(ring[(index + 1) % 6]);
    }
  }
  return 0;
}

constexpr unsigned onward_steps(StepRule rule, const OpenAround<std::uint64_t>& open,
                                Direction arrival) {
  if (rule == StepRule::hexagonal) {
    return onward_from_hexagon(arrival);
  }
  unsigned steps = only(arrival);
  if (is_diagonal(arrival)) {
    steps |= only(arrival & 3) | only((arrival + 1) & 3);
  } else if (rule == StepRule::never && (arrival == south || arrival == north)) {
    steps |= only(east) | only(west);
  }
  for (const Direction side : sides_of(arrival)) {
    if ((forced_towards(rule, open, arrival, side) & 1) != 0) {
      const Direction turn = between(ahead_of(arrival, side), side);
      steps |= only(side) | (rule == StepRule::never ? 0 : only(turn));
    }
  }
  return steps;
}

/// The steps to the site before and to its straight neighbours, which no terrain makes worthwhile.
constexpr unsigned backward_steps(Direction arrival) {
  const Direction back = opposite(arrival);
  const auto [side, other_side] = sides_of(arrival);
  if (is_diagonal(arrival)) {
    return only(back) | only(side) | only(other_side);
  }
  return only(back) | only(between(back, side)) | only(between(back, other_side));
}

constexpr OpenAround<std::uint64_t> as_words(unsigned neighbours) {
  OpenAround<std::uint64_t> open{};
  for (Direction direction = 0; direction < direction_count; ++direction) {
    open[direction] = (neighbours >> direction) & 1;
  }
  return open;
}

/// Adds to `table` all that concerns one direction, except which steps are worth trying.
constexpr MoveTable with_direction(MoveTable table, StepRule rule, Direction direction) {
  for (unsigned neighbours = 0; neighbours < 256; ++neighbours) {
    const OpenAround<std::uint64_t> open = as_words(neighbours);
    table.legal[neighbours] |= (can_leave(rule, open, direction) & 1) << direction;
    table.forced[neighbours] |= (is_forced(rule, open, direction) & 1) << direction;
    table.onward[direction][neighbours] =
        static_cast<DirectionSet>(onward_steps(rule, open, direction));
  }
  return table;
}

constexpr MoveTable with_steps_worth_trying(MoveTable table) {
  for (Direction arrival = 0; arrival < direction_count; ++arrival) {
    const unsigned not_backward = ~backward_steps(arrival);
    for (unsigned neighbours = 0; neighbours < 256; ++neighbours) {
      const DirectionSet legal = table.legal[neighbours];
      table.worth_trying[0][arrival][neighbours] = legal & table.onward[arrival][neighbours];
      table.worth_trying[1][arrival][neighbours] = legal & not_backward;
    }
  }
  for (auto& rows : table.worth_trying) {
    rows[direction_count] = rows[direction_count + 1] = table.legal;
  }
  return table;
}

/// One direction at a time, because Clang limits the steps of each constant expression.
template <StepRule Rule, Direction Count>
constexpr MoveTable first_directions =
    with_direction(first_directions<Rule, Count - 1>, Rule, Count - 1);
template <StepRule Rule>
constexpr MoveTable first_directions<Rule, 0>{};

template <StepRule Rule>
constexpr MoveTable table_of = with_steps_worth_trying(first_directions<Rule, direction_count>);

}  // namespace

SiteOffsets site_offsets(const Lattice& lattice) {
  SiteOffsets offsets{};
  for (Direction direction = 0; direction < direction_count; ++direction) {
    const Cell step = direction_steps[direction];
    offsets[direction] = step.y * lattice.pitch() + step.x;
  }
  return offsets;
}

const MoveTable& move_table(StepRule rule) {
  constexpr std::array tables = {&table_of<StepRule::never>, &table_of<StepRule::no_corner_cutting>,
                                 &table_of<StepRule::one_side_open>, &table_of<StepRule::always>,
                                 &table_of<StepRule::hexagonal>};
  return *tables[static_cast<std::size_t>(rule)];
}

}  // namespace cairnway
