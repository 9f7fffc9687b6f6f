#pragma once

#include "cairnway/core/job.hpp"
#include "graph/network.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway::graphs {

/// What a search from some starts to everywhere is asked.
struct DistanceQuery {
  Nodes starts;
  /// Dearer nodes get `no_route`.
  GraphCost max_cost;
  /// If there are any, the search may stop once their costs are final; other costs are then void.
  Nodes goals;
  /// Follow the arcs against their direction.
  bool backward = false;
};

/// Replaces `costs` by those from the nearest start, on a network without negative weights.
/// False if the job was cancelled.
bool find_distances(const Network& network, const DistanceQuery& query, Workspace& workspace,
                    CostArray& costs, const Job& job = {});

/// The number of nodes that cost at most `limit` from `start`, in time that depends on them alone.
NodeId count_within(const Network& network, NodeId start, GraphCost limit, Workspace& workspace);

/// Sets each entry of `costs` that is more than `limit` to `no_route`.
void drop_beyond(CostArray& costs, GraphCost limit);

/// Fills `parents` with a tree of shortest paths that depends on the exact `costs` alone, not on
/// how they were found. Doubles may be `rounded` differently from sums taken along the paths.
void find_parents(const Network& network, Nodes starts, const CostArray& costs, bool rounded,
                  Workspace& workspace, LargeVector<NodeId>& parents);

}  // namespace cairnway::graphs
