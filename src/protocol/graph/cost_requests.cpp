#include "cairnway/core/pool.hpp"
#include "cairnway/engine/negative_cycle.hpp"
#include "protocol/graph/answers.hpp"
#include "protocol/graph/nodes.hpp"
#include "protocol/graph/questions.hpp"

namespace cairnway::graphs {
namespace {

/// The most entries of a matrix, and the most paths, that an answer lists.
constexpr std::uint64_t max_listed_entries = std::uint64_t{1} << 27;
constexpr std::uint64_t max_listed_paths = std::uint64_t{1} << 22;

void write_costs(const CostArray& costs, std::size_t first, std::size_t count, JsonWriter& out) {
  const auto write = [&](const auto& entries) {
    for (const auto entry : std::span(entries).subspan(first, count)) {
      write_cost(cost_of(entry), out);
    }
  };
  out.begin_list();
  std::visit(write, costs.storage());
  out.end_list();
}

/// Lists the nodes, unless their names follow from their positions.
void write_names(const GraphMap& map, JsonWriter& out) {
  if (map.graph().header().names.kind() != NodeNames::Kind::counted) {
    write_nodes(map.graph(), map.all_nodes(), out.key("nodes"));
  }
}

Result<Status> answer_distances(Call& call) {
  const auto question = read_distances_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  // Memory that an earlier answer used is ready, where fresh pages would each have to be mapped.
  const auto found = call.map.attachments.get<Pool<GraphDistances>>().borrow();
  call.timed([&] { return map.distances(question->starts, question->options, *found, call.job); });
  CAIRNWAY_TRY(check_answer(*found));
  if (question->summary) {
    write_summary(found->distances.summary(), call.answer);
  } else {
    write_costs(found->distances, 0, found->distances.size(), call.answer.key("distances"));
    write_names(map, call.answer);
  }
  if (question->options.predecessors) {
    write_nodes(map.graph(), found->predecessors, call.answer.key("predecessors"));
  }
  write_common(map.graph(), *found, call.answer);
  return found->status;
}

Result<Status> answer_network_delay(Call& call) {
  const auto question = read_distances_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  const NetworkDelay delay = call.timed(
      [&] { return map.network_delay(question->starts, question->options.method, call.job); });
  CAIRNWAY_TRY(check_answer(delay));
  if (delay) {
    write_cost(delay.cost, call.answer.key("cost"));
  }
  if (delay.node != no_node) {
    write_node(map.graph(), delay.node, call.answer.key("node"));
  }
  write_common(map.graph(), delay, call.answer);
  return delay.status;
}

Result<Status> answer_negative_cycle(Call& call) {
  const GraphMap& map = call.map.file.graph();
  const GraphAnswer found = call.timed([&] { return find_negative_cycle(map, call.job); });
  CAIRNWAY_TRY(check_answer(found));
  write_common(map.graph(), found, call.answer);
  return found.status;
}

Result<Status> answer_matrix_summary(Call& call, const CostQuestion& question) {
  const GraphMap& map = call.map.file.graph();
  GraphCostSummary summary;
  double summing_us = 0;
  const auto add_up = [&](const GraphMatrix& block) -> Result<> {
    const Stopwatch watch;
    summary = block.costs.summary(summary);
    summing_us += watch.microseconds();
    return {};
  };
  const GraphAnswer answer = call.timed([&] {
    return map.stream_matrix(question.starts, question.goals, add_up, question.options, call.job);
  });
  *call.elapsed_us -= summing_us;
  CAIRNWAY_TRY(check_answer(answer));
  write_summary(summary, call.answer);
  write_common(map.graph(), answer, call.answer);
  return answer.status;
}

Result<> check_listable(const Graph& graph, const CostQuestion& question) {
  const std::uint64_t rows = question.starts.size();
  const std::uint64_t columns = question.goals.size();
  const std::uint64_t width = columns + (question.options.predecessors ? graph.node_count() : 0);
  if (rows * width > max_listed_entries || (question.paths && rows * columns > max_listed_paths)) {
    return Error{"a matrix of " + std::to_string(rows) + " by " + std::to_string(columns) +
                 " is too large for one answer, which lists up to " +
                 std::to_string(max_listed_entries) + " entries or " +
                 std::to_string(max_listed_paths) +
                 " paths; ask for fewer 'starts' or for its 'summary', or "
                 "stream it to a file with 'cairnway matrix --out'"};
  }
  return {};
}

/// Writes a field with a list for each row of a matrix.
void write_rows(std::string_view name, const GraphMatrix& matrix, JsonWriter& out,
                FunctionRef<void(std::size_t row)> write_row) {
  out.key(name).begin_list();
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    write_row(row);
  }
  out.end_list();
}

void write_paths(const GraphMap& map, const GraphMatrix& matrix, std::size_t row, JsonWriter& out) {
  out.begin_list();
  for (std::size_t column = 0; column < matrix.goals.size(); ++column) {
    if (const GraphRoute route = map.route(matrix, row, column); route.nodes.empty()) {
      out.null();
    } else {
      write_nodes(map.graph(), route.nodes, out);
    }
  }
  out.end_list();
}

Result<Status> answer_matrix(Call& call) {
  const auto question = read_matrix_question(call.map, call.request);
  CAIRNWAY_TRY(question);
  if (question->summary) {
    return answer_matrix_summary(call, *question);
  }
  const GraphMap& map = call.map.file.graph();
  CAIRNWAY_TRY(check_listable(map.graph(), *question));
  const GraphMatrix matrix = call.timed(
      [&] { return map.matrix(question->starts, question->goals, question->options, call.job); });
  CAIRNWAY_TRY(check_answer(matrix));

  JsonWriter& out = call.answer;
  const std::size_t columns = matrix.goals.size();
  const std::size_t nodes = map.graph().node_count();
  write_rows("matrix", matrix, out,
             [&](std::size_t row) { write_costs(matrix.costs, row * columns, columns, out); });
  const bool lists_predecessors = call.request["predecessors"].boolean().value_or(false);
  if (lists_predecessors) {
    write_rows("predecessors", matrix, out, [&](std::size_t row) {
      write_nodes(map.graph(), std::span(matrix.predecessors).subspan(row * nodes, nodes), out);
    });
  }
  if (question->paths) {
    write_rows("paths", matrix, out, [&](std::size_t row) { write_paths(map, matrix, row, out); });
  }
  if (lists_predecessors || !call.request.has("starts") || !call.request.has("goals")) {
    write_names(map, out);
  }
  write_common(map.graph(), matrix, out);
  return matrix.status;
}

Result<Status> answer_fewest_neighbours(Call& call) {
  const auto question = read_neighbour_question(call.request);
  CAIRNWAY_TRY(question);
  const GraphMap& map = call.map.file.graph();
  const NeighbourCounts found = call.timed(
      [&] { return map.fewest_neighbours(question->threshold, question->method, call.job); });
  CAIRNWAY_TRY(check_answer(found));
  write_node(map.graph(), found.node, call.answer.key("node"));
  call.answer.key("counts").list(found.counts);
  write_names(map, call.answer);
  write_common(map.graph(), found, call.answer);
  return found.status;
}

}  // namespace

void add_cost_requests(Registry& registry) {
  using namespace field;
  constexpr Field paths{"paths", Syntax::flag, "", "Also answer the path of each pair of a graph"};
  constexpr Field threshold{"threshold", Syntax::number, "COST",
                            "Nodes that cost at most this are neighbours"};
  registry.handlers.insert(
      registry.handlers.end(),
      {{"distances",
        MapKind::graph,
        answer_distances,
        {start, starts, method, max_cost, predecessors, summary}},
       {"network-delay", MapKind::graph, answer_network_delay, {start, starts, method}},
       {"negative-cycle", MapKind::graph, answer_negative_cycle, {}},
       {"matrix",
        MapKind::graph,
        answer_matrix,
        {starts, goals, method, max_cost, predecessors, paths, summary}},
       {"fewest-neighbours", MapKind::graph, answer_fewest_neighbours, {threshold, method}}});
}

}  // namespace cairnway::graphs
