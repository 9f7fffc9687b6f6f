// Where a graph's nodes are drawn, and the steps of its searches.
#include "cairnway/engine/graph_steps.hpp"
#include "cairnway/engine/node_places.hpp"
#include "protocol/graph/answers.hpp"
#include "protocol/graph/nodes.hpp"
#include "protocol/view/requests.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_elements_viewed = 1'000'000;

Result<Status> answer_layout(Call& call) {
  const GraphMap& map = call.map.file.graph();
  const Graph& graph = map.graph();
  if (graph.node_count() > most_elements_viewed || graph.edge_count() > most_elements_viewed) {
    return Error{"a graph of more than " + std::to_string(most_elements_viewed) +
                 " nodes or edges is too large to draw"};
  }
  const auto places = call.timed([&] { return place_nodes(graph); });
  CAIRNWAY_TRY(places);
  JsonWriter& out = call.answer;
  graphs::write_nodes(graph, map.all_nodes(), out.key("nodes"));
  out.key("labels").list(graph.header().labels).key("points").list(*places);
  out.key("edges").begin_list();
  for (const Edge& edge : graph.edges()) {
    graphs::write_cost(edge.weight, out.begin_list().value(edge.from).value(edge.to));
    out.end_list();
  }
  out.end_list();
  return Status::ok;
}

void write_step(const GraphStep& step, JsonWriter& out) {
  out.begin_object().field("round", step.round).field("from", step.from).field("via", step.via);
  out.field("first", step.first);
  if (step.to != no_node) {
    out.field("to", step.to).field("second", step.second).field("improves", step.improves);
  }
  out.end_object();
}

Result<Status> answer_steps(Call& call) {
  const GraphMap& map = call.map.file.graph();
  Method method = Method::automatic;
  CAIRNWAY_TRY(call.request.require("method"));
  CAIRNWAY_TRY(call.request.read("method", method));
  std::optional<NodeId> start;
  if (call.request.has("start")) {
    const auto node = graphs::read_node(call.map, call.request, "start");
    CAIRNWAY_TRY(node);
    start = *node;
  }
  const auto search = call.timed([&] { return graph_steps(map, method, start); });
  CAIRNWAY_TRY(search);
  JsonWriter& out = call.answer.key("table").begin_list();
  for (const std::vector<double>& row : search->table) {
    out.list(row);
  }
  out.end_list().key("steps").begin_list();
  for (const GraphStep& step : search->steps) {
    write_step(step, out);
  }
  graphs::write_common(map.graph(), *search, out.end_list());
  return search->status;
}

}  // namespace

void add_graph_views(Registry& registry) {
  registry.handlers.push_back({"layout", MapKind::graph, answer_layout});
  registry.handlers.push_back(
      {"steps", MapKind::graph, answer_steps, {field::start, field::method}});
}

}  // namespace cairnway
