#include "protocol/graph/answers.hpp"
#include "protocol/graph/nodes.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::graphs {
namespace {

/// Writes `path`, `edges` and `weights`, and `labels` if the nodes have any.
void write_route(const Graph& graph, const GraphRoute& route, JsonWriter& out) {
  write_nodes(graph, route.nodes, out.key("path"));
  if (const auto& labels = graph.header().labels; !labels.empty()) {
    out.key("labels").begin_list();
    for (const NodeId node : route.nodes) {
      out.value(labels[node]);
    }
    out.end_list();
  }
  out.key("edges").list(route.edges);
  out.key("weights").begin_list();
  for (const GraphCost weight : route.weights) {
    write_cost(weight, out);
  }
  out.end_list();
}

Result<Status> answer_path(Call& call) {
  const auto question = read_path_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  const GraphPath path = call.timed([&] {
    return map.find_path_to_nearest(question->starts, question->goals, question->options, call.job);
  });
  CAIRNWAY_TRY(check_answer(path));
  if (path || path.status == Status::negative_cycle) {
    write_cost(path.cost, call.answer.key("cost"));
  }
  if (path) {
    write_route(map.graph(), path, call.answer);
  }
  write_common(map.graph(), path, call.answer);
  call.answer.field("optimal", path.optimal).field("expanded", path.expanded);
  return path.status;
}

Result<Status> answer_most_probable(Call& call) {
  const auto question = read_trip_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  const ProbablePath path =
      call.timed([&] { return map.most_probable(question->start, question->goal, call.job); });
  CAIRNWAY_TRY(check_answer(path));
  if (path) {
    call.answer.field("probability", path.probability);
    call.answer.field("log10_probability", path.log10_probability);
    write_route(map.graph(), path, call.answer);
  }
  write_common(map.graph(), path, call.answer);
  return path.status;
}

Result<Status> answer_k_shortest(Call& call) {
  const auto question = read_trip_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  const GraphRoutes found = call.timed(
      [&] { return map.k_shortest(question->start, question->goal, question->count, call.job); });
  CAIRNWAY_TRY(check_answer(found));
  call.answer.key("paths").begin_list();
  for (const GraphRoute& route : found.routes) {
    write_cost(route.cost, call.answer.begin_object().key("cost"));
    write_route(map.graph(), route, call.answer);
    call.answer.end_object();
  }
  call.answer.end_list();
  write_common(map.graph(), found, call.answer);
  return found.status;
}

}  // namespace

void add_route_requests(Registry& registry) {
  using namespace field;
  constexpr Field max_stops{"max_stops", Syntax::number, "N",
                            "The most nodes between the start and the goal of a graph"};
  constexpr Field count{"count", Syntax::number, "K", "How many paths to list (default: 3)"};
  registry.handlers.insert(
      registry.handlers.end(),
      {{"path",
        MapKind::graph,
        answer_path,
        {start, starts, goal, goals, method, max_stops, max_cost, budget}},
       {"most-probable", MapKind::graph, answer_most_probable, {start, goal}},
       {"k-shortest", MapKind::graph, answer_k_shortest, {start, goal, count}}});
}

}  // namespace cairnway::graphs
