#include "protocol/graph/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/places.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway::graphs {
namespace {

/// Built when the first point is given. Edits add no nodes, so it stays right.
struct Snapping {
  std::once_flag built;
  std::optional<NodeFinder> finder;
};

Result<NodeId> snap(OpenMap& map, Point point, std::string_view what) {
  Snapping& snapping = map.attachments.get<Snapping>();
  std::call_once(snapping.built, [&] { snapping.finder.emplace(map.file); });
  const Result<NodeId> node = snapping.finder->find(point);
  return node ? node : Error{std::string(what) + ": " + node.error().message, node.error().status};
}

/// A numbered node also answers to its number as a float, which is how some files spell it.
Result<NodeId> find_by_name(const Graph& graph, std::string_view name) {
  const GraphHeader& header = graph.header();
  if (header.names.kind() == NodeNames::Kind::texts || header.names.find(name)) {
    return graph.find(name);
  }
  // This comes first, because a miss goes through every name for one to suggest.
  const std::optional<double> number = parse_number(name);
  const bool is_whole = number && std::abs(*number) < 0x1p53 && *number == std::floor(*number);
  return is_whole && std::ranges::find(header.labels, name) == header.labels.end()
             ? graph.find(static_cast<std::int64_t>(*number))
             : graph.find(name);
}

}  // namespace

Result<NodeId> read_node(OpenMap& map, Json value, std::string_view what) {
  const Graph& graph = map.file.graph().graph();
  if (const auto name = value.text()) {
    return find_by_name(graph, *name);
  }
  if (const auto number = value.integer()) {
    // The nodes of an inline graph count from 0 even if they have names.
    const bool may_be_position = map.file.format.empty() &&
                                 graph.header().names.kind() == NodeNames::Kind::texts &&
                                 *number >= 0 && *number < graph.node_count();
    return may_be_position && !graph.header().names.find(*number) ? static_cast<NodeId>(*number)
                                                                  : graph.find(*number);
  }
  if (value.is_number()) {
    return graph.find(value.dump());
  }
  if (value.size() == 2 && value.at(0).is_number() && value.at(1).is_number()) {
    return snap(map, {*value.at(0).number(), *value.at(1).number()}, what);
  }
  return value.mismatch(quote(what), "a node's name or number, or a point");
}

Result<NodeId> read_node(OpenMap& map, const Request& request, std::string_view field) {
  CAIRNWAY_TRY(request.require(field));
  return read_node(map, request[field], field);
}

Result<std::vector<NodeId>> read_nodes(OpenMap& map, const Request& request,
                                       std::string_view field) {
  const Json list = request[field];
  if (!list.is_list()) {
    return list.mismatch(quote(field), "a list of nodes");
  }
  std::vector<NodeId> nodes;
  for (const Json item : list.items()) {
    const Result<NodeId> node = read_node(map, item, field);
    CAIRNWAY_TRY(node);
    nodes.push_back(*node);
  }
  return nodes;
}

Result<std::vector<NodeId>> read_one_or_many(OpenMap& map, const Request& request,
                                             std::string_view one, std::string_view many) {
  CAIRNWAY_TRY(request.require_one_of(one, many));
  if (request.has(many)) {
    return read_nodes(map, request, many);
  }
  const Result<NodeId> node = read_node(map, request, one);
  CAIRNWAY_TRY(node);
  return std::vector{*node};
}

Result<GraphCost> read_cost(Json value, std::string_view what) {
  if (value.type() == Json::Type::real) {
    return GraphCost(*value.number());
  }
  if (const auto whole = value.integer()) {
    return GraphCost(*whole);
  }
  return value.mismatch(what, value.is_number() ? "within 64 bits" : "a number");
}

void write_node(const Graph& graph, NodeId node, JsonWriter& out) {
  const NodeNames& names = graph.header().names;
  if (node == no_node) {
    out.null();
  } else if (names.kind() == NodeNames::Kind::texts) {
    out.value(names.text(node));
  } else {
    out.value(names.number(node));
  }
}

void write_nodes(const Graph& graph, std::span<const NodeId> nodes, JsonWriter& out) {
  out.begin_list();
  for (const NodeId node : nodes) {
    write_node(graph, node, out);
  }
  out.end_list();
}

void write_cost(GraphCost cost, JsonWriter& out) {
  if (cost.is_whole()) {
    out.value(cost.whole());
  } else {
    out.value(cost.value());
  }
}

}  // namespace cairnway::graphs
