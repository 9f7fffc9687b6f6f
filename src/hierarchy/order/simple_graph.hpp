#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace cairnway {

/// Stands for no node, arc or position.
inline constexpr std::uint32_t nowhere = std::numeric_limits<std::uint32_t>::max();

/// An undirected graph without weights, loops or parallel edges, in compressed rows.
struct SimpleGraph {
  std::vector<std::uint32_t> first = {0};
  std::vector<std::uint32_t> neighbours;

  /// Joins each tail to its head.
  static SimpleGraph from_arcs(std::uint32_t node_count, std::span<const std::uint32_t> tails,
                               std::span<const std::uint32_t> heads);

  std::uint32_t size() const { return static_cast<std::uint32_t>(first.size() - 1); }
  std::uint32_t degree(std::uint32_t node) const { return first[node + 1] - first[node]; }
  std::span<const std::uint32_t> around(std::uint32_t node) const {
    return {neighbours.data() + first[node], degree(node)};
  }
  /// Makes the neighbours appended since the last call those of a new node.
  void end_row() { first.push_back(static_cast<std::uint32_t>(neighbours.size())); }

  /// The same graph with `order[i]` as node `i`, and each node's neighbours in falling order.
  SimpleGraph renumbered(std::span<const std::uint32_t> order) const;
};

/// A graph whose nodes stand for those of a larger one.
struct Subgraph {
  SimpleGraph graph;
  std::vector<std::uint32_t> originals;
};

}  // namespace cairnway
