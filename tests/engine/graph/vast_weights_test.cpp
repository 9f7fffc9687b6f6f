#include "subject.hpp"
#include "support/seed_count.hpp"

// People shut a road by giving it a vast weight. Sums of a few of those pass each width of cost.

namespace cairnway::testing {
namespace {

std::int64_t vast_weight(Random& random, int bits) {
  const std::int64_t top = std::int64_t{1} << bits;
  return top - 1 - (random.below(2) == 0 ? random.below(3) : random.below(top / 2));
}

PlainGraph graph_with_vast_weights(Random& random, int bits) {
  PlainGraph graph = std::array{street_graph(random, 12, 9, 0, 20),
                                social_graph(random, 90, 2, 1, 9), strip_graph(random, 2, 40),
                                scattered_graph(random, 30, 300, 1, 20)}[random.below(4)];
  const int one_in = std::array{1, 2, 8, 60}[random.below(4)];
  for (PlainEdge& edge : graph.edges) {
    edge.weight = random.below(one_in) == 0 ? vast_weight(random, bits) : edge.weight;
  }
  return graph;
}

void check_from(const Subject& subject, NodeId start, NodeId goal) {
  const std::vector<std::int64_t> wanted = plain_distances(subject.plain, {start});
  ASSERT_TRUE(subject.are(subject.map.distances(start).distances, wanted));
  for (const Method method : {Method::automatic, Method::dijkstra, Method::spfa}) {
    const GraphPath path = subject.map.find_path(start, goal, {.method = method});
    ASSERT_TRUE(wanted[goal] == plain_none ? subject.is(path.cost, plain_none)
                                           : subject.is_route(path, wanted[goal]))
        << name_of(method);
  }
}

void check_matrices(const Subject& subject) {
  std::vector<std::int64_t> wanted;
  for (NodeId start = 0; start < subject.plain.nodes; ++start) {
    std::ranges::copy(plain_distances(subject.plain, {start}), std::back_inserter(wanted));
  }
  for (const Method method : {Method::automatic, Method::floyd_warshall, Method::johnson}) {
    ASSERT_TRUE(subject.are(subject.map.matrix({method}).costs, wanted)) << name_of(method);
  }
}

TEST(VastWeights, AmongSmallOnesLeaveEveryAnswerExact) {
  for (int seed = 0; seed < seed_count(48) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int bits = std::array{26, 29, 30, 31, 32, 55}[seed % 6];
    Subject subject(graph_with_vast_weights(random, bits));
    // So many searches that the later ones use the skeleton, and the last the index.
    for (int round = 0; round < 48 && !HasFailure(); ++round) {
      if (round == 40) {
        check_matrices(subject);
        ASSERT_TRUE(subject.map.prepare());
      }
      check_from(subject, random.below(subject.plain.nodes), random.below(subject.plain.nodes));
    }
    check_matrices(subject);
  }
}

TEST(VastWeights, MayComeByAnEdit) {
  for (int seed = 0; seed < seed_count(48) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Subject subject(street_graph(random, 8, 6, 1, 20));
    if (seed % 2 == 0) {
      ASSERT_TRUE(subject.map.prepare());
    }
    for (int round = 0; round < 60 && !HasFailure(); ++round) {
      PlainEdge& edge = subject.plain.edges[random.below(subject.plain.edges.size())];
      edge.weight = vast_weight(random, 29 + seed / 2 % 4);
      ASSERT_TRUE(subject.map.edit({{edge.from, edge.to, edge.weight}}));
      check_from(subject, random.below(subject.plain.nodes), edge.to);
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
