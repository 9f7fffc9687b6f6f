#include <thread>

#include "subject.hpp"

namespace cairnway::testing {
namespace {

TEST(GraphJobs, StopEveryQuestionAndLeaveNothingHalfMade) {
  Random random(1);
  const std::atomic<bool> cancel = true;
  const Job job{.cancel = &cancel};
  const std::vector<NodeId> start = {0};
  for (const std::int64_t potentials : {1, 100}) {
    PlainGraph graph = scattered_graph(random, 200, 2000, 1, 50);
    add_potentials(random, graph, potentials);
    const Subject subject(graph);
    const GraphMap& map = subject.map;
    const std::size_t bytes = map.bytes();
    EXPECT_EQ(map.distances(0, {}, job).status, Status::cancelled);
    EXPECT_EQ(map.matrix({}, job).status, Status::cancelled);
    EXPECT_EQ(map.network_delay(start, Method::johnson, job).status, Status::cancelled);
    EXPECT_EQ(map.bytes(), bytes);
    EXPECT_EQ(map.find_path(0, 199, {}, job).status, Status::cancelled);
    EXPECT_EQ(map.find_path(0, 199, {Method::bellman_ford, 9}, job).status, Status::cancelled);
    EXPECT_EQ(map.cost(0, 199, job).error().status, Status::cancelled);
    EXPECT_EQ(map.k_shortest(0, 199, 3, job).status, Status::cancelled);
    EXPECT_TRUE(subject.are(map.distances(0).distances, plain_distances(graph, start)));
    EXPECT_EQ(map.find_path(0, 199).method, potentials > 1 ? Method::johnson : Method::dijkstra);
  }
  EXPECT_EQ(map_of({{0, 1, 0.5}}).most_probable(0, 1, job).status, Status::cancelled);
}

TEST(GraphJobs, DoNotWaitForAnIndexThatAnotherIsBuilding) {
  const GraphMap map = map_of({{0, 1, 2}, {1, 2, 3}});
  const std::atomic<bool> cancel = true;
  std::optional<Status> status;
  const auto ask_meanwhile = [&](std::string_view /*stage*/, double /*fraction*/) {
    if (!status) {
      std::thread([&] {
        status = map.find_path(0, 2, {Method::indexed}, {.cancel = &cancel}).status;
      }).join();
    }
  };
  ASSERT_TRUE(map.prepare({.progress = ask_meanwhile}));
  EXPECT_EQ(status, Status::cancelled);
}

}  // namespace
}  // namespace cairnway::testing
