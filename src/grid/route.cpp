#include "grid/route.hpp"

#include <algorithm>
#include <cstdlib>

namespace cairnway {
namespace {

struct Leg {
  Direction direction;
  std::int32_t steps;
};

Leg leg_between(Cell from, Cell to) {
  return {direction_from(from, to) % direction_count, steps_between(from, to)};
}

}  // namespace

void Route::reverse() {
  std::reverse(turns.begin(), turns.end());
  std::reverse(link_legs.begin(), link_legs.end());
  for (std::size_t& leg : link_legs) {
    leg = turns.size() - 2 - leg;
  }
}

double price(const CompiledGrid& grid, const Route& route) {
  // Whole weights add up exactly, so that ten steps at 0.1 cost 1.
  const StepCosts& costs = grid.costs();
  const Lattice& lattice = grid.lattice();
  std::array<double, 2> weights{};
  double link_weight = 0;
  std::int64_t steps = 0;
  std::int64_t diagonal_steps = 0;
  const auto count_steps = [&](Cell from, Cell to) {
    const std::int32_t across = std::abs(to.x - from.x);
    const std::int32_t down = std::abs(to.y - from.y);
    steps += std::max(across, down);
    diagonal_steps += std::min(across, down);
  };
  const auto weigh_steps = [&](Cell from, Cell to) {
    const Leg leg = leg_between(from, to);
    Site site = lattice.site_at(from);
    for (std::int32_t step = 0; step < leg.steps; ++step) {
      site += grid.offsets()[leg.direction];
      weights[is_diagonal(leg.direction) ? 1 : 0] += costs.to_weight(grid.multiplier(site));
    }
  };
  const auto weigh_link = [&](Cell from, Cell to) {
    const LinkArc* link = grid.links().between(lattice.site_at(from), lattice.site_at(to));
    link_weight += costs.to_weight(link->true_cost);
  };
  if (costs.is_uniform()) {
    if (route.step_counts) {
      diagonal_steps = (*route.step_counts)[1];
      steps = (*route.step_counts)[0] + diagonal_steps;
    } else {
      route.for_each_leg(count_steps, weigh_link);
    }
    const double weight = costs.to_weight(costs.cheapest_multiplier());
    weights = {weight * static_cast<double>(steps - diagonal_steps),
               weight * static_cast<double>(diagonal_steps)};
  } else {
    route.for_each_leg(weigh_steps, weigh_link);
  }
  return costs.from_weight(weights[0] * costs.lengths()[0] + weights[1] * costs.lengths()[1] +
                           link_weight);
}

bool is_clear(const GridView& view, const Route& route) {
  const Lattice& lattice = view.lattice();
  bool clear = true;
  route.for_each_leg(
      [&](Cell from, Cell to) {
        const Leg leg = leg_between(from, to);
        Site site = lattice.site_at(from);
        for (std::int32_t step = 0; step < leg.steps; ++step) {
          clear &= holds(view.moves(site), leg.direction);
          site += view.grid().offsets()[leg.direction];
        }
      },
      [&](Cell /*from*/, Cell to) { clear &= view.is_open(lattice.site_at(to)); });
  return clear;
}

void list_cells(const Lattice& lattice, const Route& route, bool turns_only,
                std::vector<Cell>& cells) {
  if (turns_only) {
    cells.assign(route.turns.begin(), route.turns.end());
  } else {
    std::size_t count = 1;
    route.for_each_leg([&](Cell from, Cell to) { count += leg_between(from, to).steps; },
                       [&](Cell /*from*/, Cell /*to*/) { ++count; });
    // Each leg is written four cells at a time, and the next overwrites what was too much.
    constexpr std::int32_t burst = 4;
    cells.resize(count + burst);
    Cell* next = cells.data();
    route.for_each_leg(
        [&](Cell from, Cell to) {
          const Leg leg = leg_between(from, to);
          const Cell step = direction_steps[leg.direction];
          for (std::int32_t done = 0; done < leg.steps; done += burst) {
            for (std::int32_t index = 0; index < burst; ++index) {
              next[done + index] = from;
              from = {from.x + step.x, from.y + step.y};
            }
          }
          next += leg.steps;
        },
        [&](Cell from, Cell /*to*/) { *next++ = from; });
    *next = route.turns.back();
    cells.resize(count);
  }
  if (!lattice.is_square()) {
    for (Cell& cell : cells) {
      cell = lattice.cell_at(cell);
    }
  }
}

}  // namespace cairnway
