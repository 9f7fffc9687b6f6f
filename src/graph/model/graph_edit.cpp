#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "cairnway/graph/graph.hpp"
#include "graph/model/weights.hpp"

namespace cairnway {
namespace {

using Ends = std::pair<NodeId, NodeId>;

struct NewArc {
  NodeId row;
  NodeId head;
  EdgeId edge;
  GraphCost weight;
};

void set_weight(WeightArray& weights, ArcId arc, GraphCost weight) {
  const auto set = [&]<class Weight>(LargeVector<Weight>& all) {
    all[arc] = graphs::weight_as<Weight>(weight);
  };
  std::visit(set, weights);
}

/// Opens a gap at each of `positions`, which rise, moving each item once.
template <class Item>
void open_gaps(LargeVector<Item>& items, std::span<const ArcId> positions) {
  std::size_t end = items.size();
  items.reserve(end + positions.size());
  items.resize(end + positions.size());
  for (std::size_t shift = positions.size(); shift > 0; --shift) {
    const std::size_t begin = positions[shift - 1];
    std::copy_backward(items.data() + begin, items.data() + end, items.data() + end + shift);
    end = begin;
  }
}

/// Puts each arc at the end of its row; `arcs` is in order of row.
void insert_arcs(GraphRows& rows, std::span<const NewArc> arcs) {
  Adjacency& adjacency = rows.adjacency;
  std::vector<ArcId> positions;
  for (const NewArc& arc : arcs) {
    positions.push_back(adjacency.first[arc.row + 1]);
  }
  open_gaps(adjacency.heads, positions);
  open_gaps(rows.edge_of_arc, positions);
  std::visit([&](auto& weights) { open_gaps(weights, positions); }, adjacency.weights);
  for (ArcId index = 0; index < arcs.size(); ++index) {
    const ArcId arc = positions[index] + index;
    adjacency.heads[arc] = arcs[index].head;
    rows.edge_of_arc[arc] = arcs[index].edge;
    set_weight(adjacency.weights, arc, arcs[index].weight);
  }
  ArcId inserted = 0;
  for (NodeId row = 0; row < adjacency.node_count(); ++row) {
    while (inserted < arcs.size() && arcs[inserted].row == row) {
      ++inserted;
    }
    adjacency.first[row + 1] += inserted;
  }
  for (ClosedArc& closed : rows.closed) {
    closed.arc += std::ranges::upper_bound(positions, closed.arc) - positions.begin();
  }
}

bool rounds_as_double(GraphCost weight) {
  return weight.is_whole() &&
         (weight.value() >= 0x1p63 || static_cast<std::int64_t>(weight.value()) != weight.whole());
}

std::string weight_text(const Graph& graph, const Edge& edge) {
  return "the weight " + edge.weight.text() + " from " + quote(graph.name(edge.from)) + " to " +
         quote(graph.name(edge.to));
}

/// The same for all the edges that one edit changes.
Ends ends_of(const Graph& graph, const Edge& edge) {
  return !graph.directed() && edge.to < edge.from ? Ends(edge.to, edge.from)
                                                  : Ends(edge.from, edge.to);
}

/// An edge whose weight after the edits no double can hold.
std::optional<Edge> find_rounded_edge(const Graph& graph, std::span<const Edge> edits) {
  std::map<Ends, Edge> rounded;
  for (const Edge& edge : graph.weight_bound() >= 0x1p53 ? graph.edges() : std::vector<Edge>()) {
    if (rounds_as_double(edge.weight)) {
      rounded.emplace(ends_of(graph, edge), edge);
    }
  }
  for (const Edge& edit : edits) {
    rounded.erase(ends_of(graph, edit));
    if (rounds_as_double(edit.weight)) {
      rounded.emplace(ends_of(graph, edit), edit);
    }
  }
  return rounded.empty() ? std::nullopt : std::optional(rounded.begin()->second);
}

/// Refuses edits that would turn whole weights into doubles which cannot hold them all.
Result<> check_stays_exact(const Graph& graph, std::span<const Edge> edits) {
  if (!graph.adjacency().has_whole_weights()) {
    return {};
  }
  const auto real = std::ranges::find_if(edits, [](const Edge& edit) {
    return edit.weight.is_finite() && graphs::type_for(edit.weight) == graphs::WeightType::real;
  });
  if (real == edits.end()) {
    return {};
  }
  if (const std::optional<Edge> lost = find_rounded_edge(graph, edits)) {
    return Error{weight_text(graph, *real) + " would make every weight a double, and so round " +
                 weight_text(graph, *lost) + "; give an integer, or replace all the weights"};
  }
  return {};
}

}  // namespace

Result<std::uint64_t> Graph::edit(std::span<const Edge> edits) {
  CAIRNWAY_TRY(check_edits(edits));
  std::vector<Edge> added;
  std::map<Ends, std::size_t> position_of_added;
  for (const Edge& edit : edits) {
    if (edit.weight.is_finite()) {
      graphs::widen_for(rows_.adjacency.weights, edit.weight);
      weight_bound_ = std::max(weight_bound_, std::abs(edit.weight.value()));
    }
    if (set_arcs(edit.from, edit.to, edit.weight)) {
      if (!directed()) {
        set_arcs(edit.to, edit.from, edit.weight);
      }
      continue;
    }
    const auto [entry, is_new] = position_of_added.emplace(ends_of(*this, edit), added.size());
    if (is_new) {
      added.push_back(edit);
    }
    added[entry->second].weight = edit.weight;
  }
  std::erase_if(added, [](const Edge& edge) { return !edge.weight.is_finite(); });
  if (!added.empty()) {
    add_edges(added);
  }
  return ++revision_;
}

Result<> Graph::check_edits(std::span<const Edge> edits) const {
  for (const Edge& edit : edits) {
    if (const NodeId highest = std::max(edit.from, edit.to); highest >= node_count()) {
      return Error{"an edit uses node " + std::to_string(highest) + ", but the graph has " +
                       std::to_string(node_count()) + " nodes",
                   Status::invalid_node};
    }
    if (!edit.weight.is_finite() && !edit.weight.is_unreachable()) {
      return Error{"the weight from " + quote(name(edit.from)) + " to " + quote(name(edit.to)) +
                   " is not a finite number"};
    }
  }
  if (2 * edits.size() > max_graph_arcs - adjacency().arc_count()) {
    return Error{"the edits could pass the limit of " + std::to_string(max_graph_arcs) + " arcs"};
  }
  return check_stays_exact(*this, edits);
}

bool Graph::set_arcs(NodeId from, NodeId to, GraphCost weight) {
  Adjacency& arcs = rows_.adjacency;
  const NodeId row = departure(from);
  auto closed = std::ranges::lower_bound(rows_.closed, arcs.first[row], {}, &ClosedArc::arc);
  bool found = false;
  for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
    const bool was_closed = closed != rows_.closed.end() && closed->arc == arc;
    if ((was_closed ? closed->head : arcs.heads[arc]) != to) {
      closed += was_closed ? 1 : 0;
      continue;
    }
    found = true;
    negative_arcs_ -= negative_arcs_ > 0 && arcs.weight(arc).value() < 0 ? 1 : 0;
    negative_arcs_ += weight.value() < 0 ? 1 : 0;
    arcs.heads[arc] = weight.is_finite() ? to : row;
    set_weight(arcs.weights, arc, weight.is_finite() ? weight : 0);
    if (!weight.is_finite()) {
      closed = (was_closed ? closed : rows_.closed.insert(closed, {arc, to})) + 1;
    } else if (was_closed) {
      closed = rows_.closed.erase(closed);
    }
  }
  return found;
}

void Graph::add_edges(std::span<const Edge> edges) {
  std::vector<NewArc> arcs;
  for (const auto& [from, to, weight] : edges) {
    const auto edge = static_cast<EdgeId>(rows_.edge_count++);
    arcs.push_back({departure(from), to, edge, weight});
    if (!directed() && from != to) {
      arcs.push_back({departure(to), from, edge, weight});
    }
  }
  std::ranges::stable_sort(arcs, {}, &NewArc::row);
  insert_arcs(rows_, arcs);
  measure_weights();
}

}  // namespace cairnway
