#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cairnway/core/method.hpp"
#include "cairnway/core/status.hpp"
#include "cairnway/graph/adjacency.hpp"
#include "cairnway/graph/cost_array.hpp"
#include "cairnway/search/best_first.hpp"

namespace cairnway {

/// What every answer about a graph says.
struct GraphAnswer {
  Status status = Status::error;  ///< Only `ok` means that the answer is complete.
  /// The cause, when `status` is `error`, `invalid_node` or `overflow`.
  std::string message;
  /// The method that ran, which is never `automatic`.
  Method method = Method::automatic;
  /// With `negative_cycle`, the nodes of one such cycle in order. The first is also the last.
  std::vector<NodeId> cycle;
  /// What one turn round `cycle` costs, over the cheapest edge of each step.
  GraphCost cycle_cost = 0;

  /// Whether `status` is `ok`.
  explicit operator bool() const { return status == Status::ok; }
};

/// How to find a path on a graph. The defaults give the shortest path by the fastest method.
struct GraphPathOptions {
  Method method = Method::automatic;  ///< One that cannot honour the other options is refused.
  /// The most nodes between the start and the goal: 0 allows one edge.
  std::optional<std::uint64_t> max_stops;
  /// A goal that costs more is unreachable.
  GraphCost max_cost;
  /// The most nodes to expand before answering `out_of_budget`.
  std::uint64_t budget = unlimited;
  /// Fill `GraphPath::expanded_nodes`.
  bool trace = false;
};

/// A walk through a graph.
struct GraphRoute {
  GraphCost cost;  ///< The sum of `weights`; infinite if there is no route.
  /// From the start to the goal, both included.
  std::vector<NodeId> nodes;
  std::vector<EdgeId> edges;       ///< The edge that each step takes.
  std::vector<GraphCost> weights;  ///< The weight of each of those edges.
};

/// The answer to a path request on a graph.
struct GraphPath : GraphAnswer, GraphRoute {
  /// Whether the method promises the cheapest path.
  bool optimal = false;
  std::uint64_t expanded = 0;  ///< The nodes that the search expanded, some perhaps twice.
  /// The nodes that the search expanded, in order, if `trace` asked for them.
  std::vector<NodeId> expanded_nodes;
};

/// The two ends of one query in a batch.
struct GraphTrip {
  NodeId start = 0;  ///< A position, not a name: see `Graph::find`.
  NodeId goal = 0;   ///< Likewise.
};

/// The cheapest loop-free routes between two nodes, cheapest first.
struct GraphRoutes : GraphAnswer {
  std::vector<GraphRoute> routes;  ///< Fewer than were asked for if there are no more.
};

/// The route whose weights, read as probabilities, have the largest product. `cost` is that
/// product.
struct ProbablePath : GraphAnswer, GraphRoute {
  /// The nearest double, which may be 0.
  double probability = 0;
  double log10_probability = 0;  ///< It still tells routes apart where `probability` is 0.
};

/// How to compute distances or a matrix.
struct DistanceOptions {
  /// `bfs` and `dfs` count edges; the other methods add weights.
  Method method = Method::automatic;
  /// Nodes that cost more have no route.
  GraphCost max_cost;
  /// Fill `predecessors`, from which paths are read.
  bool predecessors = false;
};

/// The costs from the nearest of some starts to every node.
struct GraphDistances : GraphAnswer {
  CostArray distances;  ///< By node.
  /// If asked for, the node before each on its route: `no_node` at a start and where none leads.
  LargeVector<NodeId> predecessors;
};

/// The costs from each of some starts to each of some goals, or a block of rows of them.
struct GraphMatrix : GraphAnswer {
  /// The position among the starts of this block's first row.
  std::size_t first_row = 0;
  std::size_t rows = 0;  ///< How many starts this block has.
  /// The node of each column.
  std::vector<NodeId> goals;
  /// Row by row.
  CostArray costs;
  /// If asked for, a row of predecessors for each start, with an entry for every node.
  LargeVector<NodeId> predecessors;

  /// One entry, unchecked. `row` counts from this block's first.
  GraphCost at(std::size_t row, std::size_t column) const {
    return costs[row * goals.size() + column];
  }
};

/// When the last node hears a signal, and which node that is.
struct NetworkDelay : GraphAnswer {
  GraphCost cost;  ///< The largest distance; infinite if a node never hears it.
  /// With `unreachable`, the first node that never hears it.
  NodeId node = no_node;
};

/// How many other nodes each node reaches within a threshold.
struct NeighbourCounts : GraphAnswer {
  /// The node with the fewest: the highest, on a tie.
  NodeId node = no_node;
  std::vector<std::uint32_t> counts;  ///< By node.
};

}  // namespace cairnway
