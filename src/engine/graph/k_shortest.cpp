#include <algorithm>

#include "engine/graph/checks.hpp"
#include "engine/graph/map_state.hpp"
#include "engine/graph/routes.hpp"

namespace cairnway {
namespace {

using namespace graphs;

/// The search keeps about a hundred bytes for each node of each path that it finds.
constexpr std::uint64_t most_route_nodes = std::uint64_t{1} << 24;

/// A network without negative weights that ranks paths between the same two nodes as the map does.
Result<const Network*> ranking_network(const GraphMap::State& map, const Job& job) {
  if (!map.graph.has_negative_weight()) {
    return &map.network();
  }
  const Reweighting* const reweighting = map.reweighting(true, job);
  if (reweighting == nullptr) {
    return job.cancelled() ? cancelled_error() : overflow_error(map.graph);
  }
  if (!reweighting->is_usable()) {
    return Error{"'k-shortest' cannot rank paths when negative weights dwarf the others so far"};
  }
  return &reweighting->network();
}

Result<> find_routes(GraphMap::State& map, NodeId start, NodeId goal, std::size_t count,
                     const Job& job, std::vector<GraphRoute>& routes) {
  const Result<const Network*> network = ranking_network(map, job);
  CAIRNWAY_TRY(network);
  const auto search = map.searches.borrow();
  const NodeId row = start == goal ? start : map.graph.departure(start);
  for (auto& rows :
       find_cheapest_paths(**network, row, goal, count, search->state().workspace, job)) {
    routes.push_back({.nodes = std::move(rows)});
    CAIRNWAY_TRY(route_from_rows(map.graph, search->state().arcs, routes.back()));
  }
  // Doubles that are added up in another order can change places by their last digit.
  std::ranges::stable_sort(routes, std::less(), &GraphRoute::cost);
  return job.cancelled() ? cancelled_error() : Result<>();
}

}  // namespace

GraphRoutes GraphMap::k_shortest(NodeId start, NodeId goal, std::size_t count,
                                 const Job& job) const {
  if (count == 0 || count > max_route_count) {
    return {
        {.message = "the number of paths must be from 1 to " + std::to_string(max_route_count)}};
  }
  // The cheapest path tells of bad nodes, of no route and of a negative cycle on the way.
  const GraphPath cheapest = find_path(start, goal, {}, job);
  GraphRoutes answer{cheapest};
  if (!answer) {
    return answer;
  }
  if (const std::uint64_t most = most_route_nodes / cheapest.nodes.size() + 1; count > most) {
    return {{.message = "the number of paths must be at most " + std::to_string(most) +
                        " when the cheapest has " + std::to_string(cheapest.nodes.size()) +
                        " nodes"}};
  }
  answer.method = graph().has_negative_weight() ? Method::johnson : Method::dijkstra;
  if (const Result<> found = find_routes(*state_, start, goal, count, job, answer.routes); !found) {
    answer.routes.clear();
    fail(answer, found.error());
  }
  return answer;
}

}  // namespace cairnway
