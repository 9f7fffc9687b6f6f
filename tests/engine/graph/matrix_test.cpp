#include <hwy/targets.h>

#include <algorithm>

#include "subject.hpp"
#include "support/seed_count.hpp"

namespace cairnway::testing {
namespace {

std::vector<std::int64_t> plain_matrix(const PlainGraph& graph, const std::vector<NodeId>& starts,
                                       const std::vector<NodeId>& goals) {
  std::vector<std::int64_t> matrix;
  for (const NodeId start : starts) {
    const std::vector<std::int64_t> row = plain_distances(graph, {start});
    for (const NodeId goal : goals) {
      matrix.push_back(row[goal]);
    }
  }
  return matrix;
}

void check_matrix(const Subject& subject, const GraphMatrix& matrix,
                  const std::vector<std::int64_t>& wanted) {
  const bool has_cycle = std::ranges::count(wanted, plain_unbounded) > 0;
  ASSERT_EQ(matrix.status, has_cycle ? Status::negative_cycle : Status::ok) << matrix.message;
  ASSERT_TRUE(subject.are(matrix.costs, wanted));
  if (has_cycle) {
    ASSERT_TRUE(subject.has_negative_cycle(matrix));
  }
  for (std::size_t entry = 0; !matrix.predecessors.empty() && entry < wanted.size(); entry += 3) {
    const GraphRoute route =
        subject.map.route(matrix, entry / matrix.goals.size(), entry % matrix.goals.size());
    ASSERT_EQ(route.nodes.empty(), !matrix.costs[entry].is_finite());
    ASSERT_TRUE(route.nodes.empty() || subject.is_route(route, wanted[entry]));
  }
}

TEST(GraphMatrix, AgreesWithThePlainReferenceOnSmallGraphs) {
  for (std::uint64_t seed = 0; seed < seed_count(450U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, static_cast<Signs>(seed % 3), 16);
    std::vector<NodeId> starts = subject.map.all_nodes();
    std::vector<NodeId> goals = starts;
    for (std::vector<NodeId>* nodes : {&starts, &goals}) {
      if (random.below(3) == 0) {
        nodes->resize(random.below(4));
        std::ranges::generate(*nodes, [&] { return random.below(subject.plain.nodes); });
      }
    }
    std::vector<std::int64_t> wanted = plain_matrix(subject.plain, starts, goals);
    const std::int64_t limit = seed % 15 == 0 ? 7 : plain_none;
    std::ranges::replace_if(
        wanted, [limit](std::int64_t cost) { return cost > limit; }, plain_none);
    for (const Method method :
         {Method::automatic, Method::floyd_warshall, Method::johnson, Method::spfa}) {
      const DistanceOptions options{method, subject.scaled(limit), seed % 2 == 1};
      ASSERT_NO_FATAL_FAILURE(
          check_matrix(subject, subject.map.matrix(starts, goals, options), wanted))
          << "seed " << seed << " " << name_of(method);
    }
  }
}

TEST(GraphMatrix, TilesAndSharedRowsAgreeOnEveryInstructionSet) {
  Random random(1);
  PlainGraph graph = street_graph(random, 14, 10, 0, 20);
  const PlainGraph one_way = scattered_graph(random, graph.nodes, 20, 1, 20);
  graph.edges.insert(graph.edges.end(), one_way.edges.begin(), one_way.edges.end());
  const std::vector<NodeId> nodes = Subject(graph).map.all_nodes();
  const std::vector<std::int64_t> wanted = plain_matrix(graph, nodes, nodes);
  ThreadPool threads(3);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::uint64_t scale = 0; scale < scale_count; ++scale) {
      const Subject subject(graph, static_cast<Scale>(scale));
      for (const Method method : {Method::floyd_warshall, Method::johnson}) {
        const GraphMatrix matrix = subject.map.matrix({method}, {.executor = &threads});
        EXPECT_TRUE(subject.are(matrix.costs, wanted)) << hwy::TargetName(target) << " " << scale;
        EXPECT_TRUE(matrix.costs.storage() == subject.map.matrix({method}).costs.storage());
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

/// Dense graphs whose cheapest arcs make nearly all paths, few paths, or those to some nodes only.
std::vector<PlainGraph> dense_shapes(Random& random, std::uint32_t nodes) {
  std::vector graphs(4, scattered_graph(random, nodes, 60 * nodes, 0, 1000));
  for (std::size_t index = 0; index < graphs.front().edges.size(); ++index) {
    const NodeId to = graphs.front().edges[index].to;
    graphs[1].edges[index].weight += index % 2 == 0 ? 1000 : 9000;
    graphs[2].edges[index].weight += to > nodes - 40 ? 5000 : 0;
    graphs[3].edges[index].weight += to == 70 ? 5000 : 0;
  }
  ++graphs.front().nodes;
  return graphs;
}

TEST(GraphMatrix, DenseGraphsAgreeWithSearchesWhetherOrNotCheapArcsSuffice) {
  Random random(5);
  ThreadPool threads(3);
  for (const Scale scale : {Scale::one, Scale::wide, Scale::tenths}) {
    for (const PlainGraph& graph : dense_shapes(random, scale == Scale::one ? 390 : 200)) {
      const Subject subject(graph, scale);
      const CostArray searched = Subject(graph).map.matrix({Method::johnson}).costs;
      std::vector<std::int64_t> wanted;
      wanted.reserve(searched.size());
      for (std::size_t entry = 0; entry < searched.size(); ++entry) {
        wanted.push_back(searched[entry].is_finite() ? searched[entry].whole() : plain_none);
      }
      const CostArray costs = subject.map.matrix({Method::floyd_warshall}).costs;
      ASSERT_TRUE(subject.are(costs, wanted));
      hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets().back());
      EXPECT_TRUE(
          costs.storage() ==
          subject.map.matrix({Method::floyd_warshall}, {.executor = &threads}).costs.storage());
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(GraphMatrix, AutoChoosesByDensity) {
  Random random(2);
  EXPECT_EQ(Subject(scattered_graph(random, 300, 40000, 1, 99)).map.matrix().method,
            Method::floyd_warshall);
  EXPECT_EQ(Subject(street_graph(random, 40, 30, 1, 99)).map.matrix().method, Method::johnson);
}

TEST(GraphMatrix, StreamsItsRowsInOrderUntilTheSinkFails) {
  const GraphMap map = map_of({{0, 1, 5}}, {.node_count = 70000});
  const std::vector<NodeId> goals = map.all_nodes();
  EXPECT_EQ(map.matrix().status, Status::error);
  std::size_t rows = 0;
  const auto take = [&rows](const GraphMatrix& block) -> Result<> {
    EXPECT_EQ(block.first_row, rows);
    EXPECT_EQ(block.at(block.rows - 1, rows + block.rows - 1), 0);
    rows += block.rows;
    return block.first_row == 0 ? Result<>() : Error{"the disk is full"};
  };
  EXPECT_EQ(map.stream_matrix(goals, goals, take).message, "the disk is full");
  EXPECT_LT(rows, 200U);
}

TEST(GraphMatrix, RefusesWorkThatWouldNotEnd) {
  const GraphMap map = map_of({{0, 1, 5}}, {.node_count = 600'000});
  const std::vector<NodeId> all = map.all_nodes();
  const auto never = [](const GraphMatrix& /*block*/) -> Result<> { return Error{"it began"}; };
  EXPECT_EQ(map.stream_matrix(all, all, never).message,
            "a matrix of 600000 by 600000 passes the limit of 274877906944 entries; choose the "
            "'starts' and 'goals' that you need, or ask for 458129 'starts' at a time");
  EXPECT_EQ(map.stream_matrix(std::span(all).first(458'129), all, never).message, "it began");
  const std::vector<NodeId> many(8'000'000, 0);
  EXPECT_EQ(
      map.stream_matrix(many, std::span(all).first(30'000), never).message,
      "a matrix of 8000000 by 30000 would take many hours: it needs 8000000 searches, and the "
      "limit on this graph is 7330053; 'prepare' the graph first, or ask for fewer 'starts' at a "
      "time");
  EXPECT_EQ(map.fewest_neighbours(9, Method::johnson).status, Status::error);
}

TEST(GraphMatrix, CanBeCancelled) {
  Random random(3);
  const Subject subject(street_graph(random, 20, 20, 1, 9));
  for (const Method method : {Method::floyd_warshall, Method::johnson, Method::spfa}) {
    std::atomic<bool> cancel = false;
    const Job job{.progress = [&](std::string_view, double) { cancel = true; }, .cancel = &cancel};
    EXPECT_EQ(subject.map.matrix({method}, job).status, Status::cancelled);
  }
}

void check_counts(const Subject& subject, std::int64_t threshold) {
  const NeighbourCounts found = subject.map.fewest_neighbours(subject.scaled(threshold));
  ASSERT_EQ(found.status, Status::ok);
  for (NodeId node = 0; node < subject.plain.nodes; ++node) {
    const auto within = std::ranges::count_if(plain_distances(subject.plain, {node}),
                                              [&](std::int64_t cost) { return cost <= threshold; });
    ASSERT_EQ(found.counts[node], within - 1);
    ASSERT_GE(found.counts[node], found.counts[found.node] + (node > found.node ? 1 : 0));
  }
}

TEST(GraphMatrix, FewestNeighboursCountsThoseWithinTheThreshold) {
  for (std::uint64_t seed = 0; seed < seed_count(200U); ++seed) {
    Random random(seed);
    const Subject subject = small_subject(random, Signs::not_negative, 12);
    ASSERT_NO_FATAL_FAILURE(check_counts(subject, random.below(25))) << "seed " << seed;
  }
  Random random(4);
  const Subject streets(street_graph(random, 20, 20, 1, 9), Scale::tenths);
  ASSERT_NO_FATAL_FAILURE(check_counts(streets, 6));
  EXPECT_EQ(streets.map.fewest_neighbours(0.6).method, Method::dijkstra);
}

}  // namespace
}  // namespace cairnway::testing
