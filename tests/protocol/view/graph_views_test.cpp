#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_steps.hpp"
#include "protocol/grid/client.hpp"

namespace cairnway::testing {
namespace {

GraphMap random_small_graph(Random& random, int least_weight) {
  const std::size_t nodes = 1 + random.below(9);
  EdgeList edges;
  for (std::size_t left = random.below(3 * nodes); left > 0; --left) {
    const auto from = static_cast<NodeId>(random.below(nodes));
    const auto to = static_cast<NodeId>(random.below(nodes));
    edges.add(from, to, least_weight + static_cast<int>(random.below(12)));
  }
  return GraphMap(
      *Graph::build(std::move(edges), {.directed = random.below(4) > 0, .node_count = nodes}));
}

/// The table after every step, as a client would keep it.
std::vector<std::vector<double>> replay(const GraphSteps& search) {
  auto table = search.table;
  for (const GraphStep& step : search.steps) {
    std::vector<double>& row = table[table.size() > 1 ? step.from : 0];
    EXPECT_EQ(step.first, row[step.via]);
    if (step.to != no_node) {
      EXPECT_EQ(step.improves, step.first + step.second < row[step.to]);
      row[step.to] = std::min(row[step.to], step.first + step.second);
    }
  }
  return table;
}

TEST(Steps, EndAtTheCostsOfTheEngineOrAtTheProofOfACycle) {
  Random random(5);
  int cycles = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Method method =
        std::array{Method::dijkstra, Method::bellman_ford, Method::floyd_warshall}[trial % 3];
    const GraphMap map = random_small_graph(random, method == Method::dijkstra ? 0 : -2);
    const auto start = method == Method::floyd_warshall ? std::nullopt : std::optional<NodeId>(0);
    const auto search = graph_steps(map, method, start);
    ASSERT_TRUE(search) << search.error().message;
    const auto table = replay(*search);
    if (search->status == Status::negative_cycle) {
      EXPECT_TRUE(search->steps.empty() || search->steps.back().improves);
      ++cycles;
      continue;
    }
    const GraphMatrix costs = map.matrix();
    for (std::size_t from = 0; from < table.size(); ++from) {
      for (std::size_t to = 0; to < table[from].size(); ++to) {
        ASSERT_EQ(table[from][to], costs.at(from, to).value()) << "trial " << trial;
      }
    }
  }
  EXPECT_GT(cycles, 20);
}

TEST(Steps, AreListedByPositionAndRefusedByName) {
  Client client;
  client.ask("load",
             R"("graph": {"edges": [["A", "B", 0.3], ["B", "C", -0.1], ["C", "A", -0.2]]})");
  const Document search = client.ask("steps", R"("method": "bellman-ford", "start": "A")");
  EXPECT_EQ(search.text("status"), "ok");
  EXPECT_EQ(search.dump("table"), "[[0,null,null]]");
  EXPECT_EQ(search["steps"].size(), 6) << "rounding is no gain, so the second pass is the last";
  EXPECT_EQ(search["steps"].at(0).dump(),
            R"({"round":1,"from":0,"via":0,"first":0,"to":1,"second":0.3,"improves":true})");

  for (const auto& [members, cause] :
       {std::pair{R"("method": "dijkstra", "start": "A")", "negative weight"},
        {R"("method": "bellman-ford")", "needs a start"},
        {R"("method": "floyd-warshall", "start": "A")", "takes no start"},
        {R"("method": "spfa", "start": "A")", "no steps"}}) {
    EXPECT_TRUE(contains(client.refusal("steps", members), cause)) << members;
  }
  client.ask("load", R"("graph": {"nodes": 33, "edges": []})");
  EXPECT_TRUE(contains(client.refusal("steps", R"("method": "floyd-warshall")"), "32 nodes"));
}

TEST(Layout, GivesCoordinatesOrFindsPlaces) {
  Client client;
  client.ask("load", R"("graph": {"edges": [["A", "B", 2]], "nodes": ["A", "B"],
                                  "coordinates": [[0, 1], [4, 5]]})");
  client.ask("edit", R"("set": [["A", "B", null]])");
  const Document placed = client.ask("layout");
  EXPECT_EQ(placed.dump("nodes"), R"(["A","B"])");
  EXPECT_EQ(placed.dump("points"), "[[0,1],[4,5]]");
  EXPECT_EQ(placed.dump("edges"), "[[0,1,null]]");

  client.ask("load", R"("graph": {"edges": [[0, 1], [1, 2]]})");
  const Document found = client.ask("layout");
  EXPECT_NE(found["points"].at(0).dump(), found["points"].at(2).dump());
  client.ask("load", R"("graph": {"nodes": 601, "edges": []})");
  EXPECT_TRUE(contains(client.refusal("layout"), "coordinates"));
}

}  // namespace
}  // namespace cairnway::testing
