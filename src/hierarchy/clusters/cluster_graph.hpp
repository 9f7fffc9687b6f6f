#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/job.hpp"
#include "hierarchy/clusters/cluster_search.hpp"

namespace cairnway {

/// A gate as one of its two clusters sees it.
struct Gate {
  std::uint8_t side;
  /// How many gates come before it on its border.
  std::uint8_t rank;
  /// From the cluster's north-west corner.
  std::uint8_t x;
  std::uint8_t y;

  Cell site_in(CellBox cluster) const { return {cluster.low.x + x, cluster.low.y + y}; }
};

/// The best paths within one cluster from each of its gates to each other that it can reach. Gates
/// are numbered side by side, and along each side.
struct Cluster {
  /// Where the crossings from each gate begin, and where the last one's end.
  std::vector<std::uint32_t> first_crossing;
  std::vector<Gate> exits;
  /// In the units of `ClusterGraph::weight_of`.
  std::vector<float> weights;
  /// Where each crossing's path begins in `runs`, and where the last one's ends.
  std::vector<std::uint32_t> first_run;
  std::vector<Run> runs;
  /// The grid's revision when it was built.
  std::uint64_t revision = 0;

  std::size_t bytes() const { return bytes_of(first_crossing, exits, weights, first_run, runs); }
};

/// The abstract graph of hierarchical path-finding (Botea, Mueller and Schaeffer, 2004), for a grid
/// without links.
class ClusterGraph {
 public:
  /// No path within a cluster weighs more, so that no sum of weights overflows.
  static constexpr float heaviest = 1e25F;

  /// Fails only with `Status::cancelled`.
  static Result<ClusterGraph> build(const CompiledGrid& grid, const Job& job);

  /// Rebuilds the clusters that the grid's edits have touched. If that is cancelled, it stays out
  /// of date, and a later call finishes the work.
  Result<> catch_up(const CompiledGrid& grid, const Job& job);

  std::uint64_t revision() const { return revision_; }
  /// How many clusters the last `build` or `catch_up` that had work to do searched.
  std::size_t last_rebuilt() const { return last_rebuilt_; }
  const ClusterLayout& layout() const { return layout_; }
  const Cluster& cluster(std::uint32_t number) const { return clusters_[number]; }

  /// The gates of all borders are numbered as nodes, border by border.
  std::uint32_t first_node(std::uint32_t border) const { return first_node_[border]; }
  std::uint32_t node_count() const { return first_node_.back(); }
  std::uint32_t gate_count(std::uint32_t border) const {
    return first_node_[border + 1] - first_node_[border];
  }

  /// Calls `visit` with each gate of a cluster, in order.
  template <class Visit>
  void for_each_gate(std::uint32_t cluster, Visit&& visit) const {
    const std::array<std::uint32_t, 4> borders = layout_.borders_of(cluster);
    for (std::uint8_t side = 0; side < 4; ++side) {
      const std::uint8_t line = side == east || side == south ? ClusterLayout::stride : 0;
      std::uint8_t rank = 0;
      for (std::uint64_t rest = gates_[borders[side]]; rest != 0; rest &= rest - 1) {
        const auto along = static_cast<std::uint8_t>(std::countr_zero(rest));
        visit(side % 2 == 0 ? Gate{side, rank++, line, along} : Gate{side, rank++, along, line});
      }
    }
  }

  /// What one unit of the grid's costs weighs. Weights keep their meaning when that unit changes.
  double weight_of_unit(const CompiledGrid& grid) const {
    return 1 / (grid.costs().unit() * reference_cost_);
  }

  std::size_t bytes() const { return bytes_of(gates_, first_node_, clusters_) + cluster_bytes_; }
  void save(ByteWriter& writer) const;
  static Result<ClusterGraph> load(ByteReader& reader, const CompiledGrid& grid);

 private:
  /// One worker's memory for building clusters.
  struct Builder {
    ClusterSearch search;
    Cluster cluster;
  };

  explicit ClusterGraph(const CompiledGrid& grid);

  void note_changes(const CompiledGrid& grid);
  void note_all_stale();
  Result<> rebuild_stale(const CompiledGrid& grid, const Job& job);
  void build_cluster(const CompiledGrid& grid, std::uint32_t number, Builder& builder);
  void number_nodes();
  bool gates_are_on_borders() const;
  bool is_sound(std::uint32_t number) const;

  ClusterLayout layout_;
  std::uint64_t revision_ = 0;
  /// The cost that weighs 1.
  double reference_cost_ = 1;
  /// By border, as `choose_gates` gives them.
  std::vector<std::uint64_t> gates_;
  std::vector<std::uint32_t> first_node_;
  std::vector<Cluster> clusters_;
  std::size_t cluster_bytes_ = 0;

  /// Work still to do, perhaps listed more than once.
  std::vector<std::uint32_t> stale_borders_;
  std::vector<std::uint32_t> stale_clusters_;
  std::size_t last_rebuilt_ = 0;
  std::vector<std::unique_ptr<Builder>> builders_;
};

}  // namespace cairnway
