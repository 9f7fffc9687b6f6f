#include "engine/graph/checks.hpp"
#include "engine/graph/map_state.hpp"
#include "engine/graph/row_solver.hpp"

namespace cairnway {
namespace {

using namespace graphs;

Result<Status> answer_distances(GraphMap::State& map, Nodes starts, const DistanceOptions& options,
                                GraphDistances& answer, const Job& job) {
  CAIRNWAY_TRY(check_some_nodes(map.graph, starts, "starts"));
  const Result<RowSolver> solver = RowSolver::make(
      map, options, starts.size() == 1 ? RowSolver::Use::one_start : RowSolver::Use::several_starts,
      job);
  CAIRNWAY_TRY(solver);
  answer.method = solver->method();
  const auto search = map.searches.borrow();
  RowScratch scratch{search->state()};
  CAIRNWAY_TRY(solver->solve(starts, {}, scratch, answer, job));
  CAIRNWAY_TRY(check_fit(map.graph, answer.distances));
  const std::vector<Cycle>& cycles = scratch.corrected.cycles;
  return cycles.empty() ? Status::ok : report_cycle(answer, map.graph, cycles.front());
}

}  // namespace

GraphDistances GraphMap::distances(NodeId start, const DistanceOptions& options,
                                   const Job& job) const {
  return distances(std::span(&start, 1), options, job);
}

GraphDistances GraphMap::distances(std::span<const NodeId> starts, const DistanceOptions& options,
                                   const Job& job) const {
  GraphDistances answer;
  distances(starts, options, answer, job);
  return answer;
}

Status GraphMap::distances(std::span<const NodeId> starts, const DistanceOptions& options,
                           GraphDistances& answer, const Job& job) const {
  clear_outcome(answer);
  const Result<Status> status = answer_distances(*state_, starts, options, answer, job);
  if (!status) {
    answer = {};
    return fail(answer, status.error());
  }
  answer.status = *status;
  return answer.status;
}

NetworkDelay GraphMap::network_delay(std::span<const NodeId> starts, Method method,
                                     const Job& job) const {
  if (method == Method::dfs) {
    return {{.message = "method 'dfs' does not find the earliest arrivals; use auto or bfs"}};
  }
  const GraphDistances found = distances(starts, {.method = method}, job);
  NetworkDelay delay{found};
  if (!found) {
    return delay;
  }
  const auto find_last = [](const auto& costs) {
    return static_cast<NodeId>(std::ranges::max_element(costs) - costs.begin());
  };
  delay.node = std::visit(find_last, found.distances.storage());
  delay.cost = found.distances[delay.node];
  delay.status = delay.cost.is_finite() ? Status::ok : Status::unreachable;
  return delay;
}

}  // namespace cairnway
