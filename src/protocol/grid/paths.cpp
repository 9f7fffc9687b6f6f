#include "protocol/grid/paths.hpp"

#include <algorithm>
#include <utility>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/grid_matrix.hpp"
#include "protocol/cost_summary.hpp"
#include "protocol/grid/cell_list.hpp"
#include "protocol/grid/planners.hpp"
#include "protocol/grid/requests.hpp"

namespace cairnway {
namespace {

constexpr Field planner{"planner", Syntax::text, "NAME",
                        "Requests that share a name share a dstar-lite search"};
constexpr Field turns_only{"turns_only", Syntax::flag, "",
                           "List only the ends and the cells where the path may turn"};
constexpr Field trace{"trace", Syntax::flag, "", "Also answer, or draw, the cells expanded"};

void write_cells(std::span<const Cell> cells, const GridCoordinates& coordinates, JsonWriter& out) {
  if (coordinates.are_cells()) {
    write_cell_list(cells, out);
    return;
  }
  out.begin_list();
  for (const Cell cell : cells) {
    coordinates.write(cell, out);
  }
  out.end_list();
}

void write_route(const GridPath& path, const GridCoordinates& coordinates, JsonWriter& out) {
  out.field("cost", coordinates.cost_out(path.cost)).key("path");
  if (path.points.empty()) {
    write_cells(path.cells, coordinates, out);
    return;
  }
  out.begin_list();
  for (const Point point : path.points) {
    out.value(coordinates.point_out(point));
  }
  out.end_list();
}

Result<Status> answer_path(Call& call) {
  const auto request = read_grid_path_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  const GridPath path =
      call.timed([&] { return find_requested_path(call.map, *request, call.job); });
  CAIRNWAY_TRY(check_answered(path));
  JsonWriter& out = call.answer;
  write_grid_path(path, request->coordinates, out);
  if (request->options.trace) {
    write_cells(path.expanded_cells, request->coordinates, out.key("expanded_cells"));
  }
  return path.status;
}

Result<Status> answer_matrix(Call& call) {
  const auto request = read_grid_matrix_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  bool summarise = false;
  CAIRNWAY_TRY(call.request.read("summary", summarise));
  auto costs = call.timed([&] {
    return cost_matrix(call.map.file.grid(), request->starts, request->goals, request->options,
                       call.job);
  });
  CAIRNWAY_TRY(costs);
  for (double& cost : *costs) {
    cost = request->coordinates.cost_out(cost);
  }
  write_cost_matrix(*costs, request->starts.size(), summarise, call.answer);
  return Status::ok;
}

Result<PathOptions> read_path_options(const Request& request, GridRequest& common) {
  PathOptions options;
  options.movement = std::move(common.movement);
  options.blocked = std::move(common.blocked);
  CAIRNWAY_TRY(request.read("method", options.method));
  CAIRNWAY_TRY(request.read("smooth", options.smooth));
  CAIRNWAY_TRY(request.read("closest", options.closest));
  CAIRNWAY_TRY(request.read("budget", options.budget));
  CAIRNWAY_TRY(request.read("turns_only", options.turns_only));
  CAIRNWAY_TRY(request.read("trace", options.trace));
  return options;
}

GridPath find_in_slices(const GridMap& grid, const GridPathRequest& request, const Job& job) {
  constexpr std::uint64_t slice = 4096;
  PathOptions options = request.options;
  std::uint64_t left = std::exchange(options.budget, unlimited);
  GridSearch search;
  search.start(grid, request.start, request.goals, options);
  while (search.run(std::min(left, slice)) == Status::out_of_budget && left > slice) {
    left -= slice;
    if (job.cancelled()) {
      search.cancel();
    }
  }
  return search.path();
}

}  // namespace

Result<GridPathRequest> read_grid_path_request(const MapFile& file, const Request& request) {
  auto common = read_grid_request(file, request);
  CAIRNWAY_TRY(common);
  const auto start = common->coordinates.cell(request["start"], "start");
  CAIRNWAY_TRY(start);
  auto goals = read_one_or_many(common->coordinates, request, "goal", "goals");
  CAIRNWAY_TRY(goals);
  auto options = read_path_options(request, *common);
  CAIRNWAY_TRY(options);
  std::optional<std::string_view> name;
  CAIRNWAY_TRY(request.read("planner", name));
  if (name) {
    if (options->method != Method::automatic && options->method != Method::dstar_lite) {
      return Error{"'planner' needs the method 'dstar-lite', not " +
                   quote(name_of(options->method))};
    }
    options->method = Method::dstar_lite;
  }
  return GridPathRequest{common->coordinates, *start, std::move(*goals), std::move(*options), name};
}

GridPath find_requested_path(OpenMap& map, const GridPathRequest& request, const Job& job) {
  const GridMap& grid = map.file.grid();
  // Of all the searches, only this one takes far more than a pass over the map.
  if (job.cancel != nullptr && request.options.method == Method::astar_list) {
    return find_in_slices(grid, request, job);
  }
  // These may have an index to build first, which a batch lets the job cancel.
  const Method method = request.options.method;
  if (job.cancel != nullptr && (method == Method::indexed || method == Method::hpa) &&
      request.goals.size() == 1) {
    const Trip trip{request.start, request.goals.front()};
    return std::move(grid.find_paths({&trip, 1}, request.options, {.cancel = job.cancel}).front());
  }
  if (!request.planner) {
    return grid.find_path_to_nearest(request.start, request.goals, request.options);
  }
  GridPath path;
  map.attachments.get<Planners>().use(*request.planner, [&](GridSearch& search) {
    grid.find_path_to_nearest(request.start, request.goals, request.options, search, path);
  });
  return path;
}

void write_grid_path(const GridPath& path, const GridCoordinates& coordinates, JsonWriter& out) {
  if (path.status == Status::ok || path.status == Status::partial) {
    write_route(path, coordinates, out);
  }
  out.field("method", name_of(path.method)).field("optimal", path.optimal);
  out.field("expanded", path.expanded);
}

Result<GridMatrixRequest> read_grid_matrix_request(const MapFile& file, const Request& request) {
  auto common = read_grid_request(file, request);
  CAIRNWAY_TRY(common);
  const auto ends = [&](std::string_view name) -> Result<std::vector<Cell>> {
    return request.has(name) ? common->coordinates.cells(request[name], name)
                             : every_cell(file.grid().grid());
  };
  auto starts = ends("starts");
  CAIRNWAY_TRY(starts);
  auto goals = ends("goals");
  CAIRNWAY_TRY(goals);
  auto options = read_path_options(request, *common);
  CAIRNWAY_TRY(options);
  return GridMatrixRequest{common->coordinates, std::move(*starts), std::move(*goals),
                           std::move(*options)};
}

void add_grid_path_requests(Registry& registry) {
  registry.handlers.push_back(
      {"path", MapKind::grid, answer_path,
       joined({{field::start, field::goal, field::goals, field::method},
               grid_request_fields(),
               {field::smooth, field::closest, field::budget, planner, turns_only, trace}})});
  registry.handlers.push_back({"matrix", MapKind::grid, answer_matrix,
                               joined({{field::starts, field::goals, field::method, field::summary},
                                       grid_request_fields()})});
}

}  // namespace cairnway
