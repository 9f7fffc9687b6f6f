#include "cairnway/engine/grid_clusters.hpp"

#include <algorithm>

#include "engine/grid/grid_indexes.hpp"
#include "engine/grid/map_state.hpp"

namespace cairnway {
namespace {

ClusterSketch sketch_cluster(const ClusterGraph& graph, std::uint32_t number,
                             const Lattice& lattice) {
  const auto cell_at = [&](Cell site) { return lattice.cell_at(site); };
  const CellBox box = graph.layout().box_of(number);
  ClusterSketch sketch{{cell_at(box.low), cell_at({box.high.x, box.low.y}), cell_at(box.high),
                        cell_at({box.low.x, box.high.y})}};
  std::array<std::uint32_t, 4> first_on_side{};
  graph.for_each_gate(number, [&](Gate gate) {
    first_on_side[gate.side] = static_cast<std::uint32_t>(sketch.gates.size()) - gate.rank;
    sketch.gates.push_back(cell_at(gate.site_in(box)));
  });
  const Cluster& cluster = graph.cluster(number);
  for (std::uint32_t from = 0; from < sketch.gates.size(); ++from) {
    for (auto at = cluster.first_crossing[from]; at < cluster.first_crossing[from + 1]; ++at) {
      const std::uint32_t to = first_on_side[cluster.exits[at].side] + cluster.exits[at].rank;
      sketch.crossings.push_back({std::min(from, to), std::max(from, to)});
    }
  }
  std::ranges::sort(sketch.crossings);
  sketch.crossings.erase(std::unique(sketch.crossings.begin(), sketch.crossings.end()),
                         sketch.crossings.end());
  return sketch;
}

}  // namespace

Result<std::vector<ClusterSketch>> sketch_clusters(const GridMap& map, const Movement& movement,
                                                   const Job& job) {
  const auto rules = map.state().rules.get(map.grid(), movement);
  CAIRNWAY_TRY(rules);
  const auto graph = current_clusters(**rules, job);
  CAIRNWAY_TRY(graph);
  std::vector<ClusterSketch> sketches;
  sketches.reserve((*graph)->layout().cluster_count());
  for (std::uint32_t number = 0; number < (*graph)->layout().cluster_count(); ++number) {
    sketches.push_back(sketch_cluster(**graph, number, map.grid().lattice()));
  }
  return sketches;
}

}  // namespace cairnway
