#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "cairnway/core/job.hpp"
#include "cairnway/graph/adjacency.hpp"
#include "cairnway/search/heap.hpp"

namespace cairnway::graphs {

/// A graph with its dead ends, chains and small junctions peeled off, which on roads leaves a small
/// core. Costs to all nodes then take a search of the core and one pass, without a queue, over the
/// rest, as in PHAST (Delling, Goldberg, Nowatzyk and Werneck, 2011).
///
/// Costs are kept by place: the peeled nodes in the order of their peeling, and then the core.
/// They have 32 bits, and one that does not fit becomes `no_route`.
class Skeleton {
 public:
  /// The most neighbours that a node may have when it is peeled.
  static constexpr std::size_t width = 4;

  /// For 32-bit weights that are not negative. Null if too little can be peeled or if the job is
  /// cancelled.
  static std::unique_ptr<Skeleton> of(const Adjacency& adjacency, const Job& job);

  /// What is left, with a shortcut for each way through the peeled nodes.
  const Adjacency& core() const { return core_; }
  double core_weight_bound() const { return core_weight_bound_; }
  /// The place of the core's first node.
  NodeId core_place() const { return static_cast<NodeId>(ways_in_.size()); }

  /// Lowers `costs`, which are all `no_route`, along the ways from `starts` to the core. Replaces
  /// `entrances` by the nodes of the core that those reach.
  void climb(std::span<const NodeId> starts, std::int32_t* costs, Heap<NodeId>& waiting,
             LargeVector<NodeId>& entrances) const;
  /// Completes `costs` once the core's are final, and writes them in the order of the nodes.
  void descend(std::int32_t* costs, std::int32_t* by_node) const;

  std::size_t bytes() const;

 private:
  class Peeler;

  /// The arcs between a peeled node and the neighbours that outlast it. Spare ones are `no_route`.
  struct Ways {
    std::array<NodeId, width> neighbours;
    std::array<std::uint32_t, width> weights;
  };

  LargeVector<NodeId> places_;
  LargeVector<Ways> ways_in_;
  /// For the same neighbours.
  LargeVector<std::array<std::uint32_t, width>> weights_out_;
  Adjacency core_;
  double core_weight_bound_ = 0;
};

}  // namespace cairnway::graphs
