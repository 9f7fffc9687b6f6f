#include <fmt/core.h>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/geo_output.hpp"
#include "cli/format.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/paths.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_turns_printed = 12;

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
  std::string text;
  const std::size_t half = most_turns_printed / 2;
  for (std::size_t index = 0; index < turns.size(); ++index) {
    if (index < half || index + half >= turns.size()) {
      const Point rounded = {std::round(turns[index].x * 100) / 100,
                             std::round(turns[index].y * 100) / 100};
      text += (index == 0 ? "" : " ") + place_text(coordinates, rounded);
    } else if (index == half) {
      text += " ...";
    }
  }
  return text;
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

std::string summary_text(const GridPathRequest& request, const GridPath& path) {
  std::string text = path ? "" : std::string(name_of(path.status)) + ", ";
  if (path || path.status == Status::partial) {
    text += "cost " + cost_text(request.coordinates.cost_out(path.cost)) + ", ";
  }
  return text + fmt::format("{}, {} expanded", name_of(path.method), count_text(path.expanded));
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
  invocation.print_fact("method", fmt::format("{} ({})", name_of(path.method),
                                              path.optimal ? "optimal" : "not always optimal"));
  invocation.print_fact("expanded", count_text(path.expanded));
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  invocation.print_notes();

  if (invocation.wants_picture()) {
    const std::string title = place_text(coordinates, centre_of(request->start)) + " to " +
                              places_text(coordinates, request->goals, "goal");
    CAIRNWAY_TRY(save_figure(invocation, path_figure(scene, request->start, request->goals, path),
                             title, summary_text(*request, path)));
  } else if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(invocation.save(path_csv(coordinates, points)));
  } else if (invocation.out_extension() == ".geojson") {
    CAIRNWAY_TRY(invocation.save(path_geojson(invocation.file(), coordinates, path)));
  }
  return path.status;
}

}  // namespace cairnway::cli
