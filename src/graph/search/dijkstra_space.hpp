#pragma once

#include "graph/network.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway::graphs {

/// The rules of Dijkstra's search with no goal. Other rules hide the members that they change.
template <class Number>
struct PlainRules {
  /// What to do with a node whose cost is final.
  Visit visit(NodeId /*node*/, Number /*cost*/) { return Visit::expand; }
  bool allows(NodeId /*tail*/, NodeId /*head*/) const { return true; }
  /// A lower bound on the cost that remains.
  Number estimate(NodeId /*node*/) const { return 0; }
  void improved(NodeId /*node*/, NodeId /*parent*/) {}
};

/// Dijkstra's search (1959) and A* (Hart, Nilsson and Raphael, 1968) on compressed rows, as a
/// space for `run_best_first`.
template <class Weight, class Number, class Rules>
struct DijkstraSpace {
  using Queue = Heap<Keyed<Number>>;

  Arcs<Weight> arcs;
  Number* costs;
  Rules& rules;
  /// Only routes whose cost and estimate add up to less are followed.
  Number beyond = no_route<Number>;

  void offer(NodeId node, NodeId parent, Number cost, Queue& queue) {
    if (!(cost < costs[node]) || !rules.allows(parent, node)) {
      return;
    }
    if (const Number key = cost + rules.estimate(node); key < beyond) {
      costs[node] = cost;
      rules.improved(node, parent);
      queue.push({key, cost, node});
    }
  }

  void start(Nodes starts, Queue& queue) {
    queue.clear();
    for (const NodeId node : starts) {
      offer(node, no_node, 0, queue);
    }
  }

  Visit visit(const Keyed<Number>& entry) {
    return costs[entry.node] < entry.cost ? Visit::skip : rules.visit(entry.node, entry.cost);
  }

  void expand(const Keyed<Number>& entry, Queue& queue) {
    for (ArcId arc = arcs.first[entry.node]; arc < arcs.first[entry.node + 1]; ++arc) {
      offer(arcs.heads[arc], entry.node, entry.cost + arcs.weights[arc], queue);
    }
  }
};

/// Rules that keep a workspace's labels and parents.
template <class Number>
struct TreeRules : PlainRules<Number> {
  TreeRules(Workspace& workspace, NodeId node_count) : labels(workspace.side<Number>().labels) {
    labels.reset(node_count);
    workspace.parents.resize(node_count);
    parents = workspace.parents.data();
  }

  void improved(NodeId node, NodeId parent) {
    labels.touch(node);
    parents[node] = parent;
  }

  Labels<Number>& labels;
  NodeId* parents;
};

}  // namespace cairnway::graphs
