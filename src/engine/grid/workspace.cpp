#include "engine/grid/workspace.hpp"

#include "engine/grid/exact_index.hpp"
#include "grid/cell_text.hpp"

namespace cairnway {

Result<> GridWorkspace::enter(const GridMap& map, const Movement& movement,
                              std::span<const Cell> blocked, std::span<const Cell> spared,
                              Labelling labelling) {
  GridMap::State& state = map.state();
  CAIRNWAY_TRY(check_on_map(state.grid, "blocked cell", blocked));
  if (!state.rules.is_current(ticket, state.grid, movement) ||
      (labelling == Labelling::now && !has_parts())) {
    auto current = state.rules.get(state.grid, movement, labelling);
    CAIRNWAY_TRY(current);
    if (*current != ticket.rules) {
      planner.forget();
    }
    ticket = {*std::move(current), state.grid.revision()};
  }
  obstacles.place(grid(), blocked, spared);
  return {};
}

std::size_t GridWorkspace::bytes() const {
  return obstacles.bytes() + memory.bytes() + steps.bytes() + first_found.bytes() +
         planner.bytes() + probe.bytes() + closest.bytes() + smoother.bytes() + route.bytes() +
         other_route.bytes() + bytes_held(sites, points, expanded_sites) +
         (index_scratch ? index_scratch->bytes() : 0);
}

Result<> check_on_map(const Grid& grid, std::string_view what, std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    if (!grid.contains(cell)) {
      return Error{outside_message(what, cell, grid.shape()), Status::out_of_bounds};
    }
  }
  return {};
}

}  // namespace cairnway
