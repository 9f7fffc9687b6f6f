#include "cairnway/engine/node_places.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"

namespace cairnway {
namespace {

/// Two nodes and how far apart they should be drawn.
struct Spring {
  NodeId a;
  NodeId b;
  double length;
};

/// The fewest edges between each two nodes, taken either way. Parts are kept a little apart.
std::vector<Spring> springs_of(const Graph& graph) {
  EdgeList edges;
  for (const Edge& edge : graph.edges()) {
    edges.add(edge.from, edge.to);
  }
  const GraphMap map(
      *Graph::build(std::move(edges), {.directed = false, .node_count = graph.node_count()}));
  const GraphMatrix hops = map.matrix();
  const double apart = std::max(2.0, 0.7 * hops.costs.summary().max().value() + 1);
  std::vector<Spring> springs;
  for (NodeId a = 0; a < graph.node_count(); ++a) {
    for (NodeId b = 0; b < a; ++b) {
      springs.push_back({a, b, hops.at(a, b).is_finite() ? hops.at(a, b).value() : apart});
    }
  }
  return springs;
}

/// Stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2019).
std::vector<Point> lay_out(const Graph& graph) {
  Random random(1);
  std::vector<Point> places(graph.node_count());
  for (Point& place : places) {
    place = {random.fraction(), random.fraction()};
  }
  std::vector<Spring> springs = springs_of(graph);
  double longest = 1;
  for (const Spring& spring : springs) {
    longest = std::max(longest, spring.length);
  }
  double step = 4 * longest * longest;
  while ((step *= 0.75) > 0.02) {
    for (std::size_t left = springs.size(); left > 0; --left) {
      std::swap(springs[left - 1], springs[random.below(left)]);
      const auto [a, b, wanted] = springs[left - 1];
      const Point gap = places[b] - places[a];
      const double share = std::min(1.0, step / (wanted * wanted)) / 2;
      const Point move = gap * (share * (1 - wanted / std::max(length(gap), 1e-9)));
      places[a] = places[a] + move;
      places[b] = places[b] - move;
    }
  }
  return places;
}

/// Turns a layout so that its longest extent lies across the picture.
void turn_level(std::vector<Point>& places) {
  const auto furthest_from = [&places](Point origin) {
    return std::ranges::max(places, {}, [origin](Point place) { return distance(origin, place); });
  };
  const Point end = furthest_from(places.front());
  const Point axis = end - furthest_from(end);
  for (Point& place : places) {
    place = {dot(axis, place), cross(axis, place)};
  }
}

}  // namespace

Result<std::vector<Point>> place_nodes(const Graph& graph) {
  const std::vector<Point>& coordinates = graph.header().coordinates;
  const bool can_lay_out = graph.node_count() <= max_laid_out_nodes;
  const std::size_t known = std::ranges::count_if(coordinates, is_known);
  if (known > (can_lay_out ? coordinates.size() / 2 : 0)) {
    return coordinates;
  }
  if (!can_lay_out) {
    return Error{"a graph of more than " + std::to_string(max_laid_out_nodes) +
                 " nodes is drawn only if they have coordinates; give them with --node-table"};
  }
  std::vector<Point> places = lay_out(graph);
  if (!places.empty()) {
    turn_level(places);
  }
  return places;
}

}  // namespace cairnway
