#include <fmt/core.h>

#include <array>

#include "cairnway/draw/mesh_figures.hpp"
#include "cairnway/engine/mesh_matrix.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "cli/comparison.hpp"
#include "cli/format.hpp"
#include "cli/matrix_report.hpp"
#include "cli/mesh/views.hpp"
#include "cli/path_report.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/mesh/options.hpp"

namespace cairnway::cli {
namespace {

constexpr std::array mesh_methods = {Method::corridor, Method::any_angle, Method::indexed};

std::string points_text(const Mesh& mesh, std::span<const Position> points) {
  const auto text_of = [&](std::size_t index) { return position_text(mesh, points[index]); };
  return count_text(points.size(), "point") + ": " + abridged_points(points.size(), text_of);
}

std::string path_csv(const Mesh& mesh, const MeshPath& path) {
  const bool is_level = mesh.frame().is_level();
  std::string text = is_level ? "x,y,z\n" : "x,y\n";
  for (const Position point : path.points) {
    text += is_level ? fmt::format("{},{},{}\n", point.x, point.y, point.z)
                     : fmt::format("{},{}\n", point.x, point.y);
  }
  return text;
}

std::string title_of(const Mesh& mesh, const MeshPathRequest& request) {
  return position_text(mesh, request.start) + " to " +
         (request.goals.size() == 1 ? position_text(mesh, request.goals.front())
                                    : count_text(request.goals.size(), "goal"));
}

std::string summary_of(const MeshPath& path) {
  const auto cost = path.points.empty() ? std::nullopt : std::optional(path.cost);
  return path_subtitle(path.status, cost, path.method, path.expanded);
}

MeshMarks marks_of(const MeshPathRequest& request, const MeshPath& path) {
  return {{&request.start, 1}, request.goals, &path, request.options.agent.radius};
}

void print_status(Invocation& invocation, Status status, std::string_view message) {
  invocation.print_fact(
      "status", fmt::format("{}{}{}", name_of(status), message.empty() ? "" : ": ", message));
}

void print_path(Invocation& invocation, const Mesh& mesh, const MeshPath& path) {
  print_status(invocation, path.status, path.message);
  if (!path.points.empty()) {
    invocation.print_fact("cost", cost_text(path.cost));
    invocation.print_fact("path", points_text(mesh, path.points));
  }
  for (const LinkStep step : path.links) {
    invocation.print_fact(
        "link", fmt::format("{} from {} to {}", mesh.areas()[mesh.links()[step.link].area].name,
                            position_text(mesh, path.points[step.point]),
                            position_text(mesh, path.points[step.point + 1])));
  }
  invocation.print_fact("method", method_text(path.method, path.optimal));
  invocation.print_fact("expanded", count_text(path.expanded));
}

}  // namespace

Result<Status> show_mesh_path(Invocation& invocation) {
  const auto request = read_mesh_path_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const Mesh& mesh = invocation.file().mesh().mesh();
  const Stopwatch watch;
  const MeshPath path = request->find(invocation.file().mesh());
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(check_answered(path));
  print_path(invocation, mesh, path);
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(save_figure(invocation, mesh_figure(mesh, marks_of(*request, path)),
                             title_of(mesh, *request), summary_of(path)));
  } else if (!invocation.out().empty()) {
    const bool is_table = invocation.out_extension() == ".csv";
    CAIRNWAY_TRY(invocation.save(is_table ? path_csv(mesh, path) : geojson_text(mesh, path)));
  }
  return path.status;
}

Result<Status> show_mesh_comparison(Invocation& invocation) {
  CAIRNWAY_TRY(invocation.refuse_grid_options());
  auto request = read_mesh_path_request(invocation.file(), invocation.options());
  CAIRNWAY_TRY(request);
  const auto methods = chosen_methods(invocation, mesh_methods);
  CAIRNWAY_TRY(methods);
  const MeshMap& map = invocation.file().mesh();
  CAIRNWAY_TRY(check_answered(request->find(map)));

  std::vector<ComparedMethod> rows;
  std::vector<Panel> panels;
  Figure figure;
  for (const Method method : *methods) {
    request->options.method = method;
    const MeshPath path = request->find(map);
    rows.push_back({method, path.status, path.message, std::nullopt, path.optimal, path.expanded});
    if (path.status == Status::error) {
      continue;
    }
    rows.back().cost = path.points.empty() ? std::nullopt : std::optional(path.cost);
    rows.back().microseconds = best_microseconds([&] { request->find(map); });
    if (invocation.wants_picture()) {
      figure = mesh_figure(map.mesh(), marks_of(*request, path), 520);
      panels.push_back({std::move(figure.panels.front().picture), std::string(name_of(method)),
                        summary_of(path)});
    }
  }
  auto status = give_comparison(invocation, rows);
  if (status && !panels.empty()) {
    figure.columns = static_cast<int>(panels.size());
    figure.panels = std::move(panels);
    CAIRNWAY_TRY(save_figure(invocation, std::move(figure), title_of(map.mesh(), *request), ""));
  }
  return status;
}

Result<Status> show_mesh_line(Invocation& invocation) {
  const auto request = read_mesh_path_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const MeshMap& map = invocation.file().mesh();
  const MeshLine line = map.line(request->start, request->goals.front(), request->options.agent);
  CAIRNWAY_TRY(check_answered(line));
  print_status(invocation, line.status, line.message);
  if (line) {
    invocation.print_fact("cost", cost_text(line.cost));
  } else if (line.hit) {
    invocation.print_fact("hit", position_text(map.mesh(), *line.hit));
  }
  if (invocation.wants_picture()) {
    const MeshPath walked{.points = {request->start, line ? request->goals.front()
                                                          : line.hit.value_or(request->start)}};
    CAIRNWAY_TRY(save_figure(invocation, mesh_figure(map.mesh(), marks_of(*request, walked)),
                             title_of(map.mesh(), *request), line ? "clear" : "blocked"));
  }
  return line.status;
}

Result<Status> show_mesh_matrix(Invocation& invocation) {
  const auto request = read_mesh_matrix_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const MeshMap& map = invocation.file().mesh();
  const Stopwatch watch;
  const auto costs =
      cost_matrix(map, request->starts, request->goals, request->options, invocation.job());
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(costs);
  MatrixLabels labels;
  for (const Position start : request->starts) {
    labels.starts.push_back(position_text(map.mesh(), start));
  }
  for (const Position goal : request->goals) {
    labels.goals.push_back(position_text(map.mesh(), goal));
  }
  return report_matrix(invocation, labels, *costs, microseconds);
}

Result<Status> show_mesh_place(Invocation& invocation) {
  const auto answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  print_status(invocation, invocation.status(), (*answer)["message"].text().value_or(""));
  if (const auto point = read_position(invocation.file(), (*answer)["point"], "point")) {
    invocation.print_fact("point", position_text(invocation.file().mesh().mesh(), *point));
    invocation.print_fact("distance", cost_text((*answer)["distance"].number().value_or(0)));
    invocation.print_fact("terrain", (*answer)["terrain"].text().value_or(""));
  }
  return invocation.status();
}

}  // namespace cairnway::cli
