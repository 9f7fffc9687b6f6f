#pragma once

#include <vector>

#include "cairnway/graph/adjacency.hpp"

namespace cairnway::graphs {

/// What one depth-first search of a whole graph finds.
struct DepthFirstOrder {
  /// Each node comes before those that it leads to, except where a cycle makes that impossible.
  std::vector<NodeId> nodes;
  /// For each node, a node that stands for its strongly connected component.
  std::vector<NodeId> component;
};

/// By the path-based method (Gabow, 2000), without recursion.
DepthFirstOrder search_depth_first(const Adjacency& arcs);

}  // namespace cairnway::graphs
