#include <gtest/gtest.h>

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "support/arc_network.hpp"

namespace cairnway::testing {
namespace {

GraphMap map_of(const ArcNetwork& network, GraphHeader header = {}) {
  EdgeList edges;
  for (std::size_t arc = 0; arc < network.tails.size(); ++arc) {
    edges.add(network.tails[arc], network.heads[arc], network.weights[arc]);
  }
  header.node_count = network.node_count;
  return GraphMap(*Graph::build(edges, std::move(header)));
}

GraphMap reloaded(const GraphMap& map) {
  ByteWriter writer;
  map.save(writer);
  ByteReader reader(writer.bytes());
  return *GraphMap::load(reader);
}

void expect_route_follows_edges(const GraphMap& map, const std::vector<Edge>& edges,
                                const GraphPath& path) {
  for (std::size_t step = 0; step < path.edges.size(); ++step) {
    const Edge& edge = edges[path.edges[step]];
    const auto ends = std::pair(path.nodes[step], path.nodes[step + 1]);
    EXPECT_TRUE(ends == std::pair(edge.from, edge.to) ||
                (!map.graph().directed() && ends == std::pair(edge.to, edge.from)));
    EXPECT_EQ(edge.weight, path.weights[step]);
  }
}

/// The weights in these tests add up exactly, even as doubles.
void expect_agrees_with_dijkstra(const GraphMap& map, Random& random) {
  std::vector<NodeId> nodes = {0, 1};
  while (nodes.size() < 9) {
    nodes.push_back(random.below(map.graph().node_count()));
  }
  const std::vector<Edge> edges = map.graph().edges();
  const GraphMatrix table = map.matrix(nodes, nodes, {.method = Method::indexed});
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    const GraphDistances expected = map.distances(nodes[row], {.method = Method::dijkstra});
    for (std::size_t column = 0; column < nodes.size(); ++column) {
      const GraphCost cost = expected.distances[nodes[column]];
      const GraphPath path = map.find_path(nodes[row], nodes[column], {.method = Method::indexed});
      ASSERT_EQ(path.cost, cost);
      ASSERT_EQ(table.at(row, column), cost);
      ASSERT_EQ(*map.cost(nodes[row], nodes[column]), cost);
      expect_route_follows_edges(map, edges, path);
    }
  }
}

/// A new weight, a closure, a new edge or a fraction.
Edge random_edit(const GraphMap& map, Random& random, int round) {
  Edge edit = map.graph().edges()[random.below(map.graph().edge_count())];
  edit.weight = round % 3 == 0 ? GraphCost() : GraphCost(random.below(30));
  if (round % 5 == 4) {
    edit.to = random.below(map.graph().node_count());
  }
  if (round == 14) {
    edit.weight = 2.25;
  }
  return edit;
}

TEST(GraphIndex, StaysExactThroughEditsAndFiles) {
  Random random(1);
  for (const GraphHeader& header :
       {GraphHeader{}, GraphHeader{.directed = false}, GraphHeader{.zone_count = 3},
        GraphHeader{.directed = false, .zone_count = 3}}) {
    GraphMap map = map_of(ArcNetwork::town(random, 7, 20), header);
    for (int round = 0; round < 24; ++round) {
      expect_agrees_with_dijkstra(map, random);
      if (round % 7 == 6) {
        map = reloaded(map);
        expect_agrees_with_dijkstra(map, random);
      }
      ASSERT_TRUE(map.edit({random_edit(map, random, round)}));
      ASSERT_TRUE(map.has_hierarchy());
    }
  }
}

TEST(GraphIndex, ClosesAndReopensTheRoadThatAPathTakes) {
  GraphMap map(*Graph::build({{0, 1, 1}, {1, 2, 1}, {0, 2, 5}}));
  EXPECT_EQ(map.find_path(0, 2).method, Method::dijkstra);
  ASSERT_TRUE(map.prepare());
  EXPECT_EQ(map.find_path(0, 2).method, Method::indexed);
  ASSERT_TRUE(map.edit({{1, 2, GraphCost()}}));
  EXPECT_EQ(map.find_path(0, 2).edges, std::vector<EdgeId>{2});
  EXPECT_EQ(map.find_path(1, 2).status, Status::unreachable);
  ASSERT_TRUE(map.edit({{1, 2, 3}}));
  EXPECT_EQ(map.find_path(0, 2).cost, 4);

  ASSERT_TRUE(map.edit({{1, 2, -3}}));
  EXPECT_FALSE(map.has_hierarchy());
  EXPECT_EQ(map.find_path(0, 2).cost, -2);
  EXPECT_FALSE(map.prepare());
}

TEST(GraphIndex, TakesNewWeightsForEveryEdge) {
  Random random(2);
  GraphMap map = map_of(ArcNetwork::town(random, 20, 20), {.directed = false});
  ASSERT_TRUE(map.prepare());
  const Edge closed = map.graph().edges()[40];
  ASSERT_TRUE(map.edit({{closed.from, closed.to, GraphCost()}}));
  for (const double unit : {1.0, 0.25, 0x1p35}) {
    LargeVector<double> weights(map.graph().edge_count());
    for (double& weight : weights) {
      weight = unit * random.below(100);
    }
    ASSERT_TRUE(map.set_weights(weights));
    ASSERT_TRUE(map.has_hierarchy());
    EXPECT_EQ(map.graph().edges()[7].weight, weights[7]);
    EXPECT_TRUE(map.graph().edges()[40].weight.is_unreachable());
    expect_agrees_with_dijkstra(map, random);
  }
  EXPECT_FALSE(map.set_weights(LargeVector<double>{1, 2}));
}

TEST(GraphIndex, FindsTheNearestOfFewGoalsOrOfMany) {
  Random random(3);
  const GraphMap map = map_of(ArcNetwork::town(random, 20, 20));
  const std::vector<NodeId> starts = {5, 250};
  for (std::vector<NodeId> goals; goals.size() < 12;) {
    goals.push_back(random.below(400U));
    EXPECT_EQ(map.find_path_to_nearest(starts, goals, {.method = Method::indexed}).cost,
              map.find_path_to_nearest(starts, goals, {.method = Method::dijkstra}).cost);
  }
}

TEST(GraphIndex, AnswersWithoutAHierarchyOnAnEntangledGraph) {
  Random random(4);
  const GraphMap map = map_of(ArcNetwork::tangle(random, 10'000, 60'000, 255));
  const Result<std::size_t> bytes = map.prepare();
  ASSERT_TRUE(bytes);
  EXPECT_LT(*bytes, map.graph().bytes());
  EXPECT_FALSE(map.has_hierarchy());
  expect_agrees_with_dijkstra(reloaded(map), random);
}

TEST(GraphIndex, TellsOverflowFromNoRoute) {
  constexpr std::int64_t half = std::int64_t{1} << 62;
  const GraphMap map(*Graph::build({{0, 1, half}, {1, 2, half - 2}, {2, 3, half}}));
  const GraphPathOptions indexed{.method = Method::indexed};
  EXPECT_EQ(map.find_path(0, 2, indexed).cost, half + (half - 2));
  EXPECT_EQ(map.find_path(0, 3, indexed).status, Status::overflow);
  EXPECT_EQ(map.find_path(3, 0, indexed).status, Status::unreachable);
  EXPECT_EQ(map.cost(0, 3).error().status, Status::overflow);
  EXPECT_EQ(map.matrix({.method = Method::indexed}).status, Status::overflow);
}

TEST(GraphIndex, TheLargestWeightIsNotAClosedRoad) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  const GraphMap map(*Graph::build({{0, 1, largest}, {1, 0, std::int64_t{1}}}));
  const Status searched = map.find_path(0, 1).status;
  EXPECT_NE(searched, Status::unreachable);
  EXPECT_EQ(map.find_path(0, 1, {.method = Method::indexed}).status, searched);
}

TEST(GraphIndex, RefusesSavedRowsThatOnlyClaimToBeUndirected) {
  ByteWriter writer;
  GraphMap(*Graph::build({{0, 1, 1}, {1, 2, 1}})).save(writer);
  std::vector<std::byte> bytes(writer.bytes().begin(), writer.bytes().end());
  bytes.front() = std::byte{0};
  ByteReader reader(bytes);
  EXPECT_EQ(GraphMap::load(reader).error().message, "the rows of the graph are inconsistent");
}

}  // namespace
}  // namespace cairnway::testing
