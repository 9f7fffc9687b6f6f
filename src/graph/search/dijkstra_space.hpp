#pragma once

#include "graph/network.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway::graphs {

/// The rules of Dijkstra's search with no goal. Other rules hide the members that they change,
/// and those of A* add `estimate(node)`, a lower bound on the cost that remains.
template <class Number>
struct PlainRules {
  /// What to do with a node whose cost is final.
  Visit visit(NodeId /*node*/, Number /*cost*/) { return Visit::expand; }
  bool allows(NodeId /*tail*/, NodeId /*head*/) const { return true; }
  void improved(NodeId /*node*/, NodeId /*parent*/) {}
};

/// Dijkstra's search (1959) and A* (Hart, Nilsson and Raphael, 1968) on compressed rows, as a
/// space for `run_best_first`.
template <class Weight, class Number, class Rules>
struct DijkstraSpace {
  static constexpr bool is_guided = requires(Rules& own) { own.estimate(no_node); };
  using Entry = std::conditional_t<is_guided, Keyed<Number>, Reached<Number>>;

  Arcs<Weight> arcs;
  Number* costs;
  Rules& rules;
  /// Only routes whose cost and estimate add up to less are followed.
  Number beyond = no_route<Number>;

  template <class Queue>
  void offer(NodeId node, NodeId parent, Number cost, Queue& queue) {
    if (!(cost < costs[node]) || !rules.allows(parent, node)) {
      return;
    }
    Number key = cost;
    if constexpr (is_guided) {
      key = cost + rules.estimate(node);
    }
    if (key < beyond) {
      costs[node] = cost;
      rules.improved(node, parent);
      if constexpr (is_guided) {
        queue.push({key, cost, node});
      } else {
        queue.push({cost, node});
      }
    }
  }

  template <class Queue>
  void start(Nodes starts, Queue& queue) {
    queue.clear();
    for (const NodeId node : starts) {
      offer(node, no_node, 0, queue);
    }
  }

  Visit visit(Entry entry) {
    return costs[entry.node] < entry.cost ? Visit::skip : rules.visit(entry.node, entry.cost);
  }

  template <class Queue>
  void expand(Entry entry, Queue& queue) {
    const ArcId end = arcs.first[entry.node + 1];
    for (ArcId arc = arcs.first[entry.node]; arc < end; ++arc) {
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
