#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/graph/graph.hpp"
#include "cairnway/io/edge_shapes.hpp"
#include "cairnway/io/network_options.hpp"
#include "io/limits.hpp"

namespace cairnway::io {

/// The coordinates of a node whose place is not known.
inline constexpr Point nowhere = {std::numeric_limits<double>::quiet_NaN(),
                                  std::numeric_limits<double>::quiet_NaN()};

/// A graph as a reader found it, before a node table is joined to it and it is built.
struct Network {
  EdgeList edges;
  GraphHeader header;
  EdgeShapes shapes;
  /// The coordinate reference system that the file names, if any.
  std::string crs;
  /// Whether the weights are still to be measured between the nodes' coordinates.
  bool needs_lengths = false;
  /// Whether the file describes its nodes itself, so that the options for columns apply to it.
  bool has_node_attributes = false;
  /// What the reader assumed or passed over, a line for each.
  std::vector<std::string> notes;
};

/// What each reader of graphs is given.
struct NetworkSource {
  std::string_view text;
  NetworkOptions options;
  TableOptions table;
  ReadLimits limits;
};

/// The 9th DIMACS Challenge's `.gr`, with or without its `p` line.
Result<Network> read_dimacs(const NetworkSource& source);
/// Matrix Market, in coordinate or array form.
Result<Network> read_matrix_market(const NetworkSource& source);
/// A table with a row for each edge. `vertices` lists nodes that may have no edge, one a line.
Result<Network> read_edge_list(const NetworkSource& source, std::string_view vertices = {});
/// A square table with a cell for each pair of nodes.
Result<Network> read_adjacency_matrix(const NetworkSource& source);
/// Whichever of those two the table is.
Result<Network> read_network_table(const NetworkSource& source);
/// Lines that each hold a node and then its neighbours.
Result<Network> read_adjacency_lists(const NetworkSource& source);
/// The link file of Transportation Networks for Research.
Result<Network> read_tntp(const NetworkSource& source);
Result<Network> read_graphml(const NetworkSource& source);
Result<Network> read_gml(const NetworkSource& source);
Result<Network> read_dot(const NetworkSource& source);
Result<Network> read_geojson_lines(const NetworkSource& source);

/// Takes names and coordinates from a table of nodes or from a DIMACS `.co` file.
Result<> join_node_table(Network& network, const NetworkSource& table);
/// The same for a `.co` file alone.
Result<> join_dimacs_coordinates(Network& network, const NetworkSource& source);

/// Refuses a number of nodes that is past the limit, or out of all proportion to the file's size.
Result<> check_declared_nodes(std::int64_t count, const NetworkSource& source);

/// Measures the edges that need it, applies the options that all formats share, and builds.
Result<Graph> build_graph(Network& network, const NetworkOptions& options);

}  // namespace cairnway::io
