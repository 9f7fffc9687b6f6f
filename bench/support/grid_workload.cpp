#include "support/grid_workload.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>

#include "cairnway/io/json.hpp"
#include "cairnway/io/load_map.hpp"

namespace cairnway::bench {
namespace {

GridWorkload load_workload(const std::filesystem::path& map_file) {
  GridWorkload workload = {map_file.parent_path().filename(), map_file.stem(), map_file};
  const MapFile file = *load_map(map_file);
  const GridMap& map = file.grid();
  const Grid& grid = map.grid();
  for (int y = 0; y < grid.height(); ++y) {
    std::string& symbols = workload.symbols.emplace_back();
    std::string& row = workload.rows.emplace_back();
    for (int x = 0; x < grid.width(); ++x) {
      symbols += grid.palette().names(grid.tile_at({x, y})).front();
      row += grid.palette().cost(grid.tile_at({x, y})) == wall ? '#' : '.';
    }
  }
  const Scenario scenario = *read_scenario(map_file.string() + ".scen");
  for (const ScenarioQuery& query : scenario.queries) {
    const Trip trip = trip_of(query);
    const Status status = map.find_path(trip.start, trip.goal, {.budget = 0}).status;
    if (status == Status::out_of_budget) {
      workload.trips.push_back(trip);
    }
  }
  return workload;
}

}  // namespace

std::vector<GridWorkload> load_grid_workloads(const Arguments& arguments, std::string_view table) {
  std::vector<std::filesystem::path> files;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(arguments.data / "grids", no_folder)) {
    const std::filesystem::path& file = entry.path();
    const auto name = table / file.parent_path().filename() / file.stem();
    if (file.extension() == ".map" && arguments.wants(name.generic_string())) {
      files.push_back(file);
    }
  }
  std::sort(files.begin(), files.end());
  std::vector<GridWorkload> workloads;
  std::transform(files.begin(), files.end(), std::back_inserter(workloads), load_workload);
  return workloads;
}

Trip trip_of(const ScenarioQuery& query) {
  return {{static_cast<int>(query.start.x), static_cast<int>(query.start.y)},
          {static_cast<int>(query.goal.x), static_cast<int>(query.goal.y)}};
}

std::vector<Trip> sample(std::span<const Trip> trips, std::size_t count) {
  count = std::min(count, trips.size());
  std::vector<Trip> chosen(count);
  for (std::size_t index = 0; index < count; ++index) {
    chosen[index] = trips[(2 * index + 1) * trips.size() / (2 * count)];
  }
  return chosen;
}

GridTiming time_queries(const GridMap& map, std::span<const Trip> trips,
                        const PathOptions& options) {
  GridSearch search;
  GridPath path;
  GridTiming timing;
  for (const Trip& trip : trips.first(std::min<std::size_t>(16, trips.size()))) {
    map.find_path(trip.start, trip.goal, options, search, path);
  }
  const double seconds = best_seconds(1, [&] {
    for (const Trip& trip : trips) {
      map.find_path(trip.start, trip.goal, options, search, path);
      timing.cost_sum += path.cost;
    }
  });
  timing.mean_us = 1e6 * seconds / static_cast<double>(trips.size());
  return timing;
}

std::optional<GridTiming> time_peer(const Arguments& arguments, std::string_view name,
                                    const GridWorkload& workload, std::span<const Trip> trips) {
  const std::filesystem::path queries =
      std::filesystem::temp_directory_path() /
      ("cairnway-queries-" + std::to_string(std::random_device()()));
  {
    std::ofstream file(queries);
    for (const auto& [start, goal] : trips) {
      file << start.x << ' ' << start.y << ' ' << goal.x << ' ' << goal.y << '\n';
    }
  }
  const auto timing = time_peer(arguments, name, {workload.map_file.string(), queries.string()});
  std::filesystem::remove(queries);
  return timing;
}

std::optional<GridTiming> time_peer(const Arguments& arguments, std::string_view name,
                                    const std::vector<std::string>& words) {
  const std::optional<std::string> output = run_peer(arguments, name, words);
  if (!output) {
    return std::nullopt;
  }
  JsonParser parser;
  const Result<Json> json = parser.parse(*output);
  if (!json) {
    return std::nullopt;
  }
  const auto field = [&](std::string_view key) { return (*json)[key].number().value_or(0); };
  return GridTiming{field("mean_us"), field("prepare_s"), field("index_bytes"), field("cost_sum")};
}

void require_same_costs(std::string_view who, double theirs, double ours) {
  if (!(std::abs(theirs - ours) <= 1e-4 * ours)) {
    std::fprintf(stderr, "%s found a total cost of %.3f, and Cairnway %.3f\n",
                 std::string(who).c_str(), theirs, ours);
    std::exit(1);
  }
}

}  // namespace cairnway::bench
