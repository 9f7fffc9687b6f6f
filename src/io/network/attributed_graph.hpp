#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/network/network.hpp"
#include "io/network/node_keys.hpp"

namespace cairnway::io {

/// The named values of a run of nodes or edges. It borrows the values' text.
class Attributes {
 public:
  /// The place of a name among `names()`. `fallback` is the value for items that give none.
  std::uint32_t declare(std::string_view name, std::string_view fallback = {});
  void begin_item() { starts_.push_back(values_.size()); }
  /// Sets a value of the item begun last. A later value replaces an earlier one.
  void set(std::uint32_t attribute, std::string_view value) {
    values_.push_back({attribute, value});
  }

  const std::vector<std::string>& names() const { return names_; }
  std::optional<std::size_t> find(std::string_view name) const;
  /// Empty if the item has no such value, or if there is no such attribute.
  std::string_view get(std::size_t item, std::optional<std::size_t> attribute) const;

 private:
  struct Value {
    std::uint32_t attribute;
    std::string_view text;
  };

  NodeNames index_;
  std::vector<std::string> names_;
  std::vector<std::string_view> fallbacks_;
  std::vector<Value> values_;
  std::vector<std::size_t> starts_;
};

/// A graph as GraphML, GML and DOT describe one: nodes and edges with attributes. It picks the
/// weights, names, coordinates and shapes from among them.
class AttributedGraph {
 public:
  explicit AttributedGraph(const NetworkSource& source)
      : source_(source), keys_(source.text.size()) {}

  /// `offset` is where the item stands in the text. Its attributes follow, in `nodes` or `edges`.
  /// A node may be added more than once, and need not be added at all.
  void add_node(std::string_view id, std::size_t offset);
  void add_edge(std::string_view from, std::string_view to, bool is_directed, std::size_t offset);
  /// For a format that may say so only after its edges.
  void make_all_directed();
  Result<Network> finish();

  Attributes nodes;
  Attributes edges;
  /// The coordinate reference system that the file names, if any.
  std::string_view crs;

 private:
  struct EdgeItem {
    NodeId from;
    NodeId to;
    bool is_directed;
    std::size_t offset;
  };

  Result<> write_edges(Network& network) const;
  Result<> describe_nodes(GraphHeader& header) const;
  Error error_at(std::size_t offset, const Error& error) const;

  const NetworkSource& source_;
  NodeKeys keys_;
  std::vector<NodeId> node_keys_;
  std::vector<std::size_t> node_offsets_;
  std::vector<EdgeItem> edge_items_;
};

/// Whether the name of a coordinate reference system is one of the usual geographic ones.
bool is_geographic_crs(std::string_view name);

/// Places the nodes that have no coordinates at the ends of their edges' shapes.
void place_nodes_by_shapes(Network& network);

}  // namespace cairnway::io
