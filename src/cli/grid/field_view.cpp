#include <fmt/compile.h>

#include <cmath>
#include <iterator>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/geo_output.hpp"
#include "cli/format.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/grid/views.hpp"
#include "protocol/grid/fields.hpp"

namespace cairnway::cli {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

void append_csv_row(const GridFieldRequest& request, const CostField& field, ReachedCell reached,
                    fmt::memory_buffer& text) {
  const auto out = fmt::appender(text);
  const Point point = request.coordinates.point_out(centre_of(reached.cell));
  fmt::format_to(out, FMT_COMPILE("{},{},{}"), point.x, point.y,
                 request.coordinates.cost_out(reached.cost));
  if (request.flows || request.predecessors) {
    const auto next = field.next(reached.cell);
    if (!next) {
      fmt::format_to(out, ",,");
    } else if (request.flows) {
      fmt::format_to(out, FMT_COMPILE(",{},{}"), next->x - reached.cell.x,
                     next->y - reached.cell.y);
    } else {
      const Point previous = request.coordinates.point_out(centre_of(*next));
      fmt::format_to(out, FMT_COMPILE(",{},{}"), previous.x, previous.y);
    }
  }
  if (request.nearest) {
    fmt::format_to(out, FMT_COMPILE(",{}"), *field.nearest(reached.cell));
  }
  text.push_back('\n');
}

/// One line for each cell that is reached.
Result<> save_csv(Invocation& invocation, const GridFieldRequest& request, const CostField& field) {
  return invocation.save([&](OutputFile& file) -> Result<> {
    CAIRNWAY_TRY(file.write(fmt::format("x,y,cost{}{}{}\n", request.flows ? ",dx,dy" : "",
                                        request.predecessors ? ",from_x,from_y" : "",
                                        request.nearest ? ",nearest" : "")));
    fmt::memory_buffer text;
    for (const ReachedCell& reached : field.reached()) {
      append_csv_row(request, field, reached, text);
      if (text.size() > block_bytes) {
        CAIRNWAY_TRY(file.write({text.data(), text.size()}));
        text.clear();
      }
    }
    return file.write({text.data(), text.size()});
  });
}

}  // namespace

Result<Status> show_grid_field(Invocation& invocation) {
  const auto request = read_grid_field_request(invocation.file(), invocation.request());
  CAIRNWAY_TRY(request);
  const GridMap& map = invocation.file().grid();
  const Stopwatch watch;
  const CostField field = compute_field(map, *request);
  const double microseconds = watch.microseconds();
  CAIRNWAY_TRY(check_answered(field));
  if (field.status != Status::ok) {
    invocation.print_fact("status", name_of(field.status));
    return field.status;
  }

  const GridScene scene{map.grid(), request->options.movement, request->options.blocked};
  const FieldKind kind = request->flows ? FieldKind::towards_goals : FieldKind::away_from_starts;
  const CostSummary summary = summarise(field, map, *request);
  if (!request->summary) {
    invocation.print(terminal_field(invocation.console().screen(), scene, field, kind));
  }
  invocation.print_fact("status", name_of(field.status));
  invocation.print_fact("reached", count_text(summary.reached, "cell"));
  invocation.print_fact("sum", cost_text(summary.sum));
  invocation.print_fact("max", summary.reached > 0 ? cost_text(summary.max) : "-");
  invocation.print_fact("time", time_text(microseconds) + ", with set-up");
  invocation.print_notes();

  const GridCoordinates& coordinates = request->coordinates;
  if (invocation.wants_picture()) {
    const std::string title =
        request->flows ? "flow field to " + places_text(coordinates, request->sources, "goal")
                       : "distances from " + places_text(coordinates, request->sources, "start");
    CAIRNWAY_TRY(save_figure(
        invocation, field_figure(scene, request->sources, field, kind, coordinates.cost_out(1)),
        title, count_text(summary.reached, "cell") + " reached"));
  } else if (invocation.out_extension() == ".csv") {
    CAIRNWAY_TRY(save_csv(invocation, *request, field));
  } else if (invocation.out_extension() == ".asc") {
    CAIRNWAY_TRY(write_esri_ascii(
        invocation.out(), invocation.file(), {map.grid().width(), map.grid().height()},
        [&](Cell cell) { return coordinates.cost_out(field.cost(cell)); }));
    invocation.print_fact("wrote", invocation.out().string());
  }
  return field.status;
}

}  // namespace cairnway::cli
