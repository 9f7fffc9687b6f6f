#include <algorithm>
#include <array>

#include "grids/index_chart.hpp"
#include "grids/tables.hpp"

namespace cairnway::bench {
namespace {

constexpr GridTiming not_measured = {.mean_us = wall, .prepare_s = wall, .index_bytes = wall};
constexpr double megabyte = 1e6;

/// Prepares a new map on one thread, and runs each query once.
GridTiming time_prepared(const testing::Rows& rows, std::span<const Trip> trips,
                         const GridPrepareOptions& options) {
  GridMap map(*Grid::from_rows(rows));
  std::size_t bytes = 0;
  const double seconds = best_seconds(1, [&] {
    bytes = options.method == Method::automatic ? *map.compile() : map.prepare(options)->bytes;
  });
  GridTiming timing = time_queries(map, trips, {.method = options.method, .turns_only = true});
  timing.prepare_s = seconds;
  timing.index_bytes = static_cast<double>(bytes);
  return timing;
}

void keep_best(GridTiming& best, const std::optional<GridTiming>& timing) {
  if (timing) {
    best = {std::min(best.mean_us, timing->mean_us), std::min(best.prepare_s, timing->prepare_s),
            timing->index_bytes, timing->cost_sum};
  }
}

/// The timings of `indexed` and then of each peer, taken in turn. When building takes seconds, each
/// has one pass.
std::vector<GridTiming> race(const Arguments& arguments, const GridWorkload& workload,
                             std::span<const Trip> trips, std::span<const std::string_view> peers) {
  constexpr double longest_repeated_s = 2;
  std::vector<GridTiming> timings(1 + peers.size(), not_measured);
  double seconds = 0;
  for (int pass = 0; pass < passes && seconds < longest_repeated_s; ++pass) {
    seconds = best_seconds(1, [&] {
      keep_best(timings.front(), time_prepared(workload.rows, trips, {}));
      for (std::size_t peer = 0; peer < peers.size(); ++peer) {
        keep_best(timings[1 + peer], time_peer(arguments, peers[peer], workload, trips));
      }
    });
  }
  for (std::size_t peer = 0; peer < peers.size(); ++peer) {
    if (timings[1 + peer].mean_us < wall) {
      require_same_costs(peers[peer], timings[1 + peer].cost_sum, timings.front().cost_sum);
    }
  }
  return timings;
}

}  // namespace

void compare_quick_indexes(const Arguments& arguments) {
  constexpr std::array<std::string_view, 3> peers = {"warthog-jpsplus", "mkpath-jpsplus", "ch-jpd"};
  // CH-JPD takes over a minute to prepare such maps.
  constexpr std::array<std::string_view, 3> too_hard_to_contract = {
      "random512-10-0", "room-1550-155", "random-1550-33"};
  Table table("indexed and the quick indexes: seconds to build, megabytes, microseconds a query",
              {"map", "build", "CH-JPD build", "MB", "Cairnway", "JPS+", "CH-JPD", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "indexed")) {
    // JPS+ takes milliseconds on these.
    const bool is_slow = workload.family == "random" || workload.family == "maze";
    const bool is_large = workload.rows.size() > 1024;
    const auto trips = sample(workload.trips, !is_slow ? 2000 : is_large ? 100 : 400);
    const bool contracts =
        std::ranges::find(too_hard_to_contract, workload.name) == too_hard_to_contract.end();
    std::vector<GridTiming> timings =
        race(arguments, workload, trips, std::span(peers).first(contracts ? 3 : 2));
    timings.resize(1 + peers.size(), not_measured);
    const GridTiming& ours = timings[0];
    const GridTiming& contracted = timings[3];
    const double jps_plus = std::min(timings[1].mean_us, timings[2].mean_us);
    table.add(workload.family + "/" + workload.name,
              {ours.prepare_s, contracted.prepare_s, ours.index_bytes / megabyte, ours.mean_us,
               jps_plus, contracted.mean_us, std::min(jps_plus, contracted.mean_us) / ours.mean_us},
              contracts ? workload.family : "");
  }
}

void compare_slow_indexes(const Arguments& arguments) {
  // Goal bounding takes minutes to prepare one of these, and up to hours for more open maps.
  constexpr std::array<std::string_view, 4> maps = {"den312d", "arena2", "brc202d", "AR0400SR"};
  constexpr std::array<std::string_view, 4> peers = {"jpsplus-goal-bounding", "topping-plus",
                                                     "mkpath-jpsplus", "ch-jpd"};
  std::vector<ChartedMethod> charted = {
      {"Cairnway indexed", true},  {"goal bounding"}, {"Topping+"}, {"JPS+"}, {"CH-JPD"},
      {"Cairnway, no index", true}};
  Table table("indexed and the slow indexes: seconds to build, microseconds a query",
              {"map", "build", "goal bounding build", "Topping+ build", "Cairnway", "goal bounding",
               "Topping+", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "bounded")) {
    if (std::ranges::find(maps, workload.name) == maps.end()) {
      continue;
    }
    std::vector<GridTiming> timings = race(arguments, workload, workload.trips, peers);
    const double fastest = std::min(timings[1].mean_us, timings[2].mean_us);
    table.add(workload.family + "/" + workload.name,
              {timings[0].prepare_s, timings[1].prepare_s, timings[2].prepare_s, timings[0].mean_us,
               timings[1].mean_us, timings[2].mean_us, fastest / timings[0].mean_us},
              workload.family);
    timings.push_back(time_prepared(workload.rows, workload.trips, {.method = Method::automatic}));
    const auto is_measured = [](const GridTiming& timing) { return timing.mean_us < wall; };
    if (workload.rows.size() > 400 && std::ranges::all_of(timings, is_measured)) {
      for (std::size_t method = 0; method < charted.size(); ++method) {
        charted[method].timings.push_back(timings[method]);
      }
    }
  }
  if (!charted.front().timings.empty()) {
    write_index_chart(charted, "indexes.svg");
  }
}

void time_terrain_indexes(const Arguments& arguments) {
  Table table("indexed on terrain: seconds to build, megabytes, microseconds a query",
              {"map", "build, s", "MB", "`indexed`", "no index", "ratio"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "weighted")) {
    if (workload.family != "wc3") {
      continue;
    }
    const testing::Rows rows = with_terrain(workload);
    const std::vector<Trip> trips = sample(workload.trips, 400);
    const GridTiming plain = time_prepared(rows, trips, {.method = Method::automatic});
    const GridTiming ours = time_prepared(rows, trips, {.method = Method::indexed});
    require_same_costs("astar", plain.cost_sum, ours.cost_sum);
    table.add(workload.name, {ours.prepare_s, ours.index_bytes / megabyte, ours.mean_us,
                              plain.mean_us, plain.mean_us / ours.mean_us});
  }
}

}  // namespace cairnway::bench
