#include "hierarchy/clusters/cluster_graph.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "hierarchy/clusters/gates.hpp"

namespace cairnway {
namespace {

void drop_repeats(std::vector<std::uint32_t>& numbers) {
  std::sort(numbers.begin(), numbers.end());
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

}  // namespace

ClusterGraph::ClusterGraph(const CompiledGrid& grid)
    : layout_(grid.lattice()),
      revision_(grid.revision()),
      gates_(layout_.border_count(), 0),
      clusters_(layout_.cluster_count()) {}

Result<ClusterGraph> ClusterGraph::build(const CompiledGrid& grid, const Job& job) {
  ClusterGraph graph(grid);
  if (grid.costs().cheapest_multiplier() < wall) {
    graph.reference_cost_ = grid.costs().cheapest_multiplier();
  }
  graph.note_all_stale();
  CAIRNWAY_TRY(graph.rebuild_stale(grid, job));
  return graph;
}

Result<> ClusterGraph::catch_up(const CompiledGrid& grid, const Job& job) {
  if (revision_ == grid.revision()) {
    return {};
  }
  note_changes(grid);
  return rebuild_stale(grid, job);
}

void ClusterGraph::note_all_stale() {
  stale_borders_.resize(layout_.border_count());
  stale_clusters_.resize(layout_.cluster_count());
  std::iota(stale_borders_.begin(), stale_borders_.end(), 0);
  std::iota(stale_clusters_.begin(), stale_clusters_.end(), 0);
}

void ClusterGraph::note_changes(const CompiledGrid& grid) {
  const auto changes = grid.grid().changes_since(revision_);
  if (!changes) {
    note_all_stale();
    return;
  }
  for (const Site site : *changes) {
    CellBox positions;
    grid.for_each_position_over(
        site, [&](Site position) { positions.include(grid.lattice().coordinates_of(position)); });
    layout_.for_each_cluster_in(positions, [&](std::uint32_t cluster) {
      stale_clusters_.push_back(cluster);
      for (const std::uint32_t border : layout_.borders_of(cluster)) {
        if (layout_.is_inner(border) &&
            layout_.line_of(border).overlaps(positions.grown(gate_depth))) {
          stale_borders_.push_back(border);
        }
      }
    });
  }
}

Result<> ClusterGraph::rebuild_stale(const CompiledGrid& grid, const Job& job) {
  drop_repeats(stale_borders_);
  for (const std::uint32_t border : stale_borders_) {
    const std::uint64_t gates = layout_.is_inner(border) ? choose_gates(grid, layout_, border) : 0;
    if (std::exchange(gates_[border], gates) != gates) {
      const auto beside = layout_.clusters_beside(border);
      stale_clusters_.insert(stale_clusters_.end(), beside.begin(), beside.end());
    }
  }
  if (!stale_borders_.empty()) {
    number_nodes();
  }
  stale_borders_.clear();

  drop_repeats(stale_clusters_);
  builders_.resize(job.worker_count());
  const auto stale_bytes = [&] {
    return std::transform_reduce(stale_clusters_.begin(), stale_clusters_.end(), std::size_t{0},
                                 std::plus(),
                                 [&](auto number) { return clusters_[number].bytes(); });
  };
  cluster_bytes_ -= stale_bytes();
  const auto build_one = [&](std::size_t task, unsigned worker) {
    if (!builders_[worker]) {
      builders_[worker] = std::make_unique<Builder>();
    }
    build_cluster(grid, stale_clusters_[task], *builders_[worker]);
  };
  const bool finished = job.for_each("searching clusters", stale_clusters_.size(), build_one);
  cluster_bytes_ += stale_bytes();
  if (!finished) {
    return Error{"searching clusters was cancelled", Status::cancelled};
  }
  last_rebuilt_ = stale_clusters_.size();
  stale_clusters_.clear();
  revision_ = grid.revision();
  return {};
}

void ClusterGraph::build_cluster(const CompiledGrid& grid, std::uint32_t number, Builder& builder) {
  const CellBox box = layout_.box_of(number);
  const double unit = weight_of_unit(grid);
  ClusterSearch& search = builder.search;
  Cluster& cluster = builder.cluster;
  cluster.first_crossing = {0};
  cluster.first_run = {0};
  cluster.exits.clear();
  cluster.weights.clear();
  cluster.runs.clear();
  cluster.revision = grid.revision();
  std::uint64_t expanded = 0;
  for_each_gate(number, [&](Gate entrance) {
    if (cluster.first_crossing.size() == 1) {
      search.enter(grid, box);
    }
    search.flood(entrance.site_in(box), false, expanded);
    for_each_gate(number, [&](Gate exit) {
      const Cell site = exit.site_in(box);
      if (search.has_reached(site) && (exit.side != entrance.side || exit.rank != entrance.rank)) {
        const double weight = static_cast<double>(search.cost(site)) * unit;
        cluster.exits.push_back(exit);
        cluster.weights.push_back(static_cast<float>(std::min<double>(weight, heaviest)));
        search.append_runs(site, cluster.runs);
        cluster.first_run.push_back(static_cast<std::uint32_t>(cluster.runs.size()));
      }
    });
    cluster.first_crossing.push_back(static_cast<std::uint32_t>(cluster.exits.size()));
  });
  // A copy takes no more memory than it needs.
  clusters_[number] = Cluster(cluster);
}

void ClusterGraph::number_nodes() {
  first_node_.resize(gates_.size() + 1);
  for (std::size_t border = 0; border < gates_.size(); ++border) {
    first_node_[border + 1] = first_node_[border] + std::popcount(gates_[border]);
  }
}

void ClusterGraph::save(ByteWriter& writer) const {
  writer.write(reference_cost_);
  writer.write_array(gates_);
  for (const Cluster& cluster : clusters_) {
    writer.write_array(cluster.first_crossing);
    writer.write_records<std::uint8_t>(cluster.exits);
    writer.write_array(cluster.weights);
    writer.write_array(cluster.first_run);
    writer.write_array(cluster.runs);
  }
}

bool ClusterGraph::gates_are_on_borders() const {
  for (std::uint32_t border = 0; border < gates_.size(); ++border) {
    const int length = layout_.is_inner(border) ? layout_.line_of(border).longer_side() + 1 : 0;
    if (static_cast<int>(std::bit_width(gates_[border])) > length) {
      return false;
    }
  }
  return true;
}

/// Runs are checked when they are followed, which is rare.
bool ClusterGraph::is_sound(std::uint32_t number) const {
  const Cluster& cluster = clusters_[number];
  std::array<std::uint32_t, 4> gate_counts = layout_.borders_of(number);
  for (std::uint32_t& border : gate_counts) {
    border = gate_count(border);
  }
  bool sound = true;
  for (const Gate exit : cluster.exits) {
    sound &= exit.side < 4 && exit.rank < gate_counts[exit.side % 4];
  }
  std::uint32_t highest_bits = 0;
  for (const float weight : cluster.weights) {
    // Negative numbers and NaNs have higher bits than any weight.
    highest_bits = std::max(highest_bits, std::bit_cast<std::uint32_t>(weight));
  }
  const std::size_t gates = std::accumulate(gate_counts.begin(), gate_counts.end(), 0U);
  return sound && highest_bits <= std::bit_cast<std::uint32_t>(heaviest) &&
         cluster.weights.size() == cluster.exits.size() &&
         are_offsets(cluster.first_crossing, gates, cluster.exits.size()) &&
         are_offsets(cluster.first_run, cluster.exits.size(), cluster.runs.size());
}

Result<ClusterGraph> ClusterGraph::load(ByteReader& reader, const CompiledGrid& grid) {
  ClusterGraph graph(grid);
  graph.reference_cost_ = reader.read<double>();
  reader.read_array(graph.gates_);
  reader.require(graph.reference_cost_ > 0 && graph.reference_cost_ < wall && !grid.has_links() &&
                     graph.gates_.size() == graph.layout_.border_count() &&
                     graph.gates_are_on_borders(),
                 "gates of clusters");
  CAIRNWAY_TRY(reader.status());
  graph.number_nodes();
  for (std::uint32_t number = 0; number < graph.clusters_.size() && reader.ok(); ++number) {
    Cluster& cluster = graph.clusters_[number];
    reader.read_array(cluster.first_crossing);
    reader.read_records<std::uint8_t>(cluster.exits);
    reader.read_array(cluster.weights);
    reader.read_array(cluster.first_run);
    reader.read_array(cluster.runs);
    reader.require(graph.is_sound(number), "cluster");
    graph.cluster_bytes_ += cluster.bytes();
  }
  CAIRNWAY_TRY(reader.status());
  return graph;
}

}  // namespace cairnway
