#include <fmt/core.h>

#include "cli/mesh/views.hpp"
#include "protocol/mesh/options.hpp"

namespace cairnway::cli {
namespace {

Command point_command(std::string_view name, std::string_view summary, std::string_view examples,
                      std::vector<Argument> arguments) {
  arguments.insert(arguments.begin(), map_argument);
  return {.name = name,
          .summary = summary,
          .examples = examples,
          .arguments = std::move(arguments),
          .request = name,
          .out = "Write the answer: .json"};
}

}  // namespace

void add_mesh_commands(Program& program) {
  const Argument point{field::point};
  const std::vector<Command> about_points = {
      point_command("nearest", "Find the point of a mesh that is nearest to a point",
                    "cairnway nearest plan.wkt 3,4 --radius 0.3", {point}),
      point_command("height", "Find the floor of a 3D level that is above or below a point",
                    "cairnway height level.cairn 3,0,4", {point}),
      point_command("slide", "Move towards a point on a mesh, sliding along walls",
                    "cairnway slide plan.wkt 3,4 9,5", {start_argument, goal_argument}),
      point_command("random-point", "Draw a point of a mesh that can be reached from a start",
                    "cairnway random-point plan.wkt 3,4 --seed 7 --range 10", {start_argument})};
  const MapKind mesh = MapKind::mesh;
  program.commands.push_back(bake_command());
  for (const Command& command : about_points) {
    program.commands.push_back(command);
    program.views.push_back({command.name, mesh, show_mesh_place});
  }
  program.views.insert(
      program.views.end(),
      {{"path", mesh, show_mesh_path, {".png", ".svg", ".csv", ".geojson"}},
       {"compare", mesh, show_mesh_comparison, {".png", ".svg", ".csv", ".json"}},
       {"line", mesh, show_mesh_line, {".png", ".svg"}},
       {"matrix", mesh, show_mesh_matrix, {".csv"}},
       {"info", mesh, show_mesh_info, {".png", ".svg", ".obj", ".geojson", ".mesh"}}});
}

std::string position_text(const Mesh& mesh, Position position) {
  // A millionth of a degree is a tenth of a metre.
  const double scale = mesh.frame().coordinates() == MeshCoordinates::geographic ? 1e6 : 1e3;
  const auto rounded = [scale](double value) { return std::round(value * scale) / scale + 0.0; };
  const std::string flat = fmt::format("{},{}", rounded(position.x), rounded(position.y));
  return mesh.frame().is_level() ? fmt::format("{},{}", flat, rounded(position.z)) : flat;
}

}  // namespace cairnway::cli
