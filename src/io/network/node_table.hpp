#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/network/network.hpp"

namespace cairnway::io {

/// Which columns or attributes of the nodes hold their names and coordinates.
struct NodeColumns {
  std::optional<std::size_t> name;
  std::optional<std::size_t> x;
  std::optional<std::size_t> y;
  /// Whether the coordinates are called longitude and latitude.
  bool geographic = false;
};

/// Takes those that the options name, and finds the rest by their usual names.
Result<NodeColumns> find_node_columns(std::span<const std::string> columns,
                                      const NetworkOptions& options);

/// The options for the nodes of a graph's own file: none of the columns if a node table has them.
NetworkOptions for_own_nodes(NetworkOptions options);

/// Gives a node the name and coordinates in these fields, of which any may be empty.
Result<> describe_node(GraphHeader& header, NodeId node, std::string_view name, std::string_view x,
                       std::string_view y);

}  // namespace cairnway::io
