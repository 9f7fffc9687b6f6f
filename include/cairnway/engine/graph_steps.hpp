#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cairnway/engine/graph_map.hpp"

namespace cairnway {

/// The most nodes of a graph whose steps are listed.
inline constexpr std::size_t max_stepped_nodes = 32;
inline constexpr std::size_t max_stepped_edges = 512;  ///< The most edges of such a graph.
/// Its largest weight. Within these limits sums of whole weights are exact.
inline constexpr double max_stepped_weight = 1e9;

/// One comparison: is the route from `from` through `via` to `to` cheaper than the best so far?
struct GraphStep {
  /// From 1: which settled node, which pass over the edges, or which middle node this belongs to.
  std::uint32_t round = 0;
  NodeId from = 0;  ///< The start, or for `floyd-warshall` the row of the table.
  NodeId via = 0;   ///< The node through which `to` might be reached more cheaply.
  /// `no_node` where Dijkstra's search settles `via`, whose cost is then `first`.
  NodeId to = no_node;
  double first = 0;   ///< The cost as far as `via`.
  double second = 0;  ///< The cost from there to `to`.
  /// Whether their sum replaces the cost of `to`.
  bool improves = false;
};

/// A search on a small graph, one comparison at a time.
struct GraphSteps : GraphAnswer {
  /// The costs before the first step: one row from the start, or a row for each node.
  std::vector<std::vector<double>> table;
  std::vector<GraphStep> steps;  ///< Applied to `table` in order, they give the final costs.
};

/// The steps of `dijkstra`, `bellman-ford` or `floyd-warshall` in the order that textbooks give,
/// for teaching; the searches of `GraphMap` reach the same costs in batches. Only `floyd-warshall`
/// goes without a start. With a negative cycle, the steps end at the one that proves it.
Result<GraphSteps> graph_steps(const GraphMap& map, Method method, std::optional<NodeId> start);

}  // namespace cairnway
