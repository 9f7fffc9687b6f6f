#include "capi/grid_options.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_field {
  cairnway::CostField costs;
  cairnway::GridShape shape;
};

namespace cairnway::capi {
namespace {

using Flood = CostField (GridMap::*)(std::span<const Cell>, const FieldOptions&) const;

cairnway_status make_field(const cairnway_map* map, Flood flood, const cairnway_cell* sources,
                           std::size_t count, const char* name,
                           const cairnway_grid_options* options, cairnway_field** field) {
  clear(field);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const auto cells = call.copy<Cell>(sources, count, name);
    const FieldOptions how = read_field_options(call, or_default(options));
    if (!call.require(field, "field") || !call.ok()) {
      return;
    }
    CostField costs = (grid.*flood)(cells, how);
    call.end(costs.status, costs.message);
    if (call.ok()) {
      *field = new cairnway_field{std::move(costs), grid.grid().shape()};
    }
  });
}

std::uint32_t nearest_source(const CostField& field, Cell cell) {
  return static_cast<std::uint32_t>(field.nearest(cell).value_or(CAIRNWAY_NO_ID));
}

void write_next_cells(const cairnway_field& field, std::span<cairnway_cell> next) {
  std::vector<Cell> directions(field.shape.width);
  for (std::int32_t y = 0; y < field.shape.height; ++y) {
    field.costs.copy_directions(directions, y);
    for (std::int32_t x = 0; x < field.shape.width; ++x) {
      next[y * directions.size() + x] = {x + directions[x].x, y + directions[x].y};
    }
  }
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_grid_flow_field(const cairnway_map* map, const cairnway_cell* goals,
                                         std::size_t count, const cairnway_grid_options* options,
                                         cairnway_field** field) {
  return make_field(map, &GridMap::flow_field, goals, count, "goals", options, field);
}

cairnway_status cairnway_grid_distances(const cairnway_map* map, const cairnway_cell* starts,
                                        std::size_t count, const cairnway_grid_options* options,
                                        cairnway_field** field) {
  return make_field(map, &GridMap::distances, starts, count, "starts", options, field);
}

cairnway_status cairnway_field_at(const cairnway_field* field, cairnway_cell cell, double* cost,
                                  cairnway_cell* next, std::uint32_t* nearest) {
  return guard([&](Call& call) {
    if (!call.require(field, "field")) {
      return;
    }
    const Cell at = from_c(cell);
    const double total = field->costs.cost(at);
    put(cost, total);
    put(next, to_c(field->costs.next(at).value_or(at)));
    put(nearest, nearest_source(field->costs, at));
    call.end(total != wall ? Status::ok : Status::unreachable);
  });
}

cairnway_status cairnway_field_read(const cairnway_field* field, cairnway_doubles* costs,
                                    cairnway_cells* next, cairnway_ids* nearest) {
  clear(costs, next, nearest);
  return guard([&](Call& call) {
    if (!call.require(field, "field")) {
      return;
    }
    const std::size_t count = cell_count(field->shape);
    if (const auto room = call.room(costs, count, "costs"); !room.empty()) {
      field->costs.copy_costs(room);
    }
    if (const auto room = call.room(next, count, "next"); !room.empty()) {
      write_next_cells(*field, room);
    }
    Cell cell;
    for (std::uint32_t& source : call.room(nearest, count, "nearest")) {
      source = nearest_source(field->costs, cell);
      cell = cell_after(cell, field->shape);
    }
  });
}

cairnway_status cairnway_field_reached(const cairnway_field* field, cairnway_cells* cells,
                                       cairnway_doubles* costs) {
  clear(cells, costs);
  return guard([&](Call& call) {
    if (call.require(field, "field")) {
      const std::vector<ReachedCell> reached = field->costs.reached();
      const auto cell_of = [](const ReachedCell& one) { return to_c(one.cell); };
      const auto cost_at = [](const ReachedCell& one) { return one.cost; };
      write_each(call, cells, reached, cell_of, "cells");
      write_each(call, costs, reached, cost_at, "costs");
    }
  });
}

void cairnway_field_free(cairnway_field* field) {
  delete field;
}
