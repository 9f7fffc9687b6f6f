#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <variant>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/graph/cost.hpp"

namespace cairnway {

/// A node's position in its graph, from 0, whatever its file calls it.
using NodeId = std::uint32_t;
/// An edge's position in the list that its graph was built from, from 0.
using EdgeId = std::uint32_t;
/// A position in `Adjacency::heads`. An undirected edge has an arc each way.
using ArcId = std::uint32_t;

/// Stands for no node, as the predecessor of a start does.
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();
inline constexpr ArcId no_arc = std::numeric_limits<ArcId>::max();  ///< Stands for no arc.

/// Weights in one of the three types that searches read.
using WeightArray =
    std::variant<LargeVector<std::int32_t>, LargeVector<std::int64_t>, LargeVector<double>>;

/// Compressed rows: what every search reads. The arcs that leave `node` are those from
/// `first[node]` up to `first[node + 1]`. Parallel arcs and self-loops may occur.
struct Adjacency {
  /// `heads` and `weights` end in this many zeros, so that vector loads may pass the last arc.
  static constexpr std::size_t padding = 16;

  LargeVector<ArcId> first = {0};  ///< Where each node's arcs begin, and where the last one's end.
  LargeVector<NodeId> heads;       ///< The node that each arc leads to.
  WeightArray weights;             ///< By arc.

  /// The number of rows. In a `Graph` each zone has a second one.
  NodeId node_count() const { return static_cast<NodeId>(first.size() - 1); }
  /// Without the padding.
  ArcId arc_count() const { return first.back(); }
  /// Whether the weights are integers, so that costs are exact.
  bool has_whole_weights() const { return !std::holds_alternative<LargeVector<double>>(weights); }
  /// In any type, which is too slow for an inner loop.
  GraphCost weight(ArcId arc) const {
    return std::visit([arc](const auto& all) { return GraphCost(all[arc]); }, weights);
  }

  /// The first of the cheapest arcs from `from` to `to`, or `no_arc`.
  ArcId cheapest_arc(NodeId from, NodeId to) const;
  /// The same nodes with every arc turned round.
  Adjacency reversed() const;
  /// The memory of the three arrays.
  std::size_t bytes() const;
};

}  // namespace cairnway
