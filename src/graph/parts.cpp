#include "graph/parts.hpp"

#include "core/disjoint_sets.hpp"

namespace cairnway::graphs {

Parts::Parts(const Graph& graph) : lowest_(graph.node_count()) {
  DisjointSets sets(lowest_);
  const Adjacency& arcs = graph.adjacency();
  for (NodeId row = 0; row < arcs.node_count(); ++row) {
    NodeId leader = graph.node_of_row(row);
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      leader = sets.unite(leader, graph.node_of_row(arcs.heads[arc]));
    }
  }
  sets.flatten();
  for (NodeId node = 0; node < lowest_.size(); ++node) {
    count_ += lowest_[node] == node ? 1 : 0;
  }
}

}  // namespace cairnway::graphs
