#include <algorithm>
#include <cmath>

#include "subject.hpp"
#include "support/seed_count.hpp"

namespace cairnway::testing {
namespace {

std::int64_t least_at(const std::vector<std::int64_t>& costs, const std::vector<NodeId>& goals) {
  return costs[std::ranges::min(goals, {}, [&](NodeId goal) { return costs[goal]; })];
}

void check_path(const Subject& subject, const GraphPath& path, const std::vector<NodeId>& starts,
                const std::vector<NodeId>& goals, std::int64_t wanted) {
  if (wanted == plain_none) {
    ASSERT_EQ(path.status, Status::unreachable) << path.message;
    ASSERT_TRUE(path.nodes.empty());
  } else if (wanted == plain_unbounded) {
    ASSERT_EQ(path.status, Status::negative_cycle);
    ASSERT_TRUE(subject.has_negative_cycle(path));
    ASSERT_EQ(least_at(plain_distances(subject.plain, {path.cycle.front()}), goals),
              plain_unbounded);
  } else {
    ASSERT_EQ(path.status, Status::ok) << path.message;
    ASSERT_TRUE(subject.is_route(path, wanted));
    ASSERT_GT(std::ranges::count(starts, path.nodes.front()), 0);
    ASSERT_GT(std::ranges::count(goals, path.nodes.back()), 0);
  }
}

std::vector<NodeId> some_nodes(Random& random, const Subject& subject) {
  std::vector<NodeId> nodes(random.below(5) == 0 ? 3 : 1);
  std::ranges::generate(nodes, [&] { return random.below(subject.plain.nodes); });
  return nodes;
}

TEST(GraphPaths, AreTheCheapestByEveryOptimalMethod) {
  for (std::uint64_t seed = 0; seed < seed_count(3000U); ++seed) {
    Random random(seed);
    const auto signs = static_cast<Signs>(seed % 3);
    const Subject subject = small_subject(random, signs);
    const auto starts = some_nodes(random, subject);
    const auto goals = some_nodes(random, subject);
    const std::int64_t limit = seed % 12 == 0 ? random.below(20) : plain_none;
    const std::int64_t least = least_at(plain_distances(subject.plain, starts), goals);
    for (const Method method : {Method::automatic, Method::bellman_ford, Method::spfa,
                                Method::johnson, Method::dijkstra}) {
      const GraphPath path = subject.map.find_path_to_nearest(
          starts, goals, {.method = method, .max_cost = subject.scaled(limit)});
      if (method == Method::dijkstra && subject.map.graph().has_negative_weight()) {
        ASSERT_EQ(path.status, Status::error);
        continue;
      }
      ASSERT_NO_FATAL_FAILURE(
          check_path(subject, path, starts, goals, least > limit ? plain_none : least))
          << "seed " << seed << " " << name_of(method);
      ASSERT_FALSE(repeats_a_node(path.nodes)) << "seed " << seed;
      ASSERT_TRUE(path.optimal);
    }
  }
}

TEST(GraphPaths, KeepToTheStopLimit) {
  for (std::uint64_t seed = 0; seed < seed_count(1500U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, static_cast<Signs>(seed % 3), 12);
    const auto starts = some_nodes(random, subject);
    const auto goals = some_nodes(random, subject);
    const std::uint64_t stops = random.below(5);
    const std::int64_t wanted = least_at(plain_walks(subject.plain, starts, stops + 1), goals);
    for (const Method method : {Method::automatic, Method::bellman_ford}) {
      const GraphPath path = subject.map.find_path_to_nearest(starts, goals, {method, stops});
      ASSERT_NO_FATAL_FAILURE(check_path(subject, path, starts, goals, wanted)) << "seed " << seed;
      ASSERT_LE(path.edges.size(), stops + 1);
    }
  }
}

TEST(GraphPaths, KeepToAStopLimitWhenEveryRoundImprovesEveryNode) {
  // A long edge costs more than the short ones that it spans.
  PlainGraph graph{60};
  for (NodeId from = 0; from < graph.nodes; ++from) {
    for (NodeId to = from + 1; to < graph.nodes; ++to) {
      graph.edges.push_back({from, to, std::int64_t{to - from} * (to - from)});
    }
  }
  const Subject subject(graph);
  for (const std::uint64_t stops : {9, 24, 40}) {
    const GraphPath path = subject.map.find_path(0, 59, {.max_stops = stops});
    EXPECT_TRUE(subject.is_route(path, plain_walks(graph, {0}, stops + 1)[59]));
  }
}

TEST(GraphPaths, AnswerAFirstQuestionAsTheyDoALaterOne) {
  const GraphMap map = map_of({{0, 1, 2}, {1, 2, 3}, {3, 4, 1}});
  for (int repeat = 0; repeat < 2; ++repeat) {
    const GraphPath path = map.find_path(0, 4, {.budget = 1, .trace = true});
    EXPECT_EQ(path.status, Status::unreachable);
    EXPECT_EQ(path.expanded + path.expanded_nodes.size(), 0U);
  }
}

TEST(GraphPaths, AVastStopLimitRoundANegativeCycleEnds) {
  const GraphMap map = map_of({{0, 1, -1}, {1, 0, -1}, {1, 2, 1}});
  EXPECT_EQ(map.find_path(0, 2, {.max_stops = 3}).cost, -2);
  for (const Method method : {Method::automatic, Method::bellman_ford}) {
    EXPECT_EQ(map.find_path(0, 2, {method, unlimited}).status, Status::negative_cycle);
  }
}

TEST(GraphPaths, BfsTakesTheFewestEdgesAndDfsAnyRoute) {
  for (std::uint64_t seed = 0; seed < seed_count(600U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, static_cast<Signs>(seed % 3));
    const NodeId goal = random.below(subject.plain.nodes);
    for (const Method method : {Method::bfs, Method::dfs}) {
      const GraphPath path = subject.map.find_path(0, goal, {method});
      const bool reachable = plain_distances(subject.plain, {0})[goal] != plain_none;
      ASSERT_NO_FATAL_FAILURE(
          check_path(subject, path, {0}, {goal}, reachable ? subject.price(path) : plain_none));
      if (method == Method::bfs && !path.edges.empty()) {
        ASSERT_EQ(plain_walks(subject.plain, {0}, path.edges.size() - 1)[goal], plain_none);
      }
      if (path && path.optimal) {
        ASSERT_EQ(subject.price(path), plain_distances(subject.plain, {0})[goal]);
      }
    }
  }
}

Subject placed_streets(Random& random, Scale scale, std::int64_t least_weight) {
  std::vector<Point> points;
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 50; ++x) {
      points.push_back({5e6 + 30 * x + random.fraction(), -30.0 * y});
    }
  }
  return Subject(street_graph(random, 50, 40, least_weight, 120), scale, std::move(points));
}

TEST(GraphPaths, AstarIsExactWhateverTheWeightsHaveToDoWithTheCoordinates) {
  Random random(4);
  for (const std::int64_t least_weight : {100, 1, 0}) {
    for (const Scale scale : {Scale::one, Scale::wide, Scale::tenths}) {
      const Subject subject = placed_streets(random, scale, least_weight);
      const std::vector<std::int64_t> costs = plain_distances(subject.plain, {1025});
      for (int query = 0; query < 30; ++query) {
        const auto goals = some_nodes(random, subject);
        for (const Method method : {Method::astar, Method::automatic, Method::dijkstra}) {
          const auto path =
              subject.map.find_path_to_nearest(std::vector<NodeId>{1025}, goals, {method});
          ASSERT_NO_FATAL_FAILURE(check_path(subject, path, {1025}, goals, least_at(costs, goals)));
        }
      }
      EXPECT_EQ(subject.map.find_path(0, 1).method,
                least_weight == 100 ? Method::astar : Method::dijkstra);
    }
  }
}

TEST(GraphPaths, ABudgetCountsTheNodesThatTheTraceLists) {
  Random random(5);
  const Subject subject = placed_streets(random, Scale::one, 100);
  for (const Method method : {Method::dijkstra, Method::astar, Method::bfs, Method::spfa}) {
    const GraphPath whole = subject.map.find_path(1025, 130, {.method = method, .trace = true});
    ASSERT_TRUE(whole);
    EXPECT_EQ(whole.expanded_nodes.size(), whole.expanded);
    EXPECT_TRUE(subject.map.find_path(1025, 130, {.method = method, .budget = whole.expanded + 1}));
    const GraphPath cut = subject.map.find_path(1025, 130, {.method = method, .budget = 20});
    EXPECT_EQ(cut.status, Status::out_of_budget);
    EXPECT_LE(cut.expanded, 20U);
    EXPECT_TRUE(cut.nodes.empty());
  }
}

TEST(GraphPaths, ABatchOnThreadsGivesWhatSingleCallsDo) {
  Random random(6);
  const Subject subject(street_graph(random, 30, 30, 1, 3));
  std::vector<GraphTrip> trips(200);
  std::ranges::generate(trips, [&] { return GraphTrip{random.below(900U), random.below(900U)}; });
  ThreadPool threads(3);
  const std::vector<GraphPath> paths = subject.map.find_paths(trips, {}, {.executor = &threads});
  GraphSearch search;
  GraphPath path;
  for (std::size_t index = 0; index < trips.size(); ++index) {
    ASSERT_EQ(subject.map.find_path(trips[index].start, trips[index].goal, {}, search, path),
              paths[index].status);
    ASSERT_EQ(path.edges, paths[index].edges);
    ASSERT_EQ(path.expanded, paths[index].expanded);
  }
}

TEST(GraphPaths, KShortestAreTheCheapestOfAllLoopFreePaths) {
  for (std::uint64_t seed = 0; seed < seed_count(1200U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, static_cast<Signs>(seed % 3), 9);
    const NodeId goal = random.below(subject.plain.nodes);
    const GraphRoutes found = subject.map.k_shortest(0, goal, 12);
    if (plain_distances(subject.plain, {0})[goal] == plain_unbounded) {
      ASSERT_EQ(found.status, Status::negative_cycle);
      continue;
    }
    const std::vector<std::int64_t> wanted = plain_simple_paths(subject.plain, 0, goal);
    ASSERT_EQ(found.routes.size(), std::min<std::size_t>(12, wanted.size())) << "seed " << seed;
    for (std::size_t rank = 0; rank < found.routes.size(); ++rank) {
      const GraphRoute& route = found.routes[rank];
      ASSERT_TRUE(subject.is_route(route, wanted[rank])) << "seed " << seed;
      ASSERT_FALSE(repeats_a_node(route.nodes));
      ASSERT_EQ(std::ranges::count(found.routes, route.nodes, &GraphRoute::nodes), 1);
    }
  }
}

TEST(GraphPaths, MostProbableHasTheLargestProduct) {
  for (std::uint64_t seed = 0; seed < seed_count(300U); ++seed) {
    Random random(seed);
    // A plain weight is a power of a half, so large that most products underflow.
    const PlainGraph halvings = scattered_graph(random, 12, 24, 0, seed % 2 == 0 ? 5 : 1000);
    EdgeList edges{{0, 11, 0}};
    for (const auto [from, to, power] : halvings.edges) {
      edges.add(from, to, std::ldexp(1.0, -static_cast<int>(power)));
    }
    const ProbablePath path = map_of(std::move(edges)).most_probable(0, 11);
    const std::int64_t wanted = plain_distances(halvings, {0})[11];
    ASSERT_EQ(path.status, wanted == plain_none ? Status::unreachable : Status::ok);
    if (path) {
      ASSERT_EQ(path.probability, std::ldexp(1.0, -static_cast<int>(wanted)));
      ASSERT_NEAR(path.log10_probability, -std::log10(2.0) * static_cast<double>(wanted), 1e-10);
    }
  }
  EXPECT_EQ(map_of({{0, 1, 0.5}, {1, 2, 1.5}}).most_probable(0, 1).message,
            "the weight 1.5 from '1' to '2' is not a probability from 0 to 1");
}

}  // namespace
}  // namespace cairnway::testing
