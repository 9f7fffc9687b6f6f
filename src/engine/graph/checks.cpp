#include "engine/graph/checks.hpp"

#include <cmath>

#include "engine/graph/routes.hpp"

namespace cairnway::graphs {

Result<> check_nodes(const Graph& graph, Nodes nodes) {
  for (const NodeId node : nodes) {
    if (node >= graph.node_count()) {
      return Error{"there is no node at position " + std::to_string(node) + "; the graph has " +
                       std::to_string(graph.node_count()) + " nodes",
                   Status::invalid_node};
    }
  }
  return {};
}

Result<> check_some_nodes(const Graph& graph, Nodes nodes, std::string_view what) {
  if (nodes.empty()) {
    return Error{"the list of " + std::string(what) + " is empty"};
  }
  return check_nodes(graph, nodes);
}

Result<> check_limit(GraphCost limit, std::string_view what) {
  if (std::isnan(limit.value())) {
    return Error{std::string(what) + " is not a number"};
  }
  return {};
}

Result<> check_no_negative(const Graph& graph, std::string_view user) {
  const Adjacency& arcs = graph.adjacency();
  for (NodeId row = 0; graph.has_negative_weight() && row < arcs.node_count(); ++row) {
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      if (arcs.weight(arc) < 0) {
        return Error{std::string(user) + " cannot take the negative weight " +
                     arcs.weight(arc).text() + " " + arc_text(graph, row, arc) +
                     "; use auto, bellman-ford or spfa"};
      }
    }
  }
  return {};
}

Result<> check_method(const Graph& graph, const Network& network, Method method) {
  switch (method) {
    case Method::bfs:
    case Method::dfs:
      return {};
    case Method::dijkstra:
    case Method::astar:
    case Method::indexed:
      return graph.has_negative_weight() ? check_no_negative(graph, method_text(method))
                                         : Result<>();
    case Method::automatic:
    case Method::bellman_ford:
    case Method::spfa:
    case Method::floyd_warshall:
    case Method::johnson:
      if (graph.has_negative_weight() && graph.header().zone_count > 0) {
        return Error{"a graph with zones cannot be searched with negative weights"};
      }
      if (graph.has_negative_weight() && may_overflow_doubles(network)) {
        return Error{"sums of these weights may not fit a double", Status::overflow};
      }
      return {};
    default:
      return Error{method_text(method) +
                   " is not for graphs; use auto, bfs, dfs, dijkstra, astar, bellman-ford, spfa, "
                   "floyd-warshall, johnson or indexed"};
  }
}

std::string method_text(Method method) {
  return "method " + quote(name_of(method));
}

std::string arc_text(const Graph& graph, NodeId row, ArcId arc) {
  return "from " + quote(graph.name(graph.node_of_row(row))) + " to " +
         quote(graph.name(graph.node_of_row(graph.adjacency().heads[arc])));
}

bool may_overflow_doubles(const Network& network) {
  return network.cost_bound() > 0x1p1020;
}

Error overflow_error(const Graph& graph) {
  return {graph.adjacency().has_whole_weights() ? "a cost does not fit a 64-bit integer"
                                                : "a cost does not fit a double",
          Status::overflow};
}

Error cancelled_error() {
  return {"cancelled", Status::cancelled};
}

Status fail(GraphAnswer& answer, const Error& error) {
  answer.message = error.message;
  answer.status = error.status;
  return answer.status;
}

void clear_outcome(GraphAnswer& answer) {
  answer.message.clear();
  answer.cycle.clear();
  answer.cycle_cost = 0;
}

Status report_cycle(GraphAnswer& answer, const Graph& graph, Nodes cycle) {
  answer.cycle.clear();
  for (const NodeId row : cycle) {
    answer.cycle.push_back(graph.node_of_row(row));
  }
  std::vector<ArcId> arcs;
  find_cheapest_arcs(graph.adjacency(), cycle, arcs);
  answer.cycle_cost = cost_of_arcs(graph.adjacency(), arcs);
  answer.status = Status::negative_cycle;
  return answer.status;
}

}  // namespace cairnway::graphs
