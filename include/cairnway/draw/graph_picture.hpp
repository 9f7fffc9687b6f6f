#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/draw/canvas.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/engine/node_places.hpp"
#include "cairnway/graph/graph.hpp"

namespace cairnway {

/// What is drawn on top of a graph.
struct GraphOverlay {
  /// The first is drawn on top. A route without edges runs straight between its nodes.
  std::vector<GraphRoute> routes;
  std::vector<NodeId> starts;  ///< Marked with discs, and named if they are few.
  std::vector<NodeId> goals;   ///< Marked with diamonds, likewise.
  /// Empty, or for each node how far along the `heat` ramp it is; NaN for none.
  std::vector<double> heat;
  /// Empty, or for each node a text to add to its name on a small graph.
  std::vector<std::string> values;
  /// Null, or the line along which an edge runs, in coordinates; empty for a straight one.
  std::function<std::span<const Point>(EdgeId)> shape_of;
};

/// Draws a graph whose nodes are at `places`. A large one is cut to the surroundings of its routes.
Canvas draw_graph(const Graph& graph, std::span<const Point> places, const GraphOverlay& overlay,
                  double longest_side = 1000);

/// The colour of the route at a position in `GraphOverlay::routes`.
Colour route_colour(std::size_t position);

/// A node's label, or its name if it has none.
std::string display_name(const Graph& graph, NodeId node);

}  // namespace cairnway
