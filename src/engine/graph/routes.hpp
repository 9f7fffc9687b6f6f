#pragma once

#include <span>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"

namespace cairnway::graphs {

/// Replaces `arcs` by the cheapest arc of each step along `rows`.
void find_cheapest_arcs(const Adjacency& adjacency, std::span<const NodeId> rows,
                        std::vector<ArcId>& arcs);

/// The sum of the arcs' weights. Whole weights give a double only if it does not fit 64 bits.
GraphCost cost_of_arcs(const Adjacency& adjacency, std::span<const ArcId> arcs);

/// Completes a route whose `nodes` are still rows: names its edges and adds up their weights.
/// Fails if the cost does not fit.
Result<> route_from_arcs(const Graph& graph, std::span<const ArcId> arcs, GraphRoute& route);
/// The same along the cheapest arcs; `scratch` is left holding them.
Result<> route_from_rows(const Graph& graph, std::vector<ArcId>& scratch, GraphRoute& route);

/// Empties a route and keeps its memory.
void clear_route(GraphRoute& route);
/// Whether a finite cost is at most `limit`, with room for the rounding of doubles.
bool is_within(GraphCost cost, GraphCost limit);

}  // namespace cairnway::graphs
