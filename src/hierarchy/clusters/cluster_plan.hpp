#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grid/search/step_search.hpp"
#include "hierarchy/clusters/cluster_graph.hpp"

namespace cairnway {

/// A path as the clusters that it crosses. Its steps are spelt out one piece at a time.
struct ClusterPlan {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Piece {
    /// In lattice coordinates.
    Cell end;
    /// `none` for a path so short that it was found without the clusters.
    std::uint32_t cluster = none;
    /// `none` for the first and the last piece, whose steps the plan holds itself.
    std::uint32_t crossing = none;
  };

  std::vector<Piece> pieces;
  std::vector<Run> first_runs;
  std::vector<Run> last_runs;
  /// The grid's revision when it was made.
  std::uint64_t revision = 0;

  /// Whether no edit has touched the pieces from `first` on. `graph` must be up to date.
  bool holds_from(std::size_t first, const ClusterGraph& graph) const;
  /// Adds the turns of a piece that holds to a route that ends where the piece begins. False if a
  /// forged file leads it astray.
  bool extend(std::size_t piece, const ClusterGraph& graph, Route& route) const;
};

/// One thread's memory for making plans.
class ClusterPlanner {
 public:
  /// Plans between two open sites. `steps` and `memory` serve for ends that are close together.
  /// The status is `ok` or `unreachable`.
  Status plan(const CompiledGrid& grid, const ClusterGraph& graph, Site start, Site goal,
              StepSearch& steps, SearchMemory& memory, ClusterPlan& plan, std::uint64_t& expanded);

  std::size_t bytes() const {
    return sizeof(*this) + bytes_held(nodes_, start_gates_, goal_gates_) + queue_.bytes() +
           nearby_.bytes();
  }

 private:
  class Space;

  /// How the search reached a gate.
  struct Node {
    float weight;
    /// Says whether this search has reached it, and whether it has expanded it.
    std::uint32_t stamp;
    /// A node, or `ClusterPlan::none` for the start.
    std::uint32_t parent;
    std::uint32_t cluster;
    /// A crossing of that cluster or, from the start, the gate's number in it.
    std::uint32_t crossing;
  };

  void begin(const ClusterGraph& graph);

  ClusterSearch from_start_;
  ClusterSearch to_goal_;
  std::vector<Node> nodes_;
  std::uint32_t stamp_ = 0;
  BucketQueue<std::uint32_t> queue_;
  /// The sites of the gates of the start's cluster, and of the goal's.
  std::vector<Cell> start_gates_;
  std::vector<Cell> goal_gates_;
  Route nearby_;
};

}  // namespace cairnway
