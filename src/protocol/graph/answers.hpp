#pragma once

#include "cairnway/engine/graph_map.hpp"
#include "protocol/handler.hpp"

namespace cairnway::graphs {

/// Writes what every answer has: the method, where the weights came from and any negative cycle.
void write_common(const Graph& graph, const GraphAnswer& answer, JsonWriter& out);
/// Writes `reached`, `sum` and `max`.
void write_summary(const GraphCostSummary& summary, JsonWriter& out);

void add_map_requests(Registry& registry);
void add_route_requests(Registry& registry);
void add_cost_requests(Registry& registry);

}  // namespace cairnway::graphs

namespace cairnway {

/// Adds every request on graphs, and the inline `graph` of `load`.
void add_graph_requests(Registry& registry);

}  // namespace cairnway
