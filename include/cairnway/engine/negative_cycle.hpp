#pragma once

#include "cairnway/engine/graph_map.hpp"

namespace cairnway {

/// Looks for a cycle of negative cost anywhere in the graph. The status is `negative_cycle`, with
/// the `cycle`, or `ok` if there is none.
GraphAnswer find_negative_cycle(const GraphMap& map, const Job& job = {});

}  // namespace cairnway
