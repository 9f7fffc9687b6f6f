#include <fmt/core.h>

#include "cairnway/engine/grid_map.hpp"
#include "cli/format.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t most_rows_printed = 40;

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

}  // namespace

Result<Status> show_grid_info(Invocation& invocation) {
  const auto answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  const MapFile& file = invocation.file();
  const Grid& grid = file.grid().grid();
  const Movement movement = *read_movement(invocation.request());
  const GridScene scene{grid, movement};
  const std::string size =
      fmt::format("{} x {} cells, {}", grid.width(), grid.height(), name_of(grid.shape().topology));
  if (invocation.console().screen().is_terminal) {
    invocation.print(terminal_map(invocation.console().screen(), scene));
  }
  invocation.print_fact("kind", "grid, read as " + file.format);
  invocation.print_fact("size", size);
  invocation.print_fact("points", file.frame ? file.frame->unit : "cells: x,y from the top left");
  invocation.print_notes();
  if (!grid.links().empty()) {
    invocation.print_fact("links", count_text(grid.links().size()));
  }
  const Json parts = (*answer)["parts"];
  invocation.print_fact("parts", parts.is_null() ? "unknown until --terrain gives the costs"
                                                 : count_text(count_in(parts)) + " connected");
  invocation.print(tile_table(*answer));
  if (!file.places.empty()) {
    invocation.print(place_table((*answer)["places"]));
  }
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(save_figure(invocation, map_figure(scene), "", size));
  }
  return Status::ok;
}

}  // namespace cairnway::cli
