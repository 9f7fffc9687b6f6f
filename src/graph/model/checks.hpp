#pragma once

#include "cairnway/graph/graph.hpp"

// What a graph is checked for before it is made.
namespace cairnway::graphs {

std::size_t size_of(const WeightArray& weights);

/// One more than the highest of `nodes`.
std::size_t bound_of(const LargeVector<NodeId>& nodes);

Result<> check_finite(const WeightArray& weights);

/// Refuses too many nodes, and names, labels, coordinates or zones that do not fit their count.
Result<> check_header(const GraphHeader& header);

/// Refuses too many edges, arrays of different lengths, and weights that are not finite.
Result<> check_edges(const EdgeList& edges, bool directed);

/// Refuses rows, perhaps forged, that would lead a search astray. The header must be sound.
Result<> check_rows(const GraphRows& rows, const GraphHeader& header);

}  // namespace cairnway::graphs
