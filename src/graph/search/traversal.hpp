#pragma once

#include "graph/network.hpp"
#include "graph/search/distances.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway::graphs {

/// The level or depth of a node that a search has not reached.
inline constexpr std::int32_t unseen = no_route<std::int32_t>;

/// Replaces `levels` by the fewest edges from a start to each node. The limit counts edges too.
void count_edges(const Network& network, const DistanceQuery& query, Workspace& workspace,
                 LargeVector<std::int32_t>& levels);

enum class Order : std::uint8_t { breadth_first, depth_first };

/// Searches without regard to weights until it meets a goal. `max_cost` counts edges.
Status traverse_to_goal(const Network& network, Order order, const PathQuery& query,
                        Workspace& workspace, PathOutput output);

/// Replaces `depths` and `parents` by those of the whole tree of such a search.
void traverse_all(const Network& network, Order order, const DistanceQuery& query,
                  Workspace& workspace, LargeVector<std::int32_t>& depths,
                  LargeVector<NodeId>& parents);

}  // namespace cairnway::graphs
