#pragma once

// Forms of `GraphMap`'s members that a job can cancel, for a server. With negative weights, a limit
// on stops or an index to build, one question can take far more than a pass over the graph.

#include <span>

#include "cairnway/engine/graph_map.hpp"

namespace cairnway::graphs {

GraphPath find_path_to_nearest(const GraphMap& map, std::span<const NodeId> starts,
                               std::span<const NodeId> goals, const GraphPathOptions& options,
                               const Job& job);

NetworkDelay network_delay(const GraphMap& map, std::span<const NodeId> starts, Method method,
                           const Job& job);

}  // namespace cairnway::graphs
