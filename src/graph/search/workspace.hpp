#pragma once

#include <atomic>
#include <tuple>
#include <vector>

#include "cairnway/core/status.hpp"
#include "cairnway/search/best_first.hpp"
#include "cairnway/search/heap.hpp"
#include "graph/search/batch_search.hpp"

namespace cairnway::graphs {

/// A cost for each node, reset in time proportional to the nodes that the last search touched.
template <class Number>
class Labels {
 public:
  /// Makes the first `node_count` costs `no_route`.
  Number* reset(NodeId node_count) {
    if (touched_.size() > crowded()) {
      std::fill(costs_.begin(), costs_.end(), no_route<Number>);
    } else {
      for (const NodeId node : touched_) {
        costs_[node] = no_route<Number>;
      }
    }
    touched_.clear();
    if (costs_.size() < node_count) {
      costs_.assign(node_count, no_route<Number>);
    }
    return costs_.data();
  }

  /// Notes that a node's cost has changed.
  void touch(NodeId node) {
    if (touched_.size() <= crowded()) {
      touched_.push_back(node);
    }
  }

  void touch(Nodes nodes) {
    if (touched_.size() <= crowded()) {
      touched_.insert(touched_.end(), nodes.begin(), nodes.end());
    }
  }

  Number* costs() { return costs_.data(); }

 private:
  /// Beyond this many nodes it is quicker to fill the whole array, so the list stops growing.
  std::size_t crowded() const { return costs_.size() / 16; }

  LargeVector<Number> costs_;
  std::vector<NodeId> touched_;
};

/// An entry of the heap of Dijkstra's search.
template <class Number>
struct Reached {
  Number cost;
  NodeId node;

  friend bool operator<(const Reached& a, const Reached& b) { return a.cost < b.cost; }
};

/// An entry of the heap of A*. Among equal keys the one that has come furthest is first.
template <class Number>
struct Keyed {
  Number key;
  Number cost;
  NodeId node;

  friend bool operator<(const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : b.cost < a.cost;
  }
};

/// A node of a route that is being retraced, its cost, and the next of its arcs to try.
template <class Number>
struct TrailStep {
  Number cost;
  NodeId node;
  ArcId next_arc;
};

/// The memory of one direction of a search with costs of one type.
template <class Number>
struct Side {
  Labels<Number> labels;
  BatchMemory<Number> batches;
  Heap<Reached<Number>> heap;
  Heap<Keyed<Number>> keyed_heap;
  std::vector<TrailStep<Number>> trail;
};

/// One thread's memory for searches on any network. What a search does not use stays empty.
struct Workspace {
  template <class Number>
  Side<Number>& side(std::size_t direction = 0) {
    return std::get<std::array<Side<Number>, 2>>(sides)[direction];
  }

  std::tuple<std::array<Side<std::int32_t>, 2>, std::array<Side<std::int64_t>, 2>,
             std::array<Side<Int128>, 2>, std::array<Side<double>, 2>>
      sides;
  /// The node before each that a search has reached. Other entries are left over from earlier ones.
  LargeVector<NodeId> parents;
  /// A queue or a stack.
  LargeVector<NodeId> nodes;
  /// For searches of a `Skeleton`: costs by place, and the places that are still to be climbed
  /// from.
  LargeVector<std::int32_t> place_costs;
  Heap<NodeId> places;
  /// How many more searches for some goals are presumed to cover the graph, as the last one did.
  std::uint32_t wide_credit = 0;
};

/// What a search for one path is asked.
struct PathQuery {
  Nodes starts;
  Nodes goals;
  /// Dearer paths need not be found.
  GraphCost max_cost;
  std::uint64_t budget = unlimited;
  /// Null, or where to list the nodes that are expanded.
  std::vector<NodeId>* trace = nullptr;
  /// As in a `Job`.
  const std::atomic<bool>* cancel = nullptr;

  bool cancelled() const { return cancel != nullptr && cancel->load(std::memory_order_relaxed); }

  void note_expanded(NodeId node) const {
    if (trace != nullptr) {
      trace->push_back(node);
    }
  }
};

/// Where a search for one path leaves its answer.
struct PathOutput {
  std::vector<NodeId>& nodes;
  std::uint64_t& expanded;
};

/// An array that is zero at the goals alone, kept in the workspace's backward 32-bit labels.
const std::int32_t* mark_goals(Nodes goals, NodeId node_count, Workspace& workspace);

/// Replaces `nodes` by the chain of parents that ends at `goal`.
void follow_parents(const NodeId* parents, NodeId goal, std::vector<NodeId>& nodes);

}  // namespace cairnway::graphs
