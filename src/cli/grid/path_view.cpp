#include <fmt/core.h>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/geo_output.hpp"
#include "cli/format.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/paths.hpp"

namespace cairnway::cli {
namespace {

std::string_view status_text(Status status) {
  switch (status) {
    case Status::partial:
      return "partial: the goal cannot be reached, so the path ends as near as it can";
    case Status::unreachable:
      return "unreachable: no route joins the start to the goal (--closest goes near it)";
    case Status::start_blocked:
      return "start-blocked: the unit cannot stand at the start";
    case Status::goal_blocked:
      return "goal-blocked: the unit cannot stand at the goal (--closest goes near it)";
    case Status::out_of_budget:
      return "out-of-budget: the search had not finished";
    default:
      return name_of(status);
  }
}

/// The ends and the turns, with the middle left out if there are many.
std::string turns_text(const GridCoordinates& coordinates, std::span<const Point> points) {
  std::vector<Point> turns;
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (index == 0 || index + 1 == points.size() ||
        cross(points[index] - points[index - 1], points[index + 1] - points[index]) != 0) {
      turns.push_back(points[index]);
    }
  }
  return abridged_points(turns.size(), [&](std::size_t index) {
    const Point turn = turns[index];
    return place_text(coordinates,
                      {std::round(turn.x * 100) / 100, std::round(turn.y * 100) / 100});
  });
}

std::string path_csv(const GridCoordinates& coordinates, std::span<const Point> points) {
  std::string text = "x,y\n";
  for (const Point point : points) {
    const Point outward = coordinates.point_out(point);
    text += fmt::format("{},{}\n", outward.x, outward.y);
  }
  return text;
}

/// The line is always in the file's own coordinates, so that it lies on the map.
std::string path_geojson(const MapFile& file, const GridCoordinates& coordinates,
                         const GridPath& path) {
  GeoRoute route{points_of(path), coordinates.cost_out(path.cost), {}, path.status};
  for (Point& point : route.points) {
    point = file.frame ? file.frame->to_file(point) : point;
  }
  return routes_as_geojson(file, std::span(&route, route.points.empty() ? 0 : 1));
}

}  // namespace

Result<Status> show_grid_path(Invocation& invocation) {
  const auto request = read_grid_path_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const Stopwatch watch;
  const GridPath path = find_requested_path(invocation.open_map(), *request);
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(check_answered(path));

  const GridCoordinates& coordinates = request->coordinates;
  const GridScene scene{invocation.file().grid().grid(), request->options.movement,
                        request->options.blocked};
  const std::vector<Point> points = points_of(path);
  invocation.print(
      terminal_path(invocation.console().screen(), scene, request->start, request->goals, path));
  invocation.print_fact("status", status_text(path.status));
  if (!points.empty()) {
    invocation.print_fact("cost", cost_text(coordinates.cost_out(path.cost)));
    invocation.print_fact("path",
                          count_text(points.size(), path.points.empty() ? "cell" : "point") + ": " +
                              turns_text(coordinates, points));
  }
  invocation.print_fact("method", method_text(path.method, path.optimal));
  invocation.print_fact("expanded", count_text(path.expanded));
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  invocation.print_notes();

  if (invocation.wants_picture()) {
    const std::string title = place_text(coordinates, centre_of(request->start)) + " to " +
                              places_text(coordinates, request->goals, "goal");
    const auto cost =
        points.empty() ? std::nullopt : std::optional(coordinates.cost_out(path.cost));
    CAIRNWAY_TRY(save_figure(invocation, path_figure(scene, request->start, request->goals, path),
                             title, path_subtitle(path.status, cost, path.method, path.expanded)));
  } else if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(invocation.save(path_csv(coordinates, points)));
  } else if (invocation.out_extension() == ".geojson") {
    CAIRNWAY_TRY(invocation.save(path_geojson(invocation.file(), coordinates, path)));
  }
  return path.status;
}

}  // namespace cairnway::cli
