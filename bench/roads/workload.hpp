#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/arc_network.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {

/// The rows and the columns of the many-to-many table.
inline constexpr std::size_t table_side = 1000;

/// A directed network with whole weights, and what is asked of it.
struct RoadWorkload {
  RoadWorkload(std::string title, testing::ArcNetwork arcs);

  std::string name;
  testing::ArcNetwork network;
  /// Each weight slowed by up to a half, differently in each direction.
  std::vector<std::int64_t> traffic;
  /// Random pairs. The table runs from the first starts to the first goals.
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> goals;
  /// Arcs to close one by one, and then to open again.
  std::vector<std::uint32_t> closures;
};

/// The wanted road networks of the data folder, and a generated one.
std::vector<RoadWorkload> load_road_workloads(const Arguments& arguments);

struct RoadTiming {
  double build_s = 0;
  double cost_us = 0;
  double path_us = 0;
  double table_ms = 0;
  double traffic_ms = 0;
  /// One closure or reopening.
  double closure_us = 0;
  double bytes = 0;
  /// The sums of the finite costs show that two programs did the same work.
  double cost_sum = 0;
  double table_sum = 0;
  /// Traffic that is given edge by edge. The peer has one way only, and does not print this.
  double listed_traffic_ms = 0;
};

/// Runs `routingkit FILE` from the peers' folder. FILE has eight lines, each a count and so many
/// numbers: an order of the nodes for a customizable hierarchy, the tails, heads, weights and
/// traffic of the arcs, the starts, the goals and the closures. The program prints the fields of a
/// `RoadTiming` in order, taking for each query the best of the hierarchies that it offers.
std::optional<RoadTiming> time_routingkit(const Arguments& arguments, const RoadWorkload& workload);

/// Times the opening of `.cairn` files beside reading and checksumming them.
void time_opening(const Arguments& arguments);

}  // namespace cairnway::bench
