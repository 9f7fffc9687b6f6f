#include <algorithm>
#include <numeric>
#include <utility>

#include "cairnway/graph/graph.hpp"
#include "graph/model/checks.hpp"
#include "graph/model/weights.hpp"

namespace cairnway {
namespace {

template <class Item>
void pad(LargeVector<Item>& items) {
  items.reserve(items.size() + Adjacency::padding);
  items.insert(items.end(), Adjacency::padding, 0);
}

/// Takes over the arrays of directed edges that are already in order of their tails.
GraphRows adopt_as_rows(EdgeList& edges, std::size_t node_count) {
  GraphRows rows;
  auto& [first, heads, weights] = rows.adjacency;
  first.assign(node_count + 1, 0);
  for (EdgeId edge = 0; edge < edges.size(); ++edge) {
    first[std::exchange(edges.from[edge], edge) + 1] = edge + 1;
  }
  std::inclusive_scan(first.begin(), first.end(), first.begin(),
                      [](ArcId a, ArcId b) { return std::max(a, b); });
  rows.edge_count = edges.size();
  rows.edge_of_arc = std::move(edges.from);
  heads = std::move(edges.to);
  weights = std::move(edges.weights);
  pad(heads);
  std::visit([](auto& all) { pad(all); }, weights);
  return rows;
}

/// A value for each arc, from one for each edge.
template <class Item>
LargeVector<Item> by_arc(const LargeVector<Item>& items, const LargeVector<EdgeId>& edge_of_arc) {
  LargeVector<Item> spread(edge_of_arc.size() + Adjacency::padding);
  for (std::size_t arc = 0; arc < edge_of_arc.size(); ++arc) {
    spread[arc] = items[edge_of_arc[arc]];
  }
  std::fill(spread.end() - Adjacency::padding, spread.end(), 0);
  return spread;
}

WeightArray by_arc(const WeightArray& weights, const LargeVector<EdgeId>& edge_of_arc) {
  return std::visit([&](const auto& all) { return WeightArray(by_arc(all, edge_of_arc)); },
                    weights);
}

/// A stable counting sort of the arcs by their row. It frees each array of the edges once it has
/// been read, so the two forms are never both in memory whole.
GraphRows sort_into_rows(EdgeList& edges, const GraphHeader& header) {
  const auto count = static_cast<NodeId>(header.node_count);
  const auto for_each_arc_backwards = [&, zones = header.zone_count](auto visit) {
    for (auto edge = static_cast<EdgeId>(edges.size()); edge-- > 0;) {
      const NodeId from = edges.from[edge];
      const NodeId to = edges.to[edge];
      visit(from < zones ? count + from : from, edge);
      if (!header.directed && from != to) {
        visit(to < zones ? count + to : to, edge);
      }
    }
  };
  GraphRows rows;
  rows.edge_count = edges.size();
  LargeVector<ArcId>& first = rows.adjacency.first;
  first.assign(std::size_t{count} + header.zone_count + 1, 0);
  for_each_arc_backwards([ends = first.data()](NodeId row, EdgeId) { ++ends[row]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  rows.edge_of_arc.resize(first.back());
  for_each_arc_backwards([ends = first.data(), slots = rows.edge_of_arc.data()](
                             NodeId row, EdgeId edge) { slots[--ends[row]] = edge; });

  // An undirected edge keeps both its ends in one number, from which either gives the other.
  for (std::size_t edge = 0; !header.directed && edge < edges.size(); ++edge) {
    edges.to[edge] ^= edges.from[edge];
  }
  edges.from = LargeVector<NodeId>();
  edges.to = by_arc(edges.to, rows.edge_of_arc);
  for (NodeId row = 0; !header.directed && row + 1 < first.size(); ++row) {
    for (ArcId arc = first[row]; arc < first[row + 1]; ++arc) {
      edges.to[arc] ^= row < count ? row : row - count;
    }
  }

  rows.adjacency.heads = std::move(edges.to);
  rows.adjacency.weights = by_arc(edges.weights, rows.edge_of_arc);
  return rows;
}

/// Gives each of `count` edges a weight, in the narrowest type.
void settle_weights(WeightArray& weights, std::size_t count) {
  if (graphs::size_of(weights) == 0) {
    auto& ones = weights.emplace<LargeVector<std::int32_t>>();
    ones.reserve(count + Adjacency::padding);
    ones.assign(count, 1);
  } else if (const graphs::WeightType type = graphs::type_for(weights);
             type != static_cast<graphs::WeightType>(weights.index())) {
    weights = graphs::converted(weights, type);
  }
}

}  // namespace

Result<Graph> Graph::build(EdgeList edges, GraphHeader header) {
  CAIRNWAY_TRY(graphs::check_edges(edges, header.directed));
  const std::size_t used = std::max(graphs::bound_of(edges.from), graphs::bound_of(edges.to));
  if (header.node_count == 0) {
    header.node_count = header.names.size() > 0 ? header.names.size() : used;
  }
  CAIRNWAY_TRY(graphs::check_header(header));
  if (used > header.node_count) {
    return Error{"an edge uses node " + std::to_string(used - 1) + ", but the graph has " +
                     std::to_string(header.node_count) + " nodes",
                 Status::invalid_node};
  }
  settle_weights(edges.weights, edges.size());
  const bool in_order =
      header.directed && header.zone_count == 0 && std::ranges::is_sorted(edges.from);
  GraphRows rows =
      in_order ? adopt_as_rows(edges, header.node_count) : sort_into_rows(edges, header);
  return Graph(std::move(rows), std::move(header));
}

Result<std::uint64_t> Graph::set_weights(const WeightArray& weights) {
  if (graphs::size_of(weights) != edge_count()) {
    return Error{"there are " + std::to_string(graphs::size_of(weights)) + " weights for " +
                 std::to_string(edge_count()) + " edges"};
  }
  CAIRNWAY_TRY(graphs::check_finite(weights));
  rows_.adjacency.weights = by_arc(weights, rows_.edge_of_arc);
  settle_weights(rows_.adjacency.weights, adjacency().arc_count());
  for (const ClosedArc& closed : rows_.closed) {
    std::visit([&](auto& stored) { stored[closed.arc] = 0; }, rows_.adjacency.weights);
  }
  measure_weights();
  return ++revision_;
}

Result<Graph> Graph::from_rows(GraphRows rows, GraphHeader header) {
  CAIRNWAY_TRY(graphs::check_header(header));
  CAIRNWAY_TRY(graphs::check_rows(rows, header));
  std::visit([](auto& all) { std::fill(all.end() - Adjacency::padding, all.end(), 0); },
             rows.adjacency.weights);
  CAIRNWAY_TRY(graphs::check_finite(rows.adjacency.weights));
  return Graph(std::move(rows), std::move(header));
}

}  // namespace cairnway
