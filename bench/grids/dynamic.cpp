#include <algorithm>

#include "grids/tables.hpp"

namespace cairnway::bench {
namespace {

void apply(const Scenario& scenario, const ScenarioChange& change, GridMap& map,
           std::vector<TileEdit>& edits) {
  edits.clear();
  Cell cell = change.corner;
  for (const std::string& row : scenario.patches[change.patch]) {
    cell.x = change.corner.x;
    for (const char& symbol : row) {
      edits.push_back({cell, std::string_view(&symbol, 1)});
      ++cell.x;
    }
    ++cell.y;
  }
  (void)map.edit(edits);
}

GridTiming run_with_edits(const Scenario& scenario) {
  const std::string row(scenario.shape.width, '.');
  const std::vector<std::string_view> rows(scenario.shape.height, row);
  GridMap map(*Grid::from_rows(rows, Topology::square, moving_ai_palette()));
  (void)map.compile();
  const PathOptions options = {.turns_only = true};
  GridSearch search;
  GridPath path;
  GridTiming timing;
  std::vector<TileEdit> edits;
  const double seconds = best_seconds(1, [&] {
    auto change = scenario.changes.begin();
    for (std::size_t index = 0; index < scenario.queries.size(); ++index) {
      for (; change != scenario.changes.end() && change->before_query == index; ++change) {
        apply(scenario, *change, map, edits);
      }
      const Trip trip = trip_of(scenario.queries[index]);
      map.find_path(trip.start, trip.goal, options, search, path);
      timing.cost_sum += path.cost;
    }
  });
  timing.mean_us = 1e6 * seconds / static_cast<double>(scenario.queries.size());
  return timing;
}

}  // namespace

void compare_dynamic(const Arguments& arguments) {
  Table table("A changing map, microseconds a query with its share of the edits",
              {"scenario", "Cairnway", "Warthog JPS", "ratio"});
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(arguments.data / "grids" / "dynamic", no_folder)) {
    const std::string name = entry.path().stem().string();
    if (entry.path().extension() != ".scen" || !arguments.wants("dynamic/" + name)) {
      continue;
    }
    const Scenario scenario = *read_scenario(entry.path());
    double ours = wall;
    double warthog = wall;
    for (int pass = 0; pass < passes; ++pass) {
      const GridTiming timing = run_with_edits(scenario);
      ours = std::min(ours, timing.mean_us);
      if (const auto peer = time_peer(arguments, "warthog-jps-dynamic", {entry.path().string()})) {
        require_same_costs("Warthog", peer->cost_sum, timing.cost_sum);
        warthog = std::min(warthog, peer->mean_us);
      }
    }
    table.add(name, {ours, warthog, warthog / ours});
  }
}

}  // namespace cairnway::bench
