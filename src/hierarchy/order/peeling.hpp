#pragma once

#include <cstdint>
#include <vector>

#include "hierarchy/order/simple_graph.hpp"

namespace cairnway {

/// Eliminates dead ends, chains and simple junctions, which are most of a road network and need no
/// separator. Appends them to `order` and returns what is left, with their shortcuts as edges.
Subgraph peel(const SimpleGraph& graph, std::vector<std::uint32_t>& order);

}  // namespace cairnway
