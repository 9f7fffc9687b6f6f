#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/graph/adjacency.hpp"
#include "cairnway/graph/cost.hpp"
#include "cairnway/graph/node_names.hpp"

namespace cairnway {

/// The most nodes that a graph may have.
inline constexpr std::size_t max_graph_nodes = 250'000'000;
/// The most arcs. An undirected edge counts as two.
inline constexpr std::size_t max_graph_arcs = 4'000'000'000;

/// One edge. In an edit, a weight of `GraphCost()` closes the edge.
struct Edge {
  NodeId from = 0;       ///< Its tail, if the graph is directed.
  NodeId to = 0;         ///< Its head, which may be `from` again.
  GraphCost weight = 1;  ///< It may be negative.
};

/// Edges as parallel arrays. Fill them through `add`, or directly.
struct EdgeList {
  LargeVector<NodeId> from;  ///< The tail of each edge. An edge's position here is its `EdgeId`.
  LargeVector<NodeId> to;    ///< The head of each edge.
  /// Left empty, every edge weighs 1.
  WeightArray weights;

  EdgeList() = default;
  /// For a few edges that are written out, as in `{{0, 1, 5}, {1, 2, 2.5}}`.
  EdgeList(std::initializer_list<Edge> edges);

  /// The number of edges.
  std::size_t size() const { return from.size(); }
  /// Makes room for `count` edges, and for the padding that lets a graph take over the arrays.
  void reserve(std::size_t count);

  /// Appends an edge, widening `weights` to 64 bits or to doubles if it needs that.
  void add(NodeId tail, NodeId head, GraphCost weight = 1) {
    from.push_back(tail);
    to.push_back(head);
    auto* const narrow = std::get_if<LargeVector<std::int32_t>>(&weights);
    if (narrow != nullptr && weight.is_whole() &&
        weight.whole() == static_cast<std::int32_t>(weight.whole())) {
      narrow->push_back(static_cast<std::int32_t>(weight.whole()));
    } else {
      add_wide_weight(weight);
    }
  }

 private:
  void add_wide_weight(GraphCost weight);
};

/// All that describes a graph apart from its edges.
struct GraphHeader {
  bool directed = true;  ///< If not, each edge can be taken both ways.
  /// Left at 0, it is the number of listed names or else one more than the highest node of an edge.
  std::size_t node_count = 0;
  NodeNames names;  ///< By default the nodes are numbered from 0.
  /// Empty, or a second name for each node, such as a station's beside its number. Labels may be
  /// blank or repeat; one that is unique finds its node.
  std::vector<std::string> labels;
  /// Empty, or a point for each node: NaN where it is not known.
  std::vector<Point> coordinates;
  /// Whether x and y are longitude and latitude, in degrees.
  bool geographic = false;
  /// The nodes below this are zones: a route may start or end at one, but not pass through it.
  NodeId zone_count = 0;
  /// Where the weights came from, for people: "column 'time'", or "1 for every edge".
  std::string weight_source;
};

/// An arc that an edit has closed. In the rows it is a self-loop of weight 0 until it reopens.
struct ClosedArc {
  ArcId arc = 0;    ///< Its position in the rows.
  NodeId head = 0;  ///< Where it leads when it is open.
};

/// A graph's edges as it stores them.
struct GraphRows {
  /// A row for each node and then one for each zone, which holds the arcs that leave the zone.
  Adjacency adjacency;
  /// The edge of each arc.
  LargeVector<EdgeId> edge_of_arc;
  std::size_t edge_count = 0;  ///< Fewer than the arcs, if the graph is undirected.
  /// In rising order of arc.
  std::vector<ClosedArc> closed;
};

/// A directed or undirected graph with whole or double weights. Search it through a `GraphMap`.
class Graph {
 public:
  /// Sorts the edges into rows, in linear time. Weights are kept in the narrowest exact type.
  /// Refuses a node that is out of range and a weight that is not finite. Move the edges in, and
  /// their memory becomes the graph's.
  static Result<Graph> build(EdgeList edges, GraphHeader header = {});
  /// Adopts what `rows()` and `header()` gave, after checking all of it.
  static Result<Graph> from_rows(GraphRows rows, GraphHeader header);

  /// As it was given, with `node_count` filled in.
  const GraphHeader& header() const { return header_; }
  /// The edges as they are stored. An edit may move the arrays.
  const GraphRows& rows() const { return rows_; }
  /// The part of `rows()` that searches read.
  const Adjacency& adjacency() const { return rows_.adjacency; }
  /// Whether an edge can be taken only from its tail to its head.
  bool directed() const { return header_.directed; }
  /// Nodes without edges count. No edit changes it.
  NodeId node_count() const { return static_cast<NodeId>(header_.node_count); }
  /// Closed edges count, since they keep their numbers.
  std::size_t edge_count() const { return rows_.edge_count; }
  /// Every edge, by number, with its present weight. An undirected edge starts at its lower node.
  std::vector<Edge> edges() const;

  /// The row of `adjacency()` where routes from `node` start. Only a zone's differs from the node.
  NodeId departure(NodeId node) const {
    return node < header_.zone_count ? node_count() + node : node;
  }
  /// The node that a row of `adjacency()` belongs to.
  NodeId node_of_row(NodeId row) const { return row < node_count() ? row : row - node_count(); }

  /// What the file calls a node.
  std::string name(NodeId node) const { return header_.names.name(node); }
  /// The node with this name or label, or an `invalid_node` error that suggests the nearest.
  Result<NodeId> find(std::string_view name) const;
  /// The node that the file calls by this number, which need not be its `NodeId`.
  Result<NodeId> find(std::int64_t number) const;

  /// Whether any open edge weighs less than 0.
  bool has_negative_weight() const { return negative_arcs_ > 0; }
  /// No weight is further from zero than this.
  double weight_bound() const { return weight_bound_; }

  /// Gives each weight to every edge between its two nodes, or to a new edge if there is none.
  /// Applies every edit or none, and returns the new revision.
  Result<std::uint64_t> edit(std::span<const Edge> edits);
  /// Gives every edge a new weight, by its number. A closed edge stays closed. Returns the new
  /// revision.
  Result<std::uint64_t> set_weights(const WeightArray& weights);
  /// The number of calls of `edit` and `set_weights` that have succeeded.
  std::uint64_t revision() const { return revision_; }

  /// The memory of the rows, names, labels and coordinates.
  std::size_t bytes() const;

 private:
  Graph(GraphRows rows, GraphHeader header);
  Result<> check_edits(std::span<const Edge> edits) const;
  bool set_arcs(NodeId from, NodeId to, GraphCost weight);
  void add_edges(std::span<const Edge> edges);
  void measure_weights();

  GraphHeader header_;
  GraphRows rows_;
  std::size_t negative_arcs_ = 0;
  double weight_bound_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace cairnway
