#pragma once

#include <cstdint>
#include <vector>

#include "hierarchy/order/simple_graph.hpp"

namespace cairnway {

/// Nodes whose removal parts a graph.
struct VertexCut {
  std::vector<std::uint32_t> nodes;
  /// How many other nodes lie on the side of the sources.
  std::uint32_t source_side = 0;
};

/// The fewest nodes that part those below `sources_end` from those at `sinks_begin` and above,
/// which may themselves be cut. It has no nodes if more than `max_size` are needed.
///
/// This is a maximum flow with a capacity of one at each node. Each pass searches depth first from
/// every source and visits no node twice (Pothen and Fan, 1990). Neighbours should be in falling
/// order, so that a search heads straight for the sinks and leaves room for the others.
VertexCut find_vertex_cut(const SimpleGraph& graph, std::uint32_t sources_end,
                          std::uint32_t sinks_begin, std::uint32_t max_size);

}  // namespace cairnway
