#include "roads/workload.hpp"

#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/hierarchy/contraction_hierarchy.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"

namespace cairnway::bench {
namespace {

constexpr std::size_t query_count = 5000;
constexpr std::size_t closure_count = 50;

/// The peer takes whole weights only, so fractions are counted in thousandths.
testing::ArcNetwork arcs_of(const Graph& graph) {
  const double scale = graph.adjacency().has_whole_weights() ? 1 : 1000;
  testing::ArcNetwork network{.node_count = graph.node_count()};
  for (const Edge& edge : graph.edges()) {
    network.add(edge.from, edge.to, std::llround(edge.weight.value() * scale));
  }
  return network;
}

template <class Numbers>
void write_line(std::ostream& file, const Numbers& numbers) {
  file << numbers.size();
  for (const auto number : numbers) {
    file << ' ' << number;
  }
  file << '\n';
}

}  // namespace

RoadWorkload::RoadWorkload(std::string title, testing::ArcNetwork arcs)
    : name(std::move(title)), network(std::move(arcs)) {
  Random random(1);
  for (const std::int64_t weight : network.weights) {
    traffic.push_back(weight + random.below(weight / 2 + 1));
  }
  while (starts.size() < query_count) {
    starts.push_back(random.below(network.node_count));
    goals.push_back(random.below(network.node_count));
  }
  while (closures.size() < closure_count) {
    closures.push_back(static_cast<std::uint32_t>(random.below(network.weights.size())));
  }
}

std::vector<RoadWorkload> load_road_workloads(const Arguments& arguments) {
  std::vector<RoadWorkload> workloads;
  using Named = std::pair<const char*, std::string_view>;
  for (const auto& [name, file] :
       {Named{"New York", "dimacs/USA-road-d.NY.gr.gz"}, Named{"Rome", "dimacs/rome99.gr"},
        Named{"Ballard", "osm/graph_ballard.gr"}, Named{"Chicago", "tntp/ChicagoRegional_net.tntp"},
        Named{"Sydney", "tntp/Sydney_net.tntp"}, Named{"Bremen", "osm/bremen_time.gr"}}) {
    if (arguments.data.empty() || !arguments.wants("roads/" + std::string(file))) {
      continue;
    }
    ReadOptions options;
    options.network.weight = file.ends_with(".tntp") ? "free_flow_time" : "";
    if (const auto map = load_map(arguments.data / "graphs" / file, options)) {
      workloads.emplace_back(name, arcs_of(map->graph().graph()));
    } else {
      std::fprintf(stderr, "%s\n", map.error().message.c_str());
    }
  }
  if (arguments.wants("roads/town")) {
    Random random(2);
    workloads.emplace_back("generated town", testing::ArcNetwork::town(random, 100, 100'000));
  }
  return workloads;
}

std::optional<RoadTiming> time_routingkit(const Arguments& arguments,
                                          const RoadWorkload& workload) {
  if (arguments.peers.empty()) {
    return std::nullopt;
  }
  // Its own order needs coordinates, so it gets ours.
  const testing::ArcNetwork& network = workload.network;
  const ArcList arcs{network.node_count, network.tails, network.heads};
  const auto ours = ContractionHierarchy<std::int64_t>::build(arcs, network.weights,
                                                              HierarchyBudget::for_graph(arcs));
  const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     ("cairnway-roads-" + std::to_string(std::random_device()()));
  {
    std::ofstream file(path);
    write_line(file, ours->order());
    write_line(file, network.tails);
    write_line(file, network.heads);
    write_line(file, network.weights);
    write_line(file, workload.traffic);
    write_line(file, workload.starts);
    write_line(file, workload.goals);
    write_line(file, workload.closures);
  }
  std::istringstream output(run_peer(arguments, "routingkit", {path.string()}).value_or(""));
  std::filesystem::remove(path);
  RoadTiming timing;
  output >> timing.build_s >> timing.cost_us >> timing.path_us >> timing.table_ms >>
      timing.traffic_ms >> timing.closure_us >> timing.bytes >> timing.cost_sum >> timing.table_sum;
  timing.listed_traffic_ms = timing.traffic_ms;
  return output ? std::optional(timing) : std::nullopt;
}

}  // namespace cairnway::bench
