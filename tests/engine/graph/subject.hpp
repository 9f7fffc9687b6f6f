#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cairnway/engine/graph_map.hpp"
#include "support/plain_graph.hpp"

namespace cairnway::testing {

/// What the whole weights of a plain graph are multiplied by, to reach each type of cost.
enum class Scale : std::uint8_t { one, past_32_bit_sums, wide, past_64_bit_bounds, tenths };
inline constexpr std::uint64_t scale_count = 5;

/// A map under test, beside the plain graph that it was made from.
class Subject {
 public:
  explicit Subject(PlainGraph graph, Scale factor = Scale::one,
                   std::vector<Point> coordinates = {});

  /// What a plain weight or distance is in the map.
  GraphCost scaled(std::int64_t plain_cost) const;
  ::testing::AssertionResult is(GraphCost cost, std::int64_t plain_cost) const;
  ::testing::AssertionResult are(const CostArray& costs,
                                 const std::vector<std::int64_t>& plain_costs) const;
  /// Whether the route's edges join its nodes, pass no zone and add up to `plain_cost`.
  ::testing::AssertionResult is_route(const GraphRoute& route, std::int64_t plain_cost) const;
  /// The plain cost of a route's edges.
  std::int64_t price(const GraphRoute& route) const;
  ::testing::AssertionResult has_negative_cycle(const GraphAnswer& answer) const;

  PlainGraph plain;
  Scale scale;
  GraphMap map;

 private:
  Graph build(std::vector<Point> coordinates) const;
};

enum class Signs : std::uint8_t { not_negative, negative_without_cycles, any };

/// A small graph of any shape and scale, with zero weights, parallel edges and sometimes zones or
/// vast weights among small ones.
Subject small_subject(Random& random, Signs signs, std::uint32_t most_nodes = 24);

GraphMap map_of(EdgeList edges, GraphHeader header = {});
bool repeats_a_node(std::vector<NodeId> nodes);

}  // namespace cairnway::testing
