#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/engine/grid_map.hpp"
#include "cairnway/io/scenario.hpp"
#include "support/bench.hpp"
#include "support/random_grid.hpp"

namespace cairnway::bench {

/// A Moving AI map and the queries of its scenario that have a path.
struct GridWorkload {
  std::string family;
  std::string name;
  std::filesystem::path map_file;
  /// As in the file.
  testing::Rows symbols;
  /// In plain text: `.`, `G` and `S` are open.
  testing::Rows rows;
  std::vector<Trip> trips;
};

/// The maps under `grids` in the data folder for which "table/family/name" is wanted, in order.
std::vector<GridWorkload> load_grid_workloads(const Arguments& arguments, std::string_view table);

Trip trip_of(const ScenarioQuery& query);

/// At most `count` of the trips, evenly spread from the shortest to the longest.
std::vector<Trip> sample(std::span<const Trip> trips, std::size_t count);

/// One pass over some queries.
struct GridTiming {
  double mean_us = 0;
  double prepare_s = 0;
  double index_bytes = 0;
  /// Shows that two programs did the same work.
  double cost_sum = 0;
};

/// Times queries as the peers do: a new workspace, 16 queries to warm it, then each query once.
GridTiming time_queries(const GridMap& map, std::span<const Trip> trips,
                        const PathOptions& options);

/// Runs `NAME MAP QUERIES` from the peers' folder. QUERIES has a line `sx sy gx gy` for each query,
/// and the program prints the fields of a `GridTiming` as one JSON object.
std::optional<GridTiming> time_peer(const Arguments& arguments, std::string_view name,
                                    const GridWorkload& workload, std::span<const Trip> trips);
/// The same for a peer that takes other arguments.
std::optional<GridTiming> time_peer(const Arguments& arguments, std::string_view name,
                                    const std::vector<std::string>& words);

/// Ends the program if two sums of costs differ by more than rounding.
void require_same_costs(std::string_view who, double theirs, double ours);

}  // namespace cairnway::bench
