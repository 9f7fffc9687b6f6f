// The graph index through GraphMap, on one thread, beside RoutingKit.

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <utility>

#include "cairnway/core/stopwatch.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/load_map.hpp"
#include "roads/workload.hpp"
#include "support/table.hpp"

namespace cairnway::bench {
namespace {

constexpr int passes = 3;
constexpr double missing = std::numeric_limits<double>::infinity();

template <class Value>
Value checked(Result<Value> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
  }
  return *std::move(result);
}

GraphMap map_of(const testing::ArcNetwork& network) {
  EdgeList edges;
  for (std::size_t arc = 0; arc < network.tails.size(); ++arc) {
    edges.add(network.tails[arc], network.heads[arc], network.weights[arc]);
  }
  return GraphMap(checked(Graph::build(edges, {.node_count = network.node_count})));
}

void time_queries(const GraphMap& map, const RoadWorkload& work, RoadTiming& timing) {
  const double to_microseconds = 1e6 / static_cast<double>(work.starts.size());
  timing.cost_us = to_microseconds * best_seconds(passes, [&] {
                     timing.cost_sum = 0;
                     for (std::size_t trip = 0; trip < work.starts.size(); ++trip) {
                       const GraphCost cost =
                           checked(map.cost(work.starts[trip], work.goals[trip]));
                       timing.cost_sum += cost.is_finite() ? cost.value() : 0;
                     }
                   });
  timing.path_us = to_microseconds * best_seconds(passes, [&] {
                     for (std::size_t trip = 0; trip < work.starts.size(); ++trip) {
                       map.find_path(work.starts[trip], work.goals[trip]);
                     }
                   });
  GraphMatrix table;
  timing.table_ms = 1e3 * best_seconds(passes, [&] {
                      table = map.matrix(std::span(work.starts).first(table_side),
                                         std::span(work.goals).first(table_side));
                    });
  timing.table_sum = table.costs.summary().sum().value();
}

void time_new_weights(GraphMap& map, const RoadWorkload& work, RoadTiming& timing) {
  const testing::ArcNetwork& network = work.network;
  const double edits = 2 * static_cast<double>(work.closures.size());
  timing.closure_us = 1e6 / edits * best_seconds(passes, [&] {
                        for (const bool open : {false, true}) {
                          for (const std::uint32_t arc : work.closures) {
                            const GraphCost weight =
                                open ? GraphCost(network.weights[arc]) : GraphCost();
                            checked(map.edit({{network.tails[arc], network.heads[arc], weight}}));
                          }
                        }
                      });
  const WeightArray traffic = LargeVector<std::int32_t>(work.traffic.begin(), work.traffic.end());
  timing.traffic_ms = 1e3 * best_seconds(5, [&] { checked(map.set_weights(traffic)); });
  std::vector<Edge> listed;
  listed.reserve(network.tails.size());
  for (std::size_t arc = 0; arc < network.tails.size(); ++arc) {
    listed.push_back({network.tails[arc], network.heads[arc], work.traffic[arc]});
  }
  timing.listed_traffic_ms = 1e3 * best_seconds(5, [&] { checked(map.edit(listed)); });
}

RoadTiming time_cairnway(const RoadWorkload& work) {
  GraphMap map = map_of(work.network);
  RoadTiming timing;
  const Stopwatch watch;
  timing.bytes = static_cast<double>(checked(map.prepare()));
  timing.build_s = watch.seconds();
  time_queries(map, work, timing);
  time_new_weights(map, work, timing);
  return timing;
}

/// One measure, and the factor that gives it the unit in its name.
struct Measure {
  std::string_view name;
  double RoadTiming::* field;
  double scale = 1;
};

constexpr std::array measures = {
    Measure{"cost, us", &RoadTiming::cost_us},
    Measure{"path with its edges, us", &RoadTiming::path_us},
    Measure{"1,000 x 1,000 table, ms", &RoadTiming::table_ms},
    Measure{"building, beside its contraction, ms", &RoadTiming::build_s, 1e3},
    Measure{"new weights, beside its customisation, ms", &RoadTiming::traffic_ms},
    Measure{"the same as a list of edits, ms", &RoadTiming::listed_traffic_ms},
    Measure{"closing one road, beside its partial customisation, us", &RoadTiming::closure_us},
    Measure{"memory, beside its contracted hierarchy, MB", &RoadTiming::bytes, 1e-6}};

/// Returns the count of nodes and the ratio of each measure. `in_detail` prints the figures too.
std::vector<double> compare(const Arguments& arguments, const RoadWorkload& work, bool in_detail) {
  const RoadTiming ours = time_cairnway(work);
  const std::optional<RoadTiming> peer = time_routingkit(arguments, work);
  if (peer && (peer->cost_sum != ours.cost_sum || peer->table_sum != ours.table_sum)) {
    std::fprintf(stderr, "RoutingKit and Cairnway found different costs on %s\n",
                 work.name.c_str());
    std::exit(1);
  }
  Table table("One network in detail", {work.name, "Cairnway", "RoutingKit", "ratio"});
  std::vector<double> ratios{static_cast<double>(work.network.node_count)};
  for (const auto [name, field, scale] : measures) {
    const double theirs = peer ? (*peer).*field : missing;
    ratios.push_back(theirs / ours.*field);
    if (in_detail || !peer) {
      table.add(name, {ours.*field * scale, theirs * scale, ratios.back()});
    }
  }
  return ratios;
}

void compare_all(const Arguments& arguments) {
  Table table("Other networks", {"ratios", "nodes", "cost", "path", "table", "building",
                                 "new weights", "as edits", "one road", "memory"});
  bool is_first = true;
  for (const RoadWorkload& workload : load_road_workloads(arguments)) {
    const std::vector<double> ratios = compare(arguments, workload, is_first);
    if (!std::exchange(is_first, false) && std::isfinite(ratios.back())) {
      table.add(workload.name, ratios);
    }
  }
}

void time_social_graph(const Arguments& arguments) {
  const auto file = load_map(arguments.data / "graphs/snap/soc-Slashdot0902.txt.gz");
  if (!file) {
    return;
  }
  GraphMap& map = file->graph();
  Random random(3);
  LargeVector<std::int32_t> weights(map.graph().edge_count());
  for (std::int32_t& weight : weights) {
    weight = 1 + random.below(255);
  }
  checked(map.set_weights(weights));
  const Stopwatch watch;
  const auto bytes = static_cast<double>(checked(map.prepare()));
  const double build_s = watch.seconds();
  constexpr int trips = 1000;
  const double query_s = best_seconds(passes, [&] {
    for (int trip = 0; trip < trips; ++trip) {
      const NodeId start = random.below(map.graph().node_count());
      map.find_path(start, random.below(map.graph().node_count()), {.method = Method::indexed});
    }
  });
  Table("A social graph", {"graph", "building, ms", "memory, MB", "path, us"})
      .add("Slashdot", {build_s * 1e3, bytes * 1e-6, query_s * 1e6 / trips});
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway::bench;
  const Arguments arguments = parse_arguments(count, words);
  compare_all(arguments);
  if (arguments.wants("social")) {
    time_social_graph(arguments);
  }
  time_opening(arguments);
}
