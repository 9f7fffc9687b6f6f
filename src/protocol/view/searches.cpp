// What searches on a grid do, in forms that are small enough to send for every frame.
#include <algorithm>
#include <cmath>

#include "cairnway/engine/grid_clusters.hpp"
#include "protocol/grid/fields.hpp"
#include "protocol/grid/paths.hpp"
#include "protocol/view/requests.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_cells_traced = std::size_t{1} << 21;
/// A browser's clock ticks every 0.1 to 1 ms, so a quick search is timed over many runs.
constexpr double least_microseconds_timed = 1000;
constexpr int most_runs_timed = 4096;
/// A search that takes less is timed again, in case it was interrupted.
constexpr double microseconds_to_retry = 20'000;
/// The characters of `shades`, from the goal to the dearest cell. JSON escapes none of them.
constexpr char first_shade = '(';
constexpr char last_shade = 'Z';
constexpr char no_value = ' ';

double mean_microseconds(FunctionRef<GridPath()> search) {
  const Stopwatch watch;
  int runs = 0;
  do {
    search();
  } while (++runs < most_runs_timed && watch.microseconds() < least_microseconds_timed);
  return watch.microseconds() / runs;
}

double search_microseconds(FunctionRef<GridPath()> search) {
  const double first = mean_microseconds(search);
  return first < microseconds_to_retry
             ? std::min({first, mean_microseconds(search), mean_microseconds(search)})
             : first;
}

Result<Status> answer_trace(Call& call) {
  const Grid& grid = call.map.file.grid().grid();
  CAIRNWAY_TRY(check_can_view(grid));
  auto request = read_grid_path_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  const auto search = [&] { return find_requested_path(call.map, *request, call.job); };
  request->options.turns_only = true;
  request->options.trace = true;
  GridPath path = call.timed(search);
  request->options.trace = false;
  if (path.status == Status::error) {
    // A method that expands no cells still has a path to draw.
    path = call.timed(search);
  }
  CAIRNWAY_TRY(check_answered(path));

  JsonWriter& out = call.answer;
  write_grid_path(path, request->coordinates, out);
  out.field("search_us", search_microseconds(search)).key("order").begin_list();
  path.expanded_cells.resize(std::min(path.expanded_cells.size(), most_cells_traced));
  for (const Cell cell : path.expanded_cells) {
    out.value(cell.y * grid.width() + cell.x);
  }
  out.end_list();
  return path.status;
}

/// A letter for each step of up to two cells either way; a longer one is a link.
char arrow_of(Cell from, std::optional<Cell> to) {
  if (!to || std::abs(to->x - from.x) > 2 || std::abs(to->y - from.y) > 2) {
    return no_value;
  }
  return static_cast<char>('a' + 5 * (to->y - from.y + 2) + (to->x - from.x + 2));
}

Result<Status> answer_flow_map(Call& call) {
  const GridMap& map = call.map.file.grid();
  CAIRNWAY_TRY(check_can_view(map.grid()));
  const auto request = read_grid_field_request(call.map.file, call.request);
  CAIRNWAY_TRY(request);
  const CostField field = call.timed([&] { return compute_field(map, *request); });
  CAIRNWAY_TRY(check_answered(field));
  if (field.status != Status::ok) {
    return field.status;
  }
  const std::vector<ReachedCell> reached = field.reached();
  const double dearest = std::ranges::max(reached, {}, &ReachedCell::cost).cost;
  const double shades_per_cost = dearest > 0 ? (last_shade - first_shade) / dearest : 0;
  const std::size_t width = map.grid().width();
  std::string shades(width * map.grid().height(), no_value);
  std::string arrows = shades;
  for (const auto& [cell, cost] : reached) {
    const std::size_t position = cell.y * width + cell.x;
    shades[position] = static_cast<char>(first_shade + std::lround(cost * shades_per_cost));
    arrows[position] = arrow_of(cell, field.next(cell));
  }
  call.answer.field("reached", reached.size()).field("max", request->coordinates.cost_out(dearest));
  call.answer.field("shades", shades).field("arrows", arrows);
  return Status::ok;
}

Result<Status> answer_clusters(Call& call) {
  const GridMap& map = call.map.file.grid();
  CAIRNWAY_TRY(check_can_view(map.grid()));
  const auto movement = read_movement(call.map.file, call.request);
  CAIRNWAY_TRY(movement);
  const auto clusters = call.timed([&] { return sketch_clusters(map, *movement, call.job); });
  CAIRNWAY_TRY(clusters);
  JsonWriter& out = call.answer.key("clusters").begin_list();
  for (const ClusterSketch& cluster : *clusters) {
    out.begin_object().key("corners").list(cluster.corners).key("gates").list(cluster.gates);
    out.key("crossings").begin_list();
    for (const auto& [from, to] : cluster.crossings) {
      out.value(from).value(to);
    }
    out.end_list().end_object();
  }
  out.end_list();
  return Status::ok;
}

}  // namespace

void add_search_views(Registry& registry) {
  const std::vector<Field> trip = {field::start,  field::goal,    field::goals, field::method,
                                   field::smooth, field::closest, field::budget};
  registry.handlers.push_back(
      {"trace", MapKind::grid, answer_trace, joined({trip, grid_request_fields()})});
  registry.handlers.push_back({"flow-map", MapKind::grid, answer_flow_map,
                               joined({{field::goal, field::goals}, grid_request_fields()})});
  registry.handlers.push_back(
      {"clusters", MapKind::grid, answer_clusters, joined({movement_fields(), {field::cells}})});
}

}  // namespace cairnway
