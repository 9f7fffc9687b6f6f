#include "capi/grid_options.hpp"

namespace cairnway::capi {

void read_path_options(Call& call, const cairnway_grid_options& given, PathOptions& options) {
  call.refuse(given.max_cost != FieldOptions().max_cost, "max_cost");
  options.method = call.enumerator<Method>(given.method);
  read_movement(call, given.movement, options.movement);
  options.smooth = call.enumerator<Smooth>(given.smooth);
  options.closest = given.closest != 0;
  options.blocked.resize(call.list(given.blocked, given.blocked_count, "blocked").size());
  Call::copy_alike(given.blocked, std::span(options.blocked));
  options.budget = given.budget;
  options.turns_only = given.turns_only != 0;
  options.trace = given.trace != nullptr;
}

PathOptions read_batch_options(Call& call, const cairnway_grid_options& given) {
  call.refuse(given.search != nullptr, "search");
  call.refuse(given.trace != nullptr, "trace");
  PathOptions options;
  read_path_options(call, given, options);
  return options;
}

FieldOptions read_field_options(Call& call, const cairnway_grid_options& given) {
  call.refuse(given.method != CAIRNWAY_METHOD_AUTO, "method");
  call.refuse(given.smooth != CAIRNWAY_SMOOTH_NONE, "smooth");
  call.refuse(given.closest != 0, "closest");
  call.refuse(given.turns_only != 0, "turns_only");
  call.refuse(given.budget != unlimited, "budget");
  call.refuse(given.search != nullptr, "search");
  call.refuse(given.trace != nullptr, "trace");
  return {.movement = read_movement(call, &given.movement),
          .max_cost = given.max_cost,
          .blocked = call.copy<Cell>(given.blocked, given.blocked_count, "blocked")};
}

cairnway_path grid_summary(const GridPath& path) {
  cairnway_path summary = summary_of(path);
  summary.node_count = static_cast<std::uint32_t>(path.cells.size());
  summary.point_count = static_cast<std::uint32_t>(path.points.size());
  return summary;
}

void write_grid_path(Call& call, const GridPath& found, cairnway_path* path, cairnway_cells* cells,
                     cairnway_points* points) {
  put(path, grid_summary(found));
  call.write(cells, found.cells, "cells");
  call.write(points, found.points, "points");
  call.end(found.status, found.message);
}

}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_grid_options cairnway_default_grid_options() {
  const PathOptions options;
  return {.movement = {.radius = options.movement.radius,
                       .diagonal = to_c(options.movement.diagonal),
                       .metric = to_c(options.movement.metric),
                       .size = options.movement.size},
          .budget = options.budget,
          .max_cost = FieldOptions().max_cost,
          .method = to_c(options.method),
          .smooth = to_c(options.smooth),
          .closest = options.closest ? 1 : 0,
          .turns_only = options.turns_only ? 1 : 0};
}
