#include <algorithm>
#include <cmath>

#include "cairnway/graph/implicit.hpp"
#include "graph/model/logarithm.hpp"
#include "subject.hpp"
#include "support/seed_count.hpp"

namespace cairnway::testing {
namespace {

constexpr std::int64_t int64_max = std::numeric_limits<std::int64_t>::max();

/// Applies an edit to the plain graph, where a closed edge stays as a loop that costs nothing.
void edit_plain(const PlainEdge& edit, std::vector<PlainEdge>& all, PlainGraph& open) {
  bool found = false;
  for (PlainEdge& edge : all) {
    if ((edge.from == edit.from && edge.to == edit.to) ||
        (!open.directed && edge.from == edit.to && edge.to == edit.from)) {
      edge.weight = edit.weight;
      found = true;
    }
  }
  if (!found && edit.weight != plain_none) {
    all.push_back(edit);
  }
  open.edges = all;
  std::ranges::replace_if(
      open.edges, [](PlainEdge edge) { return edge.weight == plain_none; }, PlainEdge{0, 0, 0});
}

TEST(GraphEdits, LeaveNoAnswerStale) {
  for (std::uint64_t seed = 0; seed < seed_count(200U); ++seed) {
    Random random(seed);
    Subject subject = small_subject(random, Signs::not_negative, 8);
    const NodeId nodes = subject.plain.nodes;
    const std::int64_t least = subject.plain.zones == 0 ? -1 : 0;
    std::vector<PlainEdge> all = subject.plain.edges;
    for (std::uint64_t revision = 1; revision < 20; ++revision) {
      const std::int64_t weight = random.below(4) == 0 ? plain_none : random.below(20) + least;
      const PlainEdge edit{random.below(nodes), random.below(nodes), weight};
      edit_plain(edit, all, subject.plain);
      ASSERT_EQ(*subject.map.edit({{edit.from, edit.to, subject.scaled(weight)}}), revision);
      const std::vector<std::int64_t> wanted = plain_distances(subject.plain, {0});
      ASSERT_TRUE(subject.are(subject.map.distances(0).distances, wanted)) << "seed " << seed;
      const GraphPath path = subject.map.find_path(0, nodes - 1);
      ASSERT_TRUE(subject.is(path.cost, wanted.back())) << "seed " << seed;
      ASSERT_TRUE(!path || subject.is_route(path, wanted.back())) << "seed " << seed;
      ASSERT_EQ(subject.map.part_count(), Subject(subject.plain).map.part_count());
    }
    const std::vector<Edge> edges = subject.map.graph().edges();
    ASSERT_EQ(edges.size(), all.size());
    for (std::size_t edge = 0; edge < all.size(); ++edge) {
      ASSERT_EQ(edges[edge].from + edges[edge].to, all[edge].from + all[edge].to);
      ASSERT_TRUE(subject.is(edges[edge].weight, all[edge].weight));
    }
  }
}

TEST(GraphEdits, ApplyAllOrNothingAndTheLastWins) {
  GraphMap map = map_of({{0, 1, 5}}, {.node_count = 4});
  EXPECT_EQ(map.edit({{0, 1, 1}, {0, 9, 1}}).error().status, Status::invalid_node);
  EXPECT_FALSE(map.edit({{0, 1, 1}, {0, 2, NAN}}));
  EXPECT_EQ(map.revision(), 0U);
  EXPECT_EQ(map.find_path(0, 1).cost, 5);
  ASSERT_TRUE(map.edit({{2, 3, 9}, {1, 2, 1}, {2, 3, 0.5}, {0, 3, 1}, {0, 3, GraphCost()}}));
  EXPECT_EQ(map.find_path(0, 3).cost, 6.5);
  EXPECT_EQ(map.find_path(0, 3).edges, (std::vector<EdgeId>{0, 2, 1}));
}

TEST(GraphEdits, RefuseAFractionThatWouldRoundAWholeWeight) {
  constexpr std::int64_t odd = (std::int64_t{1} << 53) + 1;
  GraphMap map = map_of({{0, 1, odd}, {1, 2, 1}});
  EXPECT_EQ(map.edit({{1, 2, 0.5}}).error().message,
            "the weight 0.5 from '1' to '2' would make every weight a double, and so round the "
            "weight 9007199254740993 from '0' to '1'; give an integer, or replace all the weights");
  EXPECT_EQ(map.revision(), 0U);
  EXPECT_EQ(map.find_path(0, 2).cost.whole(), odd + 1);
  ASSERT_TRUE(map.edit({{0, 1, odd + 1}}));
  EXPECT_FALSE(map.edit({{2, 0, int64_max}, {1, 2, 0.5}}));
  EXPECT_TRUE(map.edit({{1, 2, 0.5}}));
  EXPECT_TRUE(map_of({{0, 1, odd}}).edit({{0, 1, 0.5}}));
}

TEST(GraphLimits, CostsAreExactToTheLastBitAndOverflowBeyond) {
  const GraphMap map = map_of({{0, 1, int64_max - 1}, {1, 2, 1}, {2, 3, 1}});
  for (const Method method : {Method::automatic, Method::spfa, Method::bellman_ford}) {
    EXPECT_EQ(map.find_path(0, 2, {method}).cost.whole(), int64_max);
    EXPECT_EQ(map.find_path(0, 3, {method}).status, Status::overflow);
    EXPECT_EQ(map.distances(0, {method}).status, Status::overflow);
    EXPECT_EQ(map.distances(0, {method, int64_max}).distances[2].whole(), int64_max);
  }
  EXPECT_EQ(map.matrix({Method::floyd_warshall}).status, Status::overflow);
  EXPECT_EQ(map_of({{0, 1, -int64_max}, {1, 2, -2}}).find_path(0, 2).status, Status::overflow);

  const GraphMap vast = map_of({{0, 1, 1e308}, {1, 2, 1e308}});
  EXPECT_EQ(vast.find_path(0, 1).cost, 1e308);
  EXPECT_EQ(vast.find_path(0, 2).status, Status::overflow);
  EXPECT_EQ(vast.distances(0).status, Status::overflow);
  EXPECT_EQ(vast.matrix().status, Status::overflow);
}

TEST(GraphLimits, AVastNegativeDoubleDoesNotBlurSmallOnes) {
  const GraphMap map = map_of({{3, 1, -1e17}, {0, 1, 0.25}, {1, 2, 0.25}, {0, 2, 0.75}});
  EXPECT_EQ(map.find_path(0, 2).cost, 0.5);
  EXPECT_EQ(map.matrix().at(0, 2), 0.5);
  EXPECT_EQ(map.matrix({Method::johnson}).at(0, 2), 0.5);
  EXPECT_EQ(map.k_shortest(0, 2, 1).status, Status::error);
}

TEST(GraphLimits, AFewSmallDoublesAmongManyLargeOnesAreNotBlurred) {
  EdgeList edges{{0, 1, -1e16}, {1, 2, 0.9}, {1, 3, 0.1}, {3, 2, 0.1}};
  for (NodeId node = 4; node < 1100; ++node) {
    edges.add(node + 1, node, 1e11);
  }
  GraphMap map = map_of(std::move(edges));
  for (const Method method : {Method::automatic, Method::johnson}) {
    EXPECT_EQ(map.distances(1, {method}).distances[2], 0.2);
    EXPECT_EQ(map.find_path(1, 2, {method}).cost, 0.2);
  }
  EXPECT_EQ(map.matrix().at(1, 2), 0.2);
  EXPECT_EQ(map.k_shortest(1, 2, 2).status, Status::error);
  ASSERT_TRUE(map.edit({{2, 3, -0.5}}));
  EXPECT_EQ(map.distances(1).status, Status::negative_cycle);
  EXPECT_EQ(map.find_path(1, 2).status, Status::negative_cycle);
}

TEST(GraphLimits, ARoundingResidueAmongNegativeDoublesIsNoReasonToRefuse) {
  EdgeList edges{{0, 1, -2.5}, {1, 2, 0.1 + 0.2 - 0.3}};
  for (NodeId node = 2; node < 40; ++node) {
    edges.add(node, node + 1, 1.5);
  }
  const GraphMap map = map_of(std::move(edges));
  EXPECT_EQ(map.matrix({Method::floyd_warshall}).at(0, 40), 54.5);
  EXPECT_EQ(map.k_shortest(0, 40, 2).status, Status::ok);
}

TEST(GraphRequests, AreRefusedByName) {
  const GraphMap map = map_of({{0, 1, -2}, {1, 2, 1}});
  EXPECT_EQ(map.find_path(0, 2, {Method::dijkstra}).message,
            "method 'dijkstra' cannot take the negative weight -2 from '0' to '1'; use auto, "
            "bellman-ford or spfa");
  EXPECT_EQ(map.find_path(0, 3).status, Status::invalid_node);
  EXPECT_EQ(map.find_path(0, 2, {Method::jps}).status, Status::error);
  EXPECT_EQ(map.find_path(0, 2, {Method::spfa, 1}).status, Status::error);
  EXPECT_EQ(map.distances(0, {.max_cost = NAN}).status, Status::error);
  EXPECT_EQ(map.k_shortest(0, 2, 0).status, Status::error);
  EXPECT_EQ(map_of({{0, 1}}).find_path(0, 1, {Method::astar}).message,
            "method 'astar' needs coordinates for every node; use dijkstra");
}

TEST(GraphModel, RefusesBadEdgesAndInconsistentRows) {
  EXPECT_EQ(Graph::build({{0, 1, NAN}}).error().message,
            "the weight of edge 0 is not a finite number");
  EXPECT_EQ(Graph::build({{0, 5}}, {.node_count = 5}).error().status, Status::invalid_node);
  EXPECT_FALSE(Graph::build({}, {.node_count = max_graph_nodes + 1}));
  const Graph graph = *Graph::build({{0, 1, 3}, {1, 0, 4}});
  GraphRows rows = graph.rows();
  EXPECT_TRUE(Graph::from_rows(rows, graph.header()));
  rows.adjacency.heads[1] = 2;
  EXPECT_FALSE(Graph::from_rows(rows, graph.header()));
}

TEST(GraphModel, FindsNodesByNameAndLabelAndSuggestsTheNearest) {
  GraphHeader header{.labels = {"Heathrow", "Springfield", "Springfield"}};
  for (const char* name : {"LHR", "SPI", "SGF", "LHR"}) {
    header.names.intern(name);
  }
  const Graph graph = *Graph::build({{0, 1}}, header);
  EXPECT_EQ(*graph.find("SGF"), 2U);
  EXPECT_EQ(*graph.find("Heathrow"), 0U);
  EXPECT_EQ(graph.find("Springfield").error().status, Status::invalid_node);
  EXPECT_NE(graph.find("Hethrow").error().message.find("'Heathrow'"), std::string::npos);
  const Graph numbered = *Graph::build({{0, 1}}, {.names = NodeNames(1)});
  EXPECT_EQ(numbered.find(0).error().message,
            "unknown node '0'; the nodes are numbered from 1 to 2");
}

TEST(GraphModel, KeepsTwelveBytesAnArc) {
  Random random(1);
  const Subject subject(street_graph(random, 100, 100, 1, 1000));
  ASSERT_TRUE(subject.map.distances(0));
  ASSERT_NE(subject.map.find_path(5050, 4040).status, Status::error);
  EXPECT_LT(subject.map.bytes(), 12 * subject.plain.edges.size() + 9 * subject.plain.nodes);
}

TEST(GraphModel, ItsLogarithmMatchesTheLibrarys) {
  for (const double value : {1.0, 1 - 1e-15, 0.7071, 0.7072, 0.3, 1e-200, 5e-324, 1.9, 1e300}) {
    EXPECT_NEAR(natural_log(value), std::log(value), 1e-15 * std::abs(std::log(value)));
  }
}

TEST(ImplicitGraph, AgreesWithThePlainReference) {
  for (std::uint64_t seed = 0; seed < seed_count(200U); ++seed) {
    Random random(seed);
    const PlainGraph graph = scattered_graph(random, 20, 45, 0, 9);
    const auto neighbours = [&](NodeId node, auto step) {
      for (const PlainEdge& edge : graph.edges) {
        if (edge.from == node) {
          step(edge.to, edge.weight);
        }
      }
    };
    // An estimate that is exact at some nodes and zero at others is safe, but not consistent.
    const auto estimate = [&](NodeId node) {
      return node % 2 == 0 ? std::min<std::int64_t>(999, plain_distances(graph, {node})[19]) : 0;
    };
    const auto path = find_implicit_path<std::int64_t>(
        NodeId{0}, neighbours, [](NodeId node) { return node == 19; }, estimate);
    ASSERT_EQ(path ? path.cost : plain_none, plain_distances(graph, {0})[19]);
    ASSERT_TRUE(!path || (path.nodes.front() == 0 && path.nodes.back() == 19));
  }
}

TEST(ImplicitGraph, SaysWhyAnEndlessSearchStopped) {
  const auto never = [](int /*node*/) { return false; };
  const auto steps_of = [](int cost) {
    return [cost](int node, auto step) { step(node + 1, cost); };
  };
  EXPECT_EQ(find_implicit_path<int>(0, steps_of(1), never, NoEstimate(), 50).status,
            Status::out_of_budget);
  EXPECT_EQ(find_implicit_path<int>(0, steps_of(1 << 29), never).status, Status::overflow);
  EXPECT_EQ(find_implicit_path<int>(0, steps_of(-1), never).status, Status::error);
}

TEST(KShortest, RefusesMorePathsThanMemoryAllows) {
  EdgeList chain;
  for (NodeId node = 0; node < 999; ++node) {
    chain.add(node, node + 1);
  }
  const GraphMap map = map_of(std::move(chain));
  EXPECT_EQ(map.k_shortest(0, 999, 16'778).routes.size(), 1U);
  EXPECT_EQ(map.k_shortest(0, 999, 16'779).message,
            "the number of paths must be at most 16778 when the cheapest has 1000 nodes");
}

}  // namespace
}  // namespace cairnway::testing
