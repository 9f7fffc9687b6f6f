#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cairnway/draw/grid_figures.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cli/comparison.hpp"
#include "cli/format.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/paths.hpp"

namespace cairnway::cli {
namespace {

constexpr std::array grid_methods = {Method::bfs,        Method::dfs,        Method::dijkstra,
                                     Method::astar_list, Method::astar_heap, Method::astar,
                                     Method::bstar,      Method::jps,        Method::hpa,
                                     Method::dstar_lite, Method::any_angle,  Method::indexed};

/// Runs a method once to trace it and to do its set-up, and then again for the time.
ComparedMethod run_method(const GridMap& map, GridPathRequest request, Method method,
                          GridPath& traced) {
  request.options.method = method;
  traced = map.find_path_to_nearest(request.start, request.goals, request.options);
  if (traced.status == Status::error && std::exchange(request.options.trace, false)) {
    // A method that expands no cells still has a path to draw.
    traced = map.find_path_to_nearest(request.start, request.goals, request.options);
  }
  ComparedMethod row{.method = method, .status = traced.status, .message = traced.message};
  if (traced.status == Status::error) {
    return row;
  }
  if (traced || traced.status == Status::partial) {
    row.cost = request.coordinates.cost_out(traced.cost);
  }
  row.optimal = traced.optimal;
  row.expanded = traced.expanded;
  request.options.trace = false;
  row.microseconds = best_microseconds(
      [&] { map.find_path_to_nearest(request.start, request.goals, request.options); });
  return row;
}

std::string caption_of(const ComparedMethod& row) {
  const std::string outcome =
      row.cost ? fmt::format("cost {:.5g}", *row.cost) : std::string(name_of(row.status));
  return fmt::format("{}, {} expanded, {}", outcome, count_text(row.expanded),
                     time_text(row.microseconds));
}

}  // namespace

Result<Status> show_grid_comparison(Invocation& invocation) {
  auto request = read_grid_path_request(invocation.file(), invocation.options());
  CAIRNWAY_TRY(request);
  const auto methods = chosen_methods(invocation, grid_methods);
  CAIRNWAY_TRY(methods);
  const GridMap& map = invocation.file().grid();
  CAIRNWAY_TRY(
      check_answered(map.find_path_to_nearest(request->start, request->goals, request->options)));

  request->options.trace = invocation.wants_picture();
  std::vector<ComparedMethod> rows;
  std::vector<ComparedPath> drawn;
  for (const Method method : *methods) {
    invocation.job().report(
        "Comparing", static_cast<double>(rows.size()) / static_cast<double>(methods->size()));
    GridPath path;
    rows.push_back(run_method(map, *request, method, path));
    if (path.status != Status::error && invocation.wants_picture()) {
      drawn.push_back({std::move(path), caption_of(rows.back())});
    }
  }
  auto status = give_comparison(invocation, rows);
  if (status && invocation.wants_picture()) {
    const GridScene scene{map.grid(), request->options.movement, request->options.blocked};
    const std::string title = place_text(request->coordinates, centre_of(request->start)) + " to " +
                              places_text(request->coordinates, request->goals, "goal");
    CAIRNWAY_TRY(save_figure(
        invocation, comparison_figure(scene, request->start, request->goals, drawn), title, ""));
  }
  return status;
}

}  // namespace cairnway::cli
