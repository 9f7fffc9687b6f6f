#include "graph/parts.hpp"

#include <numeric>

namespace cairnway::graphs {

Parts::Parts(const Graph& graph) : lowest_(graph.node_count()) {
  std::iota(lowest_.begin(), lowest_.end(), 0);
  // Union-find in which every node points to a lower one, with path halving.
  const auto root_of = [links = lowest_.data()](NodeId node) {
    while (links[node] != node) {
      links[node] = links[links[node]];
      node = links[node];
    }
    return node;
  };
  const Adjacency& arcs = graph.adjacency();
  for (NodeId row = 0; row < arcs.node_count(); ++row) {
    NodeId root = root_of(graph.node_of_row(row));
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      const NodeId other = root_of(graph.node_of_row(arcs.heads[arc]));
      lowest_[std::max(root, other)] = std::min(root, other);
      root = std::min(root, other);
    }
  }
  for (NodeId node = 0; node < lowest_.size(); ++node) {
    count_ += lowest_[node] == node ? 1 : 0;
    lowest_[node] = lowest_[lowest_[node]];
  }
}

}  // namespace cairnway::graphs
