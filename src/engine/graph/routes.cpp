#include "engine/graph/routes.hpp"

#include <algorithm>

#include "cairnway/engine/graph_map.hpp"
#include "engine/graph/checks.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway {
namespace graphs {

void find_cheapest_arcs(const Adjacency& adjacency, std::span<const NodeId> rows,
                        std::vector<ArcId>& arcs) {
  arcs.clear();
  for (std::size_t step = 1; step < rows.size(); ++step) {
    arcs.push_back(adjacency.cheapest_arc(rows[step - 1], rows[step]));
  }
}

GraphCost cost_of_arcs(const Adjacency& adjacency, std::span<const ArcId> arcs) {
  const auto add_up = [arcs]<class Weight>(const LargeVector<Weight>& weights) {
    std::conditional_t<std::is_same_v<Weight, double>, double, Int128> sum = 0;
    for (const ArcId arc : arcs) {
      sum = sum + weights[arc];
    }
    return cost_of(sum);
  };
  return std::visit(add_up, adjacency.weights);
}

Result<> route_from_arcs(const Graph& graph, std::span<const ArcId> arcs, GraphRoute& route) {
  route.nodes.front() = graph.node_of_row(route.nodes.front());
  route.edges.resize(arcs.size());
  route.weights.resize(arcs.size());
  const auto list_steps = [&](const auto& weights) {
    for (std::size_t step = 0; step < arcs.size(); ++step) {
      route.edges[step] = graph.rows().edge_of_arc[arcs[step]];
      route.weights[step] = weights[arcs[step]];
    }
  };
  std::visit(list_steps, graph.adjacency().weights);
  route.cost = cost_of_arcs(graph.adjacency(), arcs);
  if (graph.adjacency().has_whole_weights() ? !route.cost.is_whole() : !route.cost.is_finite()) {
    return overflow_error(graph);
  }
  return {};
}

Result<> route_from_rows(const Graph& graph, std::vector<ArcId>& scratch, GraphRoute& route) {
  find_cheapest_arcs(graph.adjacency(), route.nodes, scratch);
  return route_from_arcs(graph, scratch, route);
}

void clear_route(GraphRoute& route) {
  route.cost = {};
  route.nodes.clear();
  route.edges.clear();
  route.weights.clear();
}

bool is_within(GraphCost cost, GraphCost limit) {
  return cost.is_whole() ? Int128(cost.whole()) < first_beyond<Int128>(limit)
                         : cost.value() < first_beyond<double>(limit);
}

}  // namespace graphs

namespace {

GraphRoute route_along(const Graph& graph, const NodeId* predecessors, NodeId goal) {
  GraphRoute route;
  graphs::follow_parents(predecessors, goal, route.nodes);
  route.nodes.front() = graph.departure(route.nodes.front());
  std::vector<ArcId> arcs;
  graphs::find_cheapest_arcs(graph.adjacency(), route.nodes, arcs);
  // Predecessors from before an edit may name an edge that has closed.
  const bool whole = std::ranges::find(arcs, no_arc) == arcs.end();
  return whole && graphs::route_from_arcs(graph, arcs, route) ? route : GraphRoute();
}

}  // namespace

GraphRoute GraphMap::route(const GraphDistances& distances, NodeId goal) const {
  if (distances.predecessors.size() != graph().node_count() || goal >= graph().node_count() ||
      !distances.distances[goal].is_finite()) {
    return {};
  }
  return route_along(graph(), distances.predecessors.data(), goal);
}

GraphRoute GraphMap::route(const GraphMatrix& matrix, std::size_t row, std::size_t column) const {
  const std::size_t count = graph().node_count();
  if (row >= matrix.rows || column >= matrix.goals.size() ||
      matrix.predecessors.size() != matrix.rows * count || !matrix.at(row, column).is_finite()) {
    return {};
  }
  return route_along(graph(), &matrix.predecessors[row * count], matrix.goals[column]);
}

}  // namespace cairnway
