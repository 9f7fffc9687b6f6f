#pragma once

#include "graph/network.hpp"

namespace cairnway::graphs {

/// Tries to find the costs from the nearest start by a few plain sweeps over the nodes in order,
/// which read memory in order and keep no tree. False if they have not settled by then. With
/// `may_drift`, doubles may lose their last digits by going round cycles that cost nothing.
bool settle_by_sweeps(const Network& network, Nodes starts, bool may_drift, CostArray& costs);

}  // namespace cairnway::graphs
