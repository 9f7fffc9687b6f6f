#include "io/network/network.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/io/geography.hpp"
#include "io/text/wording.hpp"

namespace cairnway::io {
namespace {

/// Nodes without edges take memory and no room in a file. This many are always allowed.
constexpr std::size_t most_unmentioned_nodes = std::size_t{1} << 24;

Result<> settle_coordinates(GraphHeader& header, const NetworkOptions& options) {
  if (header.coordinates.empty()) {
    return options.coordinates ? Error{"--coordinates needs nodes that have coordinates"}
                               : Result<>();
  }
  if (options.coordinates) {
    header.geographic = options.coordinates == Coordinates::geographic;
  } else if (options.weight == "great-circle") {
    header.geographic = true;
  }
  for (NodeId node = 0; header.geographic && node < header.coordinates.size(); ++node) {
    const Point point = header.coordinates[node];
    if (!std::isnan(point.x) && !is_on_globe(point)) {
      return Error{"node " + quote(header.names.name(node)) + " is at " + point_text(point) +
                   ", which is not a longitude and a latitude; use --coordinates planar, or " +
                   "--x-column and --y-column"};
    }
  }
  return {};
}

Result<> measure_edges(Network& network, const NetworkOptions& options) {
  GraphHeader& header = network.header;
  if (header.coordinates.empty()) {
    return Error{"--weight " + options.weight + " needs coordinates; give them with --node-table"};
  }
  EdgeList measured;
  EdgeShapes shapes;
  for (std::size_t edge = 0; edge < network.edges.size(); ++edge) {
    const NodeId from = network.edges.from[edge];
    const NodeId to = network.edges.to[edge];
    const Point tail = header.coordinates[from];
    const Point head = header.coordinates[to];
    if (!std::isnan(tail.x) && !std::isnan(head.x)) {
      if (!network.shapes.of(edge).empty()) {
        shapes.add(measured.size(), network.shapes.of(edge));
      }
      measured.add(from, to, ground_distance(tail, head, header.geographic));
    } else if (!options.skip_missing) {
      return Error{"node " + quote(header.names.name(std::isnan(tail.x) ? from : to)) +
                   " has no coordinates; --skip-missing leaves its edges out"};
    }
  }
  if (const std::size_t lost = network.edges.size() - measured.size(); lost > 0) {
    network.notes.push_back("left out " + counted(lost, "edge") + " without coordinates");
  }
  network.edges = std::move(measured);
  network.shapes = std::move(shapes);
  header.weight_source =
      header.geographic ? "great-circle distance in metres" : "straight-line distance";
  return {};
}

}  // namespace

Result<> check_declared_nodes(std::int64_t count, const NetworkSource& source) {
  CAIRNWAY_TRY(check_nodes(source.limits, count));
  const std::size_t limit = std::min(max_graph_nodes, most_unmentioned_nodes + source.text.size());
  if (count < 1) {
    return Error{"the number of nodes must be at least 1"};
  }
  if (static_cast<std::size_t>(count) > limit) {
    return Error{std::to_string(count) + " nodes are more than a file of this size may declare (" +
                 std::to_string(limit) + ")"};
  }
  return {};
}

Result<Graph> build_graph(Network& network, const NetworkOptions& options) {
  GraphHeader& header = network.header;
  if (options.directed && options.undirected) {
    return Error{"--directed and --undirected do not go together"};
  }
  CAIRNWAY_TRY(settle_coordinates(header, options));
  if (network.needs_lengths) {
    CAIRNWAY_TRY(measure_edges(network, options));
  }
  const auto unplaced =
      std::ranges::count_if(header.coordinates, [](Point point) { return std::isnan(point.x); });
  if (unplaced > 0) {
    network.notes.push_back(counted(unplaced, "node") + " without coordinates");
  }
  header.directed &= !options.undirected;
  return Graph::build(std::move(network.edges), std::move(header));
}

}  // namespace cairnway::io
