#include "subject.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairnway::testing {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;

namespace {

/// Each weight still fits 32 bits, but few sums of two of the vast ones do.
void add_vast_weights(Random& random, PlainGraph& graph, Signs signs) {
  const std::int64_t vast =
      std::array{536'870'900, 1'073'741'800, 1'500'000'000, 2'147'483'500}[random.below(4)];
  const bool may_lower = signs != Signs::not_negative && random.below(2) == 0;
  if (may_lower && signs == Signs::negative_without_cycles) {
    add_potentials(random, graph, vast);
    return;
  }
  for (PlainEdge& edge : graph.edges) {
    const std::int64_t sign = may_lower && random.below(8) == 0 ? -1 : 1;
    edge.weight += random.below(2) == 0 ? sign * vast : 0;
  }
}

}  // namespace

Subject::Subject(PlainGraph graph, Scale factor, std::vector<Point> coordinates)
    : plain(std::move(graph)), scale(factor), map(build(std::move(coordinates))) {}

Graph Subject::build(std::vector<Point> coordinates) const {
  EdgeList edges;
  for (const PlainEdge& edge : plain.edges) {
    edges.add(edge.from, edge.to, scaled(edge.weight));
  }
  return *Graph::build(std::move(edges), {.directed = plain.directed,
                                          .node_count = plain.nodes,
                                          .coordinates = std::move(coordinates),
                                          .zone_count = plain.zones});
}

GraphCost Subject::scaled(std::int64_t plain_cost) const {
  constexpr std::array<std::int64_t, 4> factors = {1, 40'000'003, (1LL << 33) + 1, (1LL << 53) + 1};
  if (plain_cost == plain_none || plain_cost == plain_unbounded) {
    return cost_of(plain_cost);
  }
  if (scale == Scale::tenths) {
    return static_cast<double>(plain_cost) / 10;
  }
  return plain_cost * factors[static_cast<std::size_t>(scale)];
}

AssertionResult Subject::is(GraphCost cost, std::int64_t plain_cost) const {
  const GraphCost wanted = scaled(plain_cost);
  const double room = 1e-11 * (1 + std::abs(wanted.value()));
  const bool near = wanted.is_finite() && std::abs(cost.value() - wanted.value()) < room;
  if (scale == Scale::tenths ? near || cost == wanted : cost.text() == wanted.text()) {
    return AssertionSuccess();
  }
  return AssertionFailure() << cost.text() << " should be " << wanted.text();
}

AssertionResult Subject::are(const CostArray& costs,
                             const std::vector<std::int64_t>& plain_costs) const {
  if (costs.size() != plain_costs.size()) {
    return AssertionFailure() << costs.size() << " costs, not " << plain_costs.size();
  }
  for (std::size_t index = 0; index < costs.size(); ++index) {
    if (AssertionResult same = is(costs[index], plain_costs[index]); !same) {
      return same << " at " << index;
    }
  }
  return AssertionSuccess();
}

std::int64_t Subject::price(const GraphRoute& route) const {
  std::int64_t cost = 0;
  for (const EdgeId edge : route.edges) {
    cost += plain.edges.at(edge).weight;
  }
  return cost;
}

AssertionResult Subject::is_route(const GraphRoute& route, std::int64_t plain_cost) const {
  if (route.edges.size() + 1 != route.nodes.size() || route.weights.size() != route.edges.size()) {
    return AssertionFailure() << "the lists of the route differ in length";
  }
  for (std::size_t step = 0; step < route.edges.size(); ++step) {
    const PlainEdge edge = plain.edges.at(route.edges[step]);
    const std::pair ends(route.nodes[step], route.nodes[step + 1]);
    const bool joins = ends == std::pair(edge.from, edge.to) ||
                       (!plain.directed && ends == std::pair(edge.to, edge.from));
    if (!joins || !is(route.weights[step], edge.weight) || (step > 0 && ends.first < plain.zones)) {
      return AssertionFailure() << "step " << step << " is not allowed";
    }
  }
  if (price(route) != plain_cost) {
    return AssertionFailure() << "the edges add up to " << price(route) << ", not " << plain_cost;
  }
  return is(route.cost, plain_cost);
}

AssertionResult Subject::has_negative_cycle(const GraphAnswer& answer) const {
  const std::vector<NodeId>& cycle = answer.cycle;
  if (cycle.size() < 2 || cycle.front() != cycle.back()) {
    return AssertionFailure() << "the cycle is not closed";
  }
  std::int64_t cost = 0;
  for (std::size_t step = 1; step < cycle.size(); ++step) {
    std::int64_t cheapest = plain_none;
    for (const auto [from, to, weight] : plain.arcs()) {
      cheapest =
          from == cycle[step - 1] && to == cycle[step] ? std::min(cheapest, weight) : cheapest;
    }
    if (cheapest == plain_none) {
      return AssertionFailure() << "step " << step << " of the cycle has no edge";
    }
    cost += cheapest;
  }
  return cost < 0 ? is(answer.cycle_cost, cost) : AssertionFailure() << "the cycle costs " << cost;
}

Subject small_subject(Random& random, Signs signs, std::uint32_t most_nodes) {
  const std::uint32_t nodes = 1 + random.below(most_nodes);
  const std::int64_t most = std::array{1, 3, 20}[random.below(3)];
  const std::int64_t least = signs == Signs::any ? -1 - most / 5 : random.below(2);
  PlainGraph graph = scattered_graph(random, nodes, random.below(4 * nodes), least, most);
  graph.zones =
      signs == Signs::not_negative && random.below(3) == 0 ? random.below(nodes / 2 + 1) : 0;
  if (signs == Signs::negative_without_cycles) {
    add_potentials(random, graph, 20);
  } else {
    graph.directed = random.below(signs == Signs::any ? 8 : 3) > 0;
  }
  if (random.below(4) == 0) {
    add_vast_weights(random, graph, signs);
    return Subject(std::move(graph));
  }
  return Subject(std::move(graph), static_cast<Scale>(random.below(scale_count)));
}

GraphMap map_of(EdgeList edges, GraphHeader header) {
  return GraphMap(*Graph::build(std::move(edges), std::move(header)));
}

bool repeats_a_node(std::vector<NodeId> nodes) {
  std::ranges::sort(nodes);
  return std::ranges::adjacent_find(nodes) != nodes.end();
}

}  // namespace cairnway::testing
