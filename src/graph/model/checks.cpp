#include "graph/model/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cairnway::graphs {
namespace {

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

std::size_t size_of(const WeightArray& weights) {
  return std::visit([](const auto& all) { return all.size(); }, weights);
}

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

Result<> check_rows(const GraphRows& rows, const GraphHeader& header) {
  const auto have_twins = [&](const auto& weights) {
    return arcs_have_twins(rows, weights, static_cast<NodeId>(header.node_count));
  };
  if (!rows_are_sound(rows, header) || !heads_are_sound(rows, header.node_count) ||
      (!header.directed && !std::visit(have_twins, rows.adjacency.weights))) {
    return Error{"the rows of the graph are inconsistent"};
  }
  return {};
}

}  // namespace cairnway::graphs
