#include "cairnway/draw/grid_figures.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cli/format.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway::cli {
namespace {

Result<> save_line_picture(Invocation& invocation, std::string outcome) {
  const Request& request = invocation.request();
  const auto common = read_grid_request(invocation.file(), request);
  CAIRNWAY_TRY(common);
  const Point start = *common->coordinates.point(request["start"], "start");
  const Point goal = *common->coordinates.point(request["goal"], "goal");
  const GridMap& map = invocation.file().grid();
  const Passage line = map.line(start, goal, common->movement, common->blocked);
  const std::string title = "line from " + place_text(common->coordinates, start) + " to " +
                            place_text(common->coordinates, goal);
  return save_figure(
      invocation, line_figure({map.grid(), common->movement, common->blocked}, start, goal, line),
      title, std::move(outcome));
}

}  // namespace

Result<Status> show_grid_passage(Invocation& invocation) {
  const auto answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  invocation.print_fact("status", name_of(invocation.status()));
  std::string outcome;
  if (const auto cost = (*answer)["cost"].number()) {
    invocation.print_fact("cost", cost_text(*cost));
    outcome = "clear, cost " + cost_text(*cost);
  } else if (const Json hit = (*answer)["hit"]; hit.is_list()) {
    const std::string place =
        number_text(*hit.at(0).number()) + "," + number_text(*hit.at(1).number());
    invocation.print_fact("hit", place);
    outcome = "blocked at " + place;
  }
  if (const auto clear = (*answer)["clear_points"].integer()) {
    invocation.print_fact("clear", count_text(static_cast<std::uint64_t>(*clear), "point"));
  }
  if (invocation.wants_picture()) {
    CAIRNWAY_TRY(save_line_picture(invocation, std::move(outcome)));
  }
  return invocation.status();
}

Result<Status> show_grid_sealing(Invocation& invocation) {
  const auto answer = invocation.ask();
  CAIRNWAY_TRY(answer);
  invocation.print_fact("would seal", (*answer)["would_seal"].boolean() == true ? "yes" : "no");
  return invocation.status();
}

}  // namespace cairnway::cli
