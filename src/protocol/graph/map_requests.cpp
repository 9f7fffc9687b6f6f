#include "protocol/graph/answers.hpp"
#include "protocol/graph/inline_graph.hpp"
#include "protocol/graph/nodes.hpp"

namespace cairnway::graphs {
namespace {

Result<Status> answer_info(Call& call) {
  const GraphMap& map = call.map.file.graph();
  const Graph& graph = map.graph();
  const GraphHeader& header = graph.header();
  JsonWriter& out = call.answer;
  out.field("nodes", graph.node_count()).field("edges", graph.edge_count());
  out.field("directed", graph.directed()).field("parts", map.part_count());
  out.field("weight_type", graph.adjacency().has_whole_weights() ? "integer" : "double");
  out.field("negative_weights", graph.has_negative_weight());
  out.field("indexed", map.has_hierarchy());
  if (!header.weight_source.empty()) {
    out.field("weight", header.weight_source);
  }
  if (!header.coordinates.empty()) {
    out.field("coordinates", header.geographic ? "longitude and latitude" : "planar");
  }
  if (header.zone_count > 0) {
    out.field("zones", header.zone_count);
  }
  if (header.names.kind() == NodeNames::Kind::counted) {
    out.field("first_node", header.names.number(0));
  }
  out.field("bytes", map.bytes());
  return Status::ok;
}

Result<Edge> read_edit(OpenMap& map, Json edit) {
  if (!edit.is_list() || edit.size() != 3) {
    return edit.mismatch("an entry of 'set'", "[from, to, weight]");
  }
  const Result<NodeId> from = read_node(map, edit.at(0), "set");
  CAIRNWAY_TRY(from);
  const Result<NodeId> to = read_node(map, edit.at(1), "set");
  CAIRNWAY_TRY(to);
  const Json given = edit.at(2);
  const Result<GraphCost> weight =
      given.is_null() || given.text() == "inf" || given.text() == "null"
          ? GraphCost()
          : read_cost(given, "a weight in 'set'");
  CAIRNWAY_TRY(weight);
  return Edge{*from, *to, *weight};
}

Result<std::uint64_t> replace_weights(Call& call) {
  const Json list = call.request["weights"];
  if (!list.is_list()) {
    return list.mismatch("'weights'", "a list with a number for each edge");
  }
  EdgeList edges;
  for (const Json item : list.items()) {
    const Result<GraphCost> weight = read_cost(item, "an entry of 'weights'");
    CAIRNWAY_TRY(weight);
    edges.add(0, 0, *weight);
  }
  return call.timed([&] { return call.map.file.graph().set_weights(edges.weights, call.job); });
}

Result<std::uint64_t> set_edges(Call& call) {
  const Json list = call.request["set"];
  if (!list.is_list()) {
    return list.mismatch("'set'", "a list of [from, to, weight]");
  }
  std::vector<Edge> edits;
  for (const Json item : list.items()) {
    const Result<Edge> edit = read_edit(call.map, item);
    CAIRNWAY_TRY(edit);
    edits.push_back(*edit);
  }
  return call.timed([&] { return call.map.file.graph().edit(edits); });
}

Result<Status> answer_edit(Call& call) {
  CAIRNWAY_TRY(call.request.require_one_of("set", "weights"));
  CAIRNWAY_TRY(call.request.has("set") ? set_edges(call) : replace_weights(call));
  return Status::ok;
}

}  // namespace

void add_map_requests(Registry& registry) {
  constexpr Field set{"set", Syntax::rows, "ROWS", "Changes: 'FROM,TO,WEIGHT;...'; inf closes"};
  constexpr Field weights{"weights", Syntax::json, "LIST",
                          "A new weight for every edge of a graph, in order"};
  constexpr Field graph{"graph", Syntax::json, "JSON", "Its directed, nodes and edges"};
  registry.inline_readers.push_back({{graph}, read_inline_graph});
  registry.handlers.push_back({"info", MapKind::graph, answer_info});
  registry.handlers.push_back({"edit", MapKind::graph, answer_edit, {set, weights}, true});
}

}  // namespace cairnway::graphs
