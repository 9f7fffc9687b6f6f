#include <algorithm>

#include "subject.hpp"
#include "support/seed_count.hpp"

namespace cairnway::testing {
namespace {

std::vector<Method> methods_for(Signs signs) {
  std::vector methods = {Method::automatic, Method::bellman_ford, Method::spfa, Method::johnson};
  if (signs == Signs::not_negative) {
    methods.push_back(Method::dijkstra);
  }
  return methods;
}

void check_distances(const Subject& subject, const std::vector<NodeId>& starts, Method method,
                     std::int64_t limit = plain_none) {
  std::vector<std::int64_t> wanted = plain_distances(subject.plain, starts);
  const bool has_cycle = std::ranges::count(wanted, plain_unbounded) > 0;
  std::ranges::replace_if(wanted, [limit](std::int64_t cost) { return cost > limit; }, plain_none);
  const GraphDistances found = subject.map.distances(starts, {method, subject.scaled(limit), true});
  ASSERT_EQ(found.status, has_cycle ? Status::negative_cycle : Status::ok) << found.message;
  ASSERT_TRUE(subject.are(found.distances, wanted));
  if (has_cycle) {
    ASSERT_TRUE(subject.has_negative_cycle(found));
  }
  for (NodeId node = 0; node < wanted.size(); node += 1 + subject.plain.nodes / 30) {
    const GraphRoute route = subject.map.route(found, node);
    ASSERT_EQ(route.nodes.empty(), !found.distances[node].is_finite());
    if (!route.nodes.empty()) {
      ASSERT_TRUE(subject.is_route(route, wanted[node]));
      ASSERT_GT(std::ranges::count(starts, route.nodes.front()), 0);
    }
  }
}

TEST(GraphDistances, AgreeWithThePlainReferenceOnSmallGraphs) {
  for (std::uint64_t seed = 0; seed < seed_count(1500U); ++seed) {
    Random random(seed);
    const auto signs = static_cast<Signs>(seed % 3);
    const Subject subject = small_subject(random, signs);
    std::vector<NodeId> starts(random.below(3) == 0 ? 3 : 1);
    std::ranges::generate(starts, [&] { return random.below(subject.plain.nodes); });
    const std::int64_t limit = random.below(3) == 0 ? random.below(30) - 2 : plain_none;
    // Tenths that cancel come near a limit of zero from either side.
    const bool is_sharp = subject.scale != Scale::tenths || signs == Signs::not_negative;
    for (const Method method : methods_for(signs)) {
      ASSERT_NO_FATAL_FAILURE(
          check_distances(subject, starts, method, is_sharp ? limit : plain_none))
          << "seed " << seed << " " << name_of(method);
    }
  }
}

std::vector<PlainGraph> large_shapes(Random& random) {
  std::vector graphs = {
      street_graph(random, 60, 50, 0, 50),       social_graph(random, 3000, 4, 1, 50),
      scattered_graph(random, 3000, 9000, 1, 2), strip_graph(random, 10, 150),
      acyclic_graph(random, 1500, 30, 0, 50),    social_graph(random, 3000, 5, 1, 1),
      scattered_graph(random, 3000, 12000, 0, 0)};
  for (PlainEdge& edge : graphs.back().edges) {
    edge.weight = std::int64_t{1} << random.below(20);
  }
  return graphs;
}

TEST(GraphDistances, AgreeWithThePlainReferenceOnEachShape) {
  Random random(1);
  for (PlainGraph& graph : large_shapes(random)) {
    for (const Scale scale : {Scale::one, Scale::past_32_bit_sums, Scale::tenths}) {
      const Subject subject(graph, scale);
      ASSERT_NO_FATAL_FAILURE(check_distances(subject, {0}, Method::automatic));
      ASSERT_NO_FATAL_FAILURE(check_distances(subject, {7, 1400}, Method::automatic, 90));
    }
    add_potentials(random, graph, 100);
    shuffle_nodes(random, graph);
    const Subject subject(graph, random.below(2) == 0 ? Scale::one : Scale::tenths);
    for (const Method method : methods_for(Signs::any)) {
      ASSERT_NO_FATAL_FAILURE(check_distances(subject, {0}, method));
    }
  }
}

/// Streets of which some are one way, dearer one way or doubled, with a few loops.
PlainGraph uneven_streets(Random& random, std::int64_t most) {
  PlainGraph graph = street_graph(random, 5 + random.below(20), 12, 0, most);
  std::erase_if(graph.edges, [&](const PlainEdge& /*edge*/) { return random.below(30) == 0; });
  for (int extra = 0; extra < 30; ++extra) {
    const PlainEdge edge = graph.edges[random.below(graph.edges.size())];
    graph.edges.push_back({edge.from, extra % 5 == 0 ? edge.from : edge.to, edge.weight / 2});
  }
  return graph;
}

TEST(GraphDistances, StayRightOnceRepeatedSearchesHavePeeledTheGraph) {
  int peeled = 0;
  for (std::uint64_t seed = 0; seed < seed_count(24U); ++seed) {
    Random random(seed);
    // Sums of the largest weights pass 32 bits from some starts only.
    PlainGraph graph = uneven_streets(random, std::array{2, 1000, 200'000'000}[seed % 3]);
    graph.zones = seed % 4 == 0 ? 5 : 0;
    Subject subject(graph);
    const std::size_t bytes = subject.map.bytes();
    for (int search = 0; search < 70; ++search) {
      std::vector<NodeId> starts(1 + search % 2);
      std::ranges::generate(starts, [&] { return random.below(graph.nodes); });
      ASSERT_NO_FATAL_FAILURE(check_distances(subject, starts, Method::automatic)) << seed;
    }
    peeled += subject.map.bytes() > bytes ? 1 : 0;
    const PlainEdge edge = graph.edges[graph.edges.size() / 2];
    ASSERT_TRUE(subject.map.edit({{edge.from, edge.to, 0}}));
    EXPECT_EQ(subject.map.distances(edge.from).distances[edge.to], 0);
  }
  EXPECT_GE(peeled, 12);
}

TEST(GraphDistances, AddUpNegativeDoublesAsAPathDoes) {
  Random random(5);
  PlainGraph graph = street_graph(random, 40, 40, 1, 50);
  add_potentials(random, graph, 1000);
  const Subject subject(graph, Scale::tenths);
  ASSERT_NO_FATAL_FAILURE(check_distances(subject, {820}, Method::automatic));
  const GraphDistances found = subject.map.distances(820, {.predecessors = true});
  EXPECT_EQ(found.method, Method::johnson);
  for (NodeId goal = 0; goal < graph.nodes; goal += 7) {
    EXPECT_EQ(subject.map.route(found, goal).cost, found.distances[goal]);
  }
}

TEST(GraphDistances, BfsCountsEdgesWhateverTheyWeigh) {
  Random random(2);
  for (PlainGraph& graph : large_shapes(random)) {
    const Subject subject(graph);
    for (PlainEdge& edge : graph.edges) {
      edge.weight = 1;
    }
    const std::vector<std::int64_t> wanted = plain_distances(graph, {0});
    // Repeated searches make the reverse graph, and then take large levels from the other side.
    for (int repeat = 0; repeat < 11; ++repeat) {
      const DistanceOptions options{.method = Method::bfs, .predecessors = repeat == 0};
      ASSERT_TRUE(subject.are(subject.map.distances(0, options).distances, wanted));
    }
    EXPECT_TRUE(subject.are(subject.map.distances(0, {Method::bfs, 2}).distances,
                            plain_walks(graph, {0}, 2)));
  }
}

TEST(GraphDistances, DfsGoesAsDeepAsItCanFirst) {
  const GraphMap map = map_of({{0, 1}, {0, 3}, {1, 2}, {2, 3}, {0, 4}}, {.node_count = 6});
  const GraphDistances found = map.distances(0, {.method = Method::dfs, .predecessors = true});
  EXPECT_EQ(found.distances[3], 3);
  EXPECT_EQ(found.distances[4], 1);
  EXPECT_EQ(found.predecessors, (LargeVector<NodeId>{no_node, 0, 1, 2, 0, no_node}));
}

TEST(GraphDistances, NetworkDelayIsTheLargestDistance) {
  for (std::uint64_t seed = 0; seed < seed_count(300U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, static_cast<Signs>(seed % 2), 6);
    const std::int64_t last = std::ranges::max(plain_distances(subject.plain, {0}));
    const NetworkDelay delay = subject.map.network_delay(std::vector<NodeId>{0});
    ASSERT_EQ(delay.status, last == plain_none ? Status::unreachable : Status::ok);
    ASSERT_TRUE(subject.is(delay.cost, last));
  }
}

TEST(GraphDistances, StayRightWhenAThinGraphOpensOut) {
  // The chain sends the search to the heap, which must then hold far more than its sorted front.
  Random random(4);
  PlainGraph graph = scattered_graph(random, 1000, 5000, 0, 99);
  for (graph.nodes = 1000; graph.nodes < 1600; ++graph.nodes) {
    graph.edges.push_back({graph.nodes, graph.nodes - 1, 7});
  }
  const Subject subject(graph);
  ASSERT_NO_FATAL_FAILURE(check_distances(subject, {1599}, Method::automatic));
}

TEST(GraphDistances, StayRightWhenAHubKeepsImproving) {
  // Each link of a chain lowers the hub again, so batches would scan its many arcs each time.
  constexpr NodeId chain = 300;
  constexpr NodeId hub = chain;
  PlainGraph graph{4000};
  for (NodeId link = 0; link < chain; ++link) {
    graph.edges.push_back({link, (link + 1) % chain, 1});
    graph.edges.push_back({link, hub, 1000 - 2 * std::int64_t{link}});
  }
  for (NodeId leaf = hub + 1; leaf < graph.nodes; ++leaf) {
    graph.edges.push_back({hub, leaf, 5});
    graph.edges.insert(graph.edges.end(), 9, {hub, 0, 5});
  }
  const Subject subject(graph);
  ASSERT_NO_FATAL_FAILURE(check_distances(subject, {0}, Method::automatic));
  EXPECT_TRUE(subject.is_route(subject.map.find_path(0, 3999), 1000 - 299 + 5));
}

TEST(GraphDistances, LabelCorrectingScansLittleOnTheShapesThatDefeatIt) {
  Random random(3);
  const Subject strip(strip_graph(random, 10, 5000));
  for (const Method method : {Method::spfa, Method::bellman_ford}) {
    EXPECT_LT(strip.map.find_path(0, 49999, {.method = method}).expanded, 12 * 50000U)
        << name_of(method);
  }
  PlainGraph acyclic = acyclic_graph(random, 20000, 200, -100, -1);
  shuffle_nodes(random, acyclic);
  const std::vector<NodeId> ends = {0, 1};
  const GraphPath path = Subject(acyclic).map.find_path_to_nearest(ends, ends);
  EXPECT_TRUE(path);
  EXPECT_LT(path.expanded, 6 * 20000U);
}

}  // namespace
}  // namespace cairnway::testing
