#include <fmt/core.h>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/grid_units.hpp"
#include "cli/format.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/grid/views.hpp"
#include "engine/grid/index_list.hpp"
#include "io/text/wording.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_rows_printed = 40;
constexpr std::size_t most_names_printed = 16;

std::uint64_t count_in(Json value) {
  return static_cast<std::uint64_t>(value.integer().value_or(0));
}

std::string tile_table(Json answer) {
  std::vector<std::vector<std::string>> table = {{"tile", "cost", "cells"}};
  for (const Json tile : answer["tiles"].items()) {
    if (table.size() > most_rows_printed) {
      break;
    }
    std::string names = tile["names"].is_list() ? "" : quote(*tile["tile"].text());
    for (const Json name : tile["names"].items()) {
      names += (names.empty() ? "" : " ") + quote(*name.text());
    }
    const Json cost = tile["cost"];
    table.push_back(
        {names,
         cost.is_number() ? cost_text(*cost.number()) : std::string(cost.text().value_or("none")),
         count_text(count_in(tile["cells"]))});
  }
  const std::uint64_t left_out = count_in(answer["tile_kinds"]) - (table.size() - 1);
  return "\n" + table_text(table) +
         (left_out > 0 ? "and " + count_text(left_out, "rarer kind") + "\n" : "");
}

/// A level's tiles have too many names each to list them kind by kind.
std::string name_table(Json names) {
  std::vector<std::vector<std::string>> table = {{"terrain can name", "", "cells"}};
  for (const auto& [heading, counts] : names.members()) {
    std::size_t rows = 0;
    for (const auto& [name, cells] : counts.members()) {
      if (++rows > most_names_printed) {
        table.push_back({"", "and more, which --json lists", ""});
        break;
      }
      table.push_back(
          {rows == 1 ? std::string(heading) : "", quote(name), count_text(count_in(cells))});
    }
  }
  return "\n" + table_text(table, 2);
}

std::string place_table(Json places) {
  std::vector<std::vector<std::string>> table = {{"place", "at"}};
  for (const Json place : places.items()) {
    if (table.size() <= most_rows_printed) {
      const Json point = place["point"];
      table.push_back(
          {quote(*place["name"].text()),
           fmt::format("{:.12g},{:.12g}", *point.at(0).number(), *point.at(1).number())});
    }
  }
  const std::uint64_t left_out = places.size() - (table.size() - 1);
  return "\n" + table_text(table, 2) +
         (left_out > 0 ? "and " + count_text(left_out) + " more, which --json lists\n" : "");
}

std::string points_text(const MapFile& file) {
  if (!file.frame) {
    return "cells: x,y from the top left";
  }
  const Grid& grid = file.grid().grid();
  const Point first = file.frame->to_file({0, 0});
  const Point last = file.frame->to_file(centre_of({grid.width() - 1, grid.height() - 1}));
  return fmt::format("{}: {:.12g},{:.12g} at the top left to {:.12g},{:.12g}, in steps of {:g}",
                     file.frame->unit, first.x, first.y, last.x, last.y, file.frame->step.x);
}

/// The options with which a query uses the index.
std::string options_for(const ListedIndex& index, GridUnits units) {
  const auto& [diagonal, metric, terrain, size, radius] = index.movement;
  const Movement usual;
  std::string costs;
  for (const auto& [tile, cost] : terrain) {
    costs += (costs.empty() ? "" : ",") + tile + "=" + (cost == wall ? "wall" : number_text(cost));
  }
  std::string text = index.method == Method::hpa ? " --method hpa" : "";
  text += diagonal == usual.diagonal ? "" : fmt::format(" --diagonal {}", name_of(diagonal));
  text += metric == usual.metric ? "" : fmt::format(" --metric {}", name_of(metric));
  text += costs.empty() ? "" : " --terrain " + io::shell_word(costs);
  text += size == usual.size ? "" : fmt::format(" --size {}", size);
  text += radius == usual.radius ? "" : fmt::format(" --radius {:.12g}", units.cost_out(radius));
  return text.empty() ? " the default movement" : text;
}

void print_indexes(Invocation& invocation, const Movement& movement) {
  const MapFile& file = invocation.file();
  if (file.grid().has_index(movement)) {
    invocation.print_fact("index", "prepared for this movement");
  }
  for (const ListedIndex& index : list_indexes(file.grid())) {
    if (index.method == Method::hpa || index.movement != movement) {
      invocation.print_fact("index", "prepared for" + options_for(index, GridUnits(file.frame)));
    }
  }
}

}  // namespace

Result<Status> show_grid_info(Invocation& invocation) {
  const auto answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  const MapFile& file = invocation.file();
  const Grid& grid = file.grid().grid();
  const Movement movement = *read_movement(file, invocation.request());
  const GridScene scene{grid, movement};
  const std::string size =
      fmt::format("{} x {} cells, {}", grid.width(), grid.height(), name_of(grid.shape().topology));
  if (invocation.console().screen().is_terminal) {
    invocation.print(terminal_map(invocation.console().screen(), scene));
  }
  invocation.print_fact("kind", "grid, read as " + file.format);
  invocation.print_fact("size", size);
  invocation.print_fact("points", points_text(file));
  invocation.print_notes();
  if (!grid.links().empty()) {
    invocation.print_fact("links", count_text(grid.links().size()));
  }
  print_indexes(invocation, movement);
  const Json parts = (*answer)["parts"];
  invocation.print_fact("parts", parts.is_null() ? "unknown until --terrain gives the costs"
                                                 : count_text(count_in(parts)) + " connected");
  if (const auto advice = (*answer)["advice"].text()) {
    invocation.print_fact("to search", *advice);
  }
  const Json names = (*answer)["names"];
  invocation.print(names.is_null() ? tile_table(*answer) : name_table(names));
  if (!file.places.empty()) {
    invocation.print(place_table((*answer)["places"]));
  }
  if (invocation.wants_picture()) {
    std::vector<MapLabel> labels;
    labels.reserve(file.places.size());
    for (const auto& [name, point] : file.places) {
      labels.push_back({name, point});
    }
    CAIRNWAY_TRY(save_figure(invocation, map_figure(scene, labels), "", size));
  }
  return Status::ok;
}

}  // namespace cairnway::cli
