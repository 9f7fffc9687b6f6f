#include <algorithm>

#include "cli/command.hpp"
#include "protocol/handler.hpp"

namespace cairnway::cli {
namespace {

/// For an end that an option such as --goals can give instead.
constexpr Argument optional(Argument argument) {
  return {argument.field, false};
}

Command path_command() {
  return {.name = "path",
          .summary = "Find the cheapest path between two places",
          .examples =
              "cairnway path arena.map 3,4 40,41 --out route.png\n"
              "cairnway path arena.map 3,4 40,41 --terrain T=wall,S=8 --size 2 --smooth taut\n"
              "cairnway path arena.map 3,4 --goals '40,41;7,30' --json\n"
              "cairnway path flights.csv JFK SYD --max-stops 1",
          .arguments = {map_argument, start_argument, optional(goal_argument)},
          .request = "path",
          .out = "Write the path: .png, .svg, .csv, .geojson or .json"};
}

Command distances_command() {
  return {.name = "distances",
          .summary = "Find the cost from one place to every other",
          .examples =
              "cairnway distances arena.map 3,4 --max-cost 10 --out range.png\n"
              "cairnway distances roads.gr 1 --out costs.csv",
          .arguments = {map_argument, optional(start_argument)},
          .request = "distances",
          .out = "Write the costs: .png, .svg, .csv, .asc or .json"};
}

Command flow_field_command() {
  return {.name = "flow-field",
          .summary = "Find the cost and direction from every cell to a goal",
          .examples =
              "cairnway flow-field arena.map 40,41 --out field.png\n"
              "cairnway flow-field arena.map --goals '40,41;7,30' --nearest --json",
          .arguments = {map_argument, optional(goal_argument)},
          .request = "flow-field",
          .out = "Write the field: .png, .svg, .csv, .asc or .json"};
}

Command matrix_command() {
  return {.name = "matrix",
          .summary = "Find the costs between all pairs, or from some starts to some goals",
          .examples =
              "cairnway matrix flights.csv --out costs.csv\n"
              "cairnway matrix arena.map --starts units.txt --goals '40,41;7,30'",
          .arguments = {map_argument},
          .request = "matrix",
          .out = "Write the matrix: .csv or .json"};
}

Command line_command() {
  return {.name = "line",
          .summary = "Test the straight line between two points, and price it",
          .examples = "cairnway line arena.map 3,4 40,41",
          .arguments = {map_argument, start_argument, goal_argument},
          .request = "line",
          .out = "Write the result: .png, .svg or .json"};
}

Command info_command() {
  return {.name = "info",
          .summary = "Say what was read: kind, size, tiles or columns, connected parts",
          .examples = "cairnway info arena.map\ncairnway info arena.map --out arena.png",
          .arguments = {map_argument},
          .request = "info",
          .out = "Draw the map (.png, .svg) or write the facts (.json)"};
}

}  // namespace

std::vector<Field> request_fields(std::string_view type) {
  std::vector<Field> fields;
  for (const Handler& handler : registry().handlers) {
    if (handler.type != type) {
      continue;
    }
    for (const Field& field : handler.fields) {
      const auto same_name = [&](const Field& other) { return other.name == field.name; };
      if (std::none_of(fields.begin(), fields.end(), same_name)) {
        fields.push_back(field);
      }
    }
  }
  return fields;
}

void add_common_commands(Program& program) {
  program.commands.insert(program.commands.end(),
                          {path_command(), distances_command(), flow_field_command(),
                           matrix_command(), line_command(), info_command()});
}

}  // namespace cairnway::cli
