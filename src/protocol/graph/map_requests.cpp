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
  out.field("revision", graph.revision()).field("bytes", map.bytes());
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
  const Result<GraphCost> weight = given.is_null() || given.text() == "inf"
                                       ? GraphCost()
                                       : read_cost(given, "a weight in 'set'");
  CAIRNWAY_TRY(weight);
  return Edge{*from, *to, *weight};
}

Result<Status> answer_edit(Call& call) {
  CAIRNWAY_TRY(call.request.require("set"));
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
  const auto revision = call.timed([&] { return call.map.file.graph().edit(edits); });
  CAIRNWAY_TRY(revision);
  call.answer.field("revision", *revision);
  return Status::ok;
}

}  // namespace

void add_map_requests(Registry& registry) {
  constexpr Field set{"set", Syntax::json, "EDITS", "[from, to, weight] for each; null closes"};
  registry.inline_readers.push_back({{"graph"}, read_inline_graph});
  registry.handlers.push_back({"info", MapKind::graph, answer_info});
  registry.handlers.push_back({"edit", MapKind::graph, answer_edit, {set}, true});
}

}  // namespace cairnway::graphs
