#include <algorithm>

#include "graph/search/distances.hpp"

namespace cairnway::graphs {
namespace {

/// Reads a tree of shortest paths off the arcs whose weights account for the whole difference
/// between the costs of their ends.
template <class Weight, class Number>
class TightArcs {
 public:
  TightArcs(const Adjacency& adjacency, const Number* costs, bool rounded)
      : arcs_(adjacency), costs_(costs), slack_(rounded ? arcs_.node_count * 0x1p-52 : 0) {}

  /// Takes for each node its last tight arc from a cheaper node, in one pass through memory.
  /// False if that leaves out a node, as weights that are not positive can.
  bool link_to_cheaper(Nodes starts, NodeId* parents) const {
    std::fill_n(parents, arcs_.node_count, no_node);

    for (NodeId node = 0; node < arcs_.node_count; ++node) {
      const Number cost = costs_[node];
      const ArcId end = is_finite(cost) ? arcs_.first[node + 1] : 0;
      for (ArcId arc = arcs_.first[node]; arc < end; ++arc) {
        const NodeId head = arcs_.heads[arc];
        const NodeId tight = is_tight(cost, arc) ? 1 : 0;
        const NodeId rises = cost < costs_[head] ? 1 : 0;
        // Arithmetic, since a branch on this would be mispredicted half the time.
        parents[head] += (tight & rises) * (node - parents[head]);
      }
    }
    for (const NodeId start : starts) {
      parents[start] = costs_[start] == Number{0} ? start : parents[start];
    }
    bool complete = true;
    for (NodeId node = 0; node < arcs_.node_count; ++node) {
      complete &= parents[node] != no_node || !is_finite(costs_[node]);
    }
    return complete;
  }

  /// Searches the tight arcs breadth first, which cannot loop.
  void link_outwards(Nodes starts, NodeId* parents, LargeVector<NodeId>& queue) const {
    std::fill_n(parents, arcs_.node_count, no_node);
    queue.clear();
    for (const NodeId start : starts) {
      if (costs_[start] == Number{0}) {
        parents[start] = start;
        queue.push_back(start);
      }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const NodeId node = queue[next];
      for (ArcId arc = arcs_.first[node]; arc < arcs_.first[node + 1]; ++arc) {
        const NodeId head = arcs_.heads[arc];
        if (parents[head] == no_node && is_tight(costs_[node], arc)) {
          parents[head] = node;
          queue.push_back(head);
        }
      }
    }
  }

 private:
  static bool is_finite(Number cost) {
    return cost != no_route<Number> && cost != unbounded<Number>;
  }

  bool is_tight(Number tail_cost, ArcId arc) const {
    const Number head_cost = costs_[arcs_.heads[arc]];
    if (!is_finite(head_cost)) {
      return false;
    }
    if constexpr (std::is_same_v<Number, double>) {
      return tail_cost + arcs_.weights[arc] <= head_cost + slack_ * head_cost;
    } else {
      return SumOf<Number>{tail_cost} + arcs_.weights[arc] == head_cost;
    }
  }

  Arcs<Weight> arcs_;
  const Number* costs_;
  double slack_;
};

}  // namespace

void find_parents(const Network& network, Nodes starts, const CostArray& costs, bool rounded,
                  Workspace& workspace, LargeVector<NodeId>& parents) {
  parents.resize(network.node_count());
  const auto link = [&]<class Weight, class Number>(const LargeVector<Weight>&,
                                                    const LargeVector<Number>& entries) {
    if constexpr (std::is_same_v<Weight, double> == std::is_same_v<Number, double>) {
      const TightArcs<Weight, Number> tight(network.forward(), entries.data(), rounded);
      if (!tight.link_to_cheaper(starts, parents.data())) {
        tight.link_outwards(starts, parents.data(), workspace.nodes);
      }
    }
  };
  std::visit(link, network.forward().weights, costs.storage());
  for (const NodeId start : starts) {
    parents[start] = parents[start] == start ? no_node : parents[start];
  }
}

}  // namespace cairnway::graphs
