#include "graph/search/workspace.hpp"

#include <algorithm>

namespace cairnway::graphs {

const std::int32_t* mark_goals(Nodes goals, NodeId node_count, Workspace& workspace) {
  Labels<std::int32_t>& labels = workspace.side<std::int32_t>(1).labels;
  std::int32_t* const marks = labels.reset(node_count);
  for (const NodeId goal : goals) {
    marks[goal] = 0;
    labels.touch(goal);
  }
  return marks;
}

void follow_parents(const NodeId* parents, NodeId goal, std::vector<NodeId>& nodes) {
  nodes.clear();
  for (NodeId node = goal; node != no_node; node = parents[node]) {
    nodes.push_back(node);
  }
  std::ranges::reverse(nodes);
}

}  // namespace cairnway::graphs
