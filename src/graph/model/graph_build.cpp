#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "cairnway/graph/graph.hpp"
#include "graph/model/weights.hpp"

namespace cairnway {
namespace {

std::size_t size_of(const WeightArray& weights) {
  return std::visit([](const auto& all) { return all.size(); }, weights);
}

/// One more than the highest of `nodes`.
std::size_t bound_of(const LargeVector<NodeId>& nodes) {
  NodeId highest = 0;
  for (const NodeId node : nodes) {
    highest = std::max(highest, node);
  }
  return nodes.empty() ? 0 : std::size_t{highest} + 1;
}

Result<> check_finite(const WeightArray& weights) {
  if (const auto* reals = std::get_if<LargeVector<double>>(&weights)) {
    const auto bad = std::ranges::find_if(*reals, [](double one) { return !std::isfinite(one); });
    if (bad != reals->end()) {
      return Error{"the weight of edge " + std::to_string(bad - reals->begin()) +
                   " is not a finite number"};
    }
  }
  return {};
}

Result<> check_names(const NodeNames& names, std::size_t count) {
  if (names.kind() == NodeNames::Kind::counted) {
    const auto room = std::numeric_limits<std::int64_t>::max() - static_cast<std::int64_t>(count);
    return names.number(0) <= room ? Result<>() : Error{"the node numbers do not fit 64 bits"};
  }
  if (names.size() != count) {
    return Error{"there are " + std::to_string(names.size()) + " names for " +
                 std::to_string(count) + " nodes"};
  }
  for (NodeId node = 1; names.kind() == NodeNames::Kind::numbers && node < count; ++node) {
    if (names.number(node - 1) >= names.number(node)) {
      return Error{"the node numbers do not rise"};
    }
  }
  return {};
}

Result<> check_header(const GraphHeader& header) {
  const std::size_t count = header.node_count;
  if (count > max_graph_nodes) {
    return Error{"the graph has " + std::to_string(count) + " nodes; the limit is " +
                 std::to_string(max_graph_nodes)};
  }
  if (!header.labels.empty() && header.labels.size() != count) {
    return Error{"labels must be given for every node or for none"};
  }
  if (!header.coordinates.empty() && header.coordinates.size() != count) {
    return Error{"coordinates must be given for every node or for none"};
  }
  if (header.zone_count > count) {
    return Error{"the graph has more zones than nodes"};
  }
  return check_names(header.names, count);
}

Result<> check_edges(const EdgeList& edges, bool directed) {
  const std::size_t weight_count = size_of(edges.weights);
  if (edges.to.size() != edges.size() || (weight_count != 0 && weight_count != edges.size())) {
    return Error{"the arrays of the edges differ in length"};
  }
  if (edges.size() > (directed ? max_graph_arcs : max_graph_arcs / 2)) {
    return Error{"the graph has too many edges; the limit is " + std::to_string(max_graph_arcs) +
                 " arcs"};
  }
  return check_finite(edges.weights);
}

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
  if (size_of(weights) == 0) {
    auto& ones = weights.emplace<LargeVector<std::int32_t>>();
    ones.reserve(count + Adjacency::padding);
    ones.assign(count, 1);
  } else if (const graphs::WeightType type = graphs::type_for(weights);
             type != static_cast<graphs::WeightType>(weights.index())) {
    weights = graphs::converted(weights, type);
  }
}

bool rows_are_sound(const GraphRows& rows, const GraphHeader& header) {
  const auto& [first, heads, weights] = rows.adjacency;
  if (first.size() != header.node_count + header.zone_count + 1 || first.front() != 0 ||
      !std::ranges::is_sorted(first)) {
    return false;
  }
  const std::size_t arcs = first.back();
  if (arcs > max_graph_arcs || heads.size() != arcs + Adjacency::padding ||
      size_of(weights) != heads.size() || rows.edge_of_arc.size() != arcs ||
      rows.edge_count > arcs || bound_of(rows.edge_of_arc) > rows.edge_count) {
    return false;
  }
  std::size_t next_arc = 0;
  for (const ClosedArc closed : rows.closed) {
    if (closed.arc < next_arc || closed.arc >= arcs || closed.head >= header.node_count) {
      return false;
    }
    next_arc = closed.arc + 1;
  }
  return bound_of(heads) <= std::max<std::size_t>(1, first.size() - 1);
}

/// Whether every closed arc is a free self-loop, and no other arc leads to a zone's second row.
bool heads_are_sound(const GraphRows& rows, std::size_t node_count) {
  const Adjacency& arcs = rows.adjacency;
  const auto is_second_row = [node_count](NodeId row) { return row >= node_count; };
  auto strays =
      std::count_if(arcs.heads.data(), arcs.heads.data() + arcs.arc_count(), is_second_row);
  for (const ClosedArc closed : rows.closed) {
    const NodeId row = arcs.heads[closed.arc];
    if (closed.arc < arcs.first[row] || closed.arc >= arcs.first[row + 1] ||
        arcs.weight(closed.arc) != 0) {
      return false;
    }
    strays -= is_second_row(row) ? 1 : 0;
  }
  return strays == 0;
}

/// Whether the arcs pair up by their edge, as searches of an undirected graph assume.
template <class Weight>
bool arcs_have_twins(const GraphRows& rows, const LargeVector<Weight>& weights, NodeId node_count) {
  struct Half {
    NodeId from = no_node;
    NodeId to = no_node;
    Weight weight = 0;
    bool closed = false;

    bool operator==(const Half&) const = default;
  };
  const Adjacency& arcs = rows.adjacency;
  LargeVector<Half> awaited(rows.edge_count);
  auto next_closed = rows.closed.begin();
  for (NodeId row = 0; row < arcs.node_count(); ++row) {
    const NodeId from = row < node_count ? row : row - node_count;
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      const bool closed = next_closed != rows.closed.end() && next_closed->arc == arc;
      const NodeId to = closed ? next_closed++->head : arcs.heads[arc];
      Half& half = awaited[rows.edge_of_arc[arc]];
      if (half.from == no_node) {
        half = from == to ? Half() : Half{to, from, weights[arc], closed};
      } else if (std::exchange(half, {}) != Half{from, to, weights[arc], closed}) {
        return false;
      }
    }
  }
  return std::ranges::all_of(awaited, [](const Half& half) { return half.from == no_node; });
}

}  // namespace

Result<Graph> Graph::build(EdgeList edges, GraphHeader header) {
  CAIRNWAY_TRY(check_edges(edges, header.directed));
  const std::size_t used = std::max(bound_of(edges.from), bound_of(edges.to));
  if (header.node_count == 0) {
    header.node_count = header.names.size() > 0 ? header.names.size() : used;
  }
  CAIRNWAY_TRY(check_header(header));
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
  if (size_of(weights) != edge_count()) {
    return Error{"there are " + std::to_string(size_of(weights)) + " weights for " +
                 std::to_string(edge_count()) + " edges"};
  }
  CAIRNWAY_TRY(check_finite(weights));
  rows_.adjacency.weights = by_arc(weights, rows_.edge_of_arc);
  settle_weights(rows_.adjacency.weights, adjacency().arc_count());
  for (const ClosedArc& closed : rows_.closed) {
    std::visit([&](auto& stored) { stored[closed.arc] = 0; }, rows_.adjacency.weights);
  }
  measure_weights();
  return ++revision_;
}

Result<Graph> Graph::from_rows(GraphRows rows, GraphHeader header) {
  CAIRNWAY_TRY(check_header(header));
  const auto have_twins = [&](const auto& weights) {
    return arcs_have_twins(rows, weights, static_cast<NodeId>(header.node_count));
  };
  if (!rows_are_sound(rows, header) || !heads_are_sound(rows, header.node_count) ||
      (!header.directed && !std::visit(have_twins, rows.adjacency.weights))) {
    return Error{"the rows of the graph are inconsistent"};
  }
  std::visit([](auto& all) { std::fill(all.end() - Adjacency::padding, all.end(), 0); },
             rows.adjacency.weights);
  CAIRNWAY_TRY(check_finite(rows.adjacency.weights));
  return Graph(std::move(rows), std::move(header));
}

}  // namespace cairnway
