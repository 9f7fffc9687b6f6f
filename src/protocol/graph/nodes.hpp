#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cairnway/graph/graph.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/json_writer.hpp"
#include "protocol/open_map.hpp"
#include "protocol/request.hpp"

namespace cairnway::graphs {

/// The node that a value names. Every node of every request passes through here; `what` is the
/// field, for messages.
Result<NodeId> read_node(OpenMap& map, Json value, std::string_view what);
/// The node of a field that must be there.
Result<NodeId> read_node(OpenMap& map, const Request& request, std::string_view field);
/// The nodes of a field that holds a list.
Result<std::vector<NodeId>> read_nodes(OpenMap& map, const Request& request,
                                       std::string_view field);
/// The node of the field `one` or the nodes of the field `many`, whichever is there.
Result<std::vector<NodeId>> read_one_or_many(OpenMap& map, const Request& request,
                                             std::string_view one, std::string_view many);

/// A number, which stays exact if it is whole.
Result<GraphCost> read_cost(Json value, std::string_view what);

/// A node as its file calls it, or null for `no_node`.
void write_node(const Graph& graph, NodeId node, JsonWriter& out);
void write_nodes(const Graph& graph, std::span<const NodeId> nodes, JsonWriter& out);
void write_cost(GraphCost cost, JsonWriter& out);

}  // namespace cairnway::graphs
