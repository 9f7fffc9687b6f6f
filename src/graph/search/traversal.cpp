#include "graph/search/traversal.hpp"

#include <algorithm>

namespace cairnway::graphs {
namespace {

/// Nodes in a vector, taken from its front or from its back.
struct NodeQueue {
  LargeVector<NodeId>& nodes;
  Order order;
  std::size_t front = 0;

  bool empty() const { return front == nodes.size(); }
  NodeId pop() {
    if (order == Order::breadth_first) {
      return nodes[front++];
    }
    const NodeId node = nodes.back();
    nodes.pop_back();
    return node;
  }
};

/// Breadth-first and depth-first search as a space for `run_best_first`. A node that waits has its
/// depth stored as a complement. Depth first, it belongs to the last node that offers it.
struct TraversalSpace {
  const Adjacency& arcs;
  Labels<std::int32_t>& depths;
  NodeId* parents;
  /// Zero at the goals.
  const std::int32_t* goal_marks;
  std::int32_t beyond;
  NodeId found = no_node;

  void offer(NodeId node, NodeId parent, std::int32_t depth, NodeQueue& queue) const {
    std::int32_t& known = depths.costs()[node];
    if (depth < beyond && (known == unseen || (known < 0 && queue.order == Order::depth_first))) {
      known = ~depth;
      depths.touch(node);
      parents[node] = parent;
      queue.nodes.push_back(node);
    }
  }

  Visit visit(NodeId node) {
    std::int32_t& depth = depths.costs()[node];
    if (depth >= 0) {
      return Visit::skip;
    }
    depth = ~depth;
    found = node;
    return goal_marks[node] == 0 ? Visit::finish : Visit::expand;
  }

  void expand(NodeId node, NodeQueue& queue) const {
    const ArcId begin = arcs.first[node];
    const ArcId degree = arcs.first[node + 1] - begin;
    for (ArcId index = 0; index < degree; ++index) {
      // A stack gets the arcs last first, so that both orders try them as they were listed.
      const ArcId arc = begin + (queue.order == Order::depth_first ? degree - 1 - index : index);
      offer(arcs.heads[arc], node, depths.costs()[node] + 1, queue);
    }
  }
};

}  // namespace

Status traverse_to_goal(const Network& network, Order order, const PathQuery& query,
                        Workspace& workspace, PathOutput output) {
  auto& depths = workspace.side<std::int32_t>().labels;
  depths.reset(network.node_count());
  workspace.parents.resize(network.node_count());
  TraversalSpace space{network.forward(), depths, workspace.parents.data(),
                       mark_goals(query.goals, network.node_count(), workspace),
                       first_beyond<std::int32_t>(query.max_cost)};
  workspace.nodes.clear();
  NodeQueue queue{workspace.nodes, order};
  const std::size_t count = query.starts.size();
  for (std::size_t index = 0; index < count; ++index) {
    space.offer(query.starts[order == Order::depth_first ? count - 1 - index : index], no_node, 0,
                queue);
  }
  const Status status = run_best_first(space, queue, output.expanded, query.budget,
                                       [&query](NodeId node) { query.note_expanded(node); });
  if (status == Status::ok) {
    follow_parents(space.parents, space.found, output.nodes);
  }
  return status;
}

void traverse_all(const Network& network, Order order, const DistanceQuery& query,
                  Workspace& workspace, LargeVector<std::int32_t>& depths,
                  LargeVector<NodeId>& parents) {
  std::vector<NodeId> no_path;
  std::uint64_t expanded = 0;
  traverse_to_goal(network, order, {.starts = query.starts, .max_cost = query.max_cost}, workspace,
                   {no_path, expanded});
  const std::int32_t* const found = workspace.side<std::int32_t>().labels.costs();
  depths.assign(found, found + network.node_count());
  parents.resize(network.node_count());
  for (NodeId node = 0; node < network.node_count(); ++node) {
    parents[node] = found[node] == unseen ? no_node : workspace.parents[node];
  }
}

}  // namespace cairnway::graphs
