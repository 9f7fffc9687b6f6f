#include <fmt/core.h>

#include "cli/format.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {
namespace {

Command compare_command() {
  constexpr Field methods{"methods", Syntax::text, "A,B,...", "Compare only these methods"};
  return {.name = "compare",
          .summary = "Run every method side by side: cost, nodes expanded, time and a picture",
          .examples =
              "cairnway compare arena.map 3,4 40,41 --out methods.png\n"
              "cairnway compare arena.map 3,4 40,41 --methods astar-list,astar-heap,astar",
          .arguments = {map_argument, start_argument, goal_argument},
          .options = joined({{methods}, grid_request_fields(), {field::closest}}),
          .out = "Draw what each method expanded (.png, .svg) or write the table (.csv, .json)"};
}

Command check_path_command() {
  return {.name = "check-path",
          .summary = "Say whether a path on a grid can still be followed, and at what cost",
          .examples =
              "cairnway path arena.map 3,4 40,41 --out route.csv\n"
              "cairnway check-path arena.map --path route.csv --set '20,21,@'",
          .arguments = {map_argument},
          .request = "check-path",
          .out = "Write the result: .json"};
}

Command would_seal_command() {
  return {.name = "would-seal",
          .summary = "Say whether a building on a grid would cut the last route between two places",
          .examples = "cairnway would-seal arena.map 3,4 40,41 --building '20,21;20,22'",
          .arguments = {map_argument, start_argument, goal_argument},
          .request = "would-seal",
          .out = "Write the result: .json"};
}

}  // namespace

void add_grid_commands(Program& program) {
  program.commands.insert(program.commands.end(),
                          {compare_command(), check_path_command(), would_seal_command()});
  const std::vector<std::string_view> pictures = {".png", ".svg"};
  const std::vector<std::string_view> surfaces = {".png", ".svg", ".csv", ".asc"};
  const MapKind grid = MapKind::grid;
  program.views.insert(program.views.end(),
                       {{"path", grid, show_grid_path, {".png", ".svg", ".csv", ".geojson"}},
                        {"compare", grid, show_grid_comparison, {".png", ".svg", ".csv", ".json"}},
                        {"distances", grid, show_grid_field, surfaces},
                        {"flow-field", grid, show_grid_field, surfaces},
                        {"matrix", grid, show_grid_matrix, {".csv"}},
                        {"info", grid, show_grid_info, pictures},
                        {"line", grid, show_grid_passage, pictures},
                        {"check-path", grid, show_grid_passage},
                        {"would-seal", grid, show_grid_sealing}});
}

std::string place_text(const GridCoordinates& coordinates, Point point) {
  const Point outward = coordinates.point_out(point);
  return fmt::format("{:.12g},{:.12g}", outward.x, outward.y);
}

std::string places_text(const GridCoordinates& coordinates, std::span<const Cell> cells,
                        std::string_view noun) {
  return cells.size() == 1 ? place_text(coordinates, centre_of(cells.front()))
                           : count_text(cells.size(), noun);
}

}  // namespace cairnway::cli
