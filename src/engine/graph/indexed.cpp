#include "engine/graph/indexed.hpp"

#include "engine/graph/checks.hpp"
#include "engine/graph/routes.hpp"

namespace cairnway::graphs {

Result<Status> find_indexed_path(GraphMap::State& map, const PathQuery& query,
                                 GraphSearch::State& search, GraphPath& path) {
  const Result<const GraphIndex*> index = map.need_index({});
  CAIRNWAY_TRY(index);
  std::size_t best = 0;
  if (query.starts.size() > 1 || query.goals.size() > 1) {
    CostArray costs;
    CAIRNWAY_TRY(find_indexed_table(map, query.starts, query.goals, costs, {}));
    for (std::size_t entry = 1; entry < costs.size(); ++entry) {
      best = costs[entry] < costs[best] ? entry : best;
    }
  }
  const Status status =
      (*index)->find_path(query.starts[best / query.goals.size()],
                          query.goals[best % query.goals.size()], path.nodes, path.expanded);
  if (status == Status::ok) {
    find_cheapest_arcs(map.graph.adjacency(), path.nodes, search.arcs);
  }
  return path.expanded > query.budget ? Status::out_of_budget : status;
}

Result<> find_indexed_table(GraphMap::State& map, Nodes starts, Nodes goals, CostArray& costs,
                            const Job& job) {
  const Result<const GraphIndex*> index = map.need_index(job);
  CAIRNWAY_TRY(index);
  if ((*index)->table(starts, goals, costs, job) != Status::ok) {
    return cancelled_error();
  }
  return {};
}

}  // namespace cairnway::graphs
