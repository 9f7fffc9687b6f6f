#include "cairnway/engine/grid_matrix.hpp"
#include "protocol/grid/client.hpp"
#include "support/random_grid.hpp"

namespace cairnway::testing {
namespace {

TEST(GridLoad, TakesCostsOccupancyTopologyAndLinks) {
  Client client;
  client.ask("load", R"("costs":[[1,0.25,null,2]],"links":[[1,0,3,0,0.5]])");
  EXPECT_EQ(client.ask("path", R"("start":[0,0],"goal":[3,0])").dump("cost"), "0.75");
  EXPECT_EQ(client.ask("path", R"("start":[3,0],"goal":[0,0])").text("status"), "unreachable");
  client.ask("edit", R"("links":[{"from":[1,0],"to":[3,0],"cost":2,"two_way":true}])");
  EXPECT_EQ(client.ask("path", R"("start":[3,0],"goal":[0,0])").dump("cost"), "3");

  client.ask("load", R"("occupancy":[[1,0],[0,1]],"topology":"hex-odd-rows")");
  EXPECT_EQ(client.ask("path", R"("start":[1,0],"goal":[0,1])").dump("cost"), "1");
  EXPECT_TRUE(contains(client.refusal("load", R"("costs":[[1,0]])"), "1,0"));
  EXPECT_TRUE(contains(client.refusal("load", R"("costs":[[1,1],[1]])"), "ragged"));
  EXPECT_TRUE(contains(client.refusal("load", R"("grid":[".█"])"), "ASCII"));
}

TEST(GridEdit, IsAllOrNothing) {
  Client client(R"(["..."])");
  EXPECT_EQ(client.ask("edit", R"("set":[[1,0,"#"],[9,0,"#"]])").text("status"), "out-of-bounds");
  EXPECT_TRUE(contains(client.refusal("edit", R"("set":[[1,0,"#"],[2,0,"?"]])"), "'?'"));
  EXPECT_TRUE(contains(client.refusal("edit", R"("set":[[1,0,"#"],[2,0]])"), "[x, y, tile]"));
  EXPECT_EQ(client.ask("info").dump("revision"), "0");
  EXPECT_EQ(client.ask("edit", R"("set":[[0,0,2.5],[1,0,8],[2,0,{"cost":8}]])").dump("revision"),
            "1");
  EXPECT_EQ(client.ask("path", R"("start":[1,0],"goal":[0,0])").dump("cost"), "2.5");
  // The plain 8 is the tile of that name, which terrain can reprice.
  EXPECT_EQ(client.ask("path", R"("start":[0,0],"goal":[1,0],"terrain":{"8":3})").dump("cost"),
            "3");
}

TEST(GridPath, CombinesSizeTerrainClosestAndSmoothingAfterADoorShuts) {
  Client client(R"(["........#...","...555......","...555......","...555......","........#..."])");
  const std::string tank =
      R"("start":[0,1],"goal":[9,1],"size":3,"terrain":{"5":1},"closest":true,"smooth":"taut")";
  EXPECT_EQ(client.ask("path", tank).dump("cost"), "9");
  client.ask("edit", R"("set":[[8,2,"#"]])");
  const Document answer = client.ask("path", tank);
  EXPECT_EQ(answer.text("status"), "partial");
  EXPECT_EQ(answer.dump("path"), "[[0,1],[5,1]]");
}

TEST(GridPath, HonoursGoalsBlockedCellsAndBudgets) {
  Client client(R"([".......","#######"])");
  const std::string both = R"("start":[2,0],"goals":[[6,0],[0,0]])";
  EXPECT_EQ(client.ask("path", both).dump("path"), "[[2,0],[1,0],[0,0]]");
  EXPECT_EQ(client.ask("path", both + R"(,"blocked":[[1,0]])").dump("cost"), "4");
  const Document paused = client.ask("path", both + R"(,"method":"dijkstra","budget":1)");
  EXPECT_EQ(paused.text("status"), "out-of-budget");
  EXPECT_EQ(paused.dump("path"), "null");
  EXPECT_EQ(client.ask("path", R"("start":[0,0],"goal":[1e300,0])").text("status"),
            "out-of-bounds");
  EXPECT_TRUE(contains(client.refusal("path", both + R"(,"goal":[0,0])"), "not both"));
  EXPECT_TRUE(
      contains(client.refusal("path", both + R"(,"planner":"a","method":"jps")"), "planner"));
}

TEST(GridFields, AnswerRowsOrCellsOrASummary) {
  Client client(R"(["..3.#."])");
  const Document flow = client.ask("flow-field", R"("goals":[[3,0],[0,0]],"nearest":true)");
  EXPECT_EQ(flow.dump("costs"), "[[0,1,1,0,null,null]]");
  EXPECT_EQ(flow.dump("directions"), "[[null,[-1,0],[1,0],null,null,null]]");
  EXPECT_EQ(flow.dump("nearest"), "[[1,1,0,0,null,null]]");
  EXPECT_EQ(client.ask("distances", R"("start":[0,0])").dump("distances"), "[[0,1,4,5,null,null]]");
  const Document range =
      client.ask("distances", R"("start":[0,0],"max_cost":4,"predecessors":true)");
  EXPECT_EQ(range.dump("cells"), "[[0,0,0],[1,0,1],[2,0,4]]");
  EXPECT_EQ(range.dump("predecessors"), "[null,[0,0],[1,0]]");
  const Document summary = client.ask("distances", R"("start":[0,0],"summary":true)");
  EXPECT_EQ(summary.dump("reached") + summary.dump("sum") + summary.dump("max"), "4105");
  EXPECT_TRUE(summary["distances"].is_null());
  EXPECT_TRUE(summary["elapsed_us"].is_number());
  EXPECT_EQ(client.ask("flow-field", R"("goal":[4,0])").text("status"), "goal-blocked");
}

TEST(GridPassages, SayWhatIsInTheWay) {
  Client client(R"([".....","##.##","....."])");
  EXPECT_EQ(client.ask("line", R"("start":[0,0],"goal":[2.5,0])").dump("cost"), "2.5");
  EXPECT_EQ(client.ask("line", R"("start":[0,0],"goal":[0,2])").dump("hit"), "[0,1]");
  const std::string held = R"("path":[[1,0],[2,0],[2,1],[2,2]])";
  EXPECT_EQ(client.ask("check-path", held).dump("cost"), "3");
  const Document blocked = client.ask("check-path", held + R"(,"blocked":[[2,1]])");
  EXPECT_EQ(blocked.text("status"), "unreachable");
  EXPECT_EQ(blocked.dump("clear_points"), "2");
  EXPECT_EQ(client.ask("check-path", R"("points":[[0,0],[2,0],[2,1.5]])").dump("cost"), "3.5");
  const std::string ends = R"("start":[0,0],"goal":[0,2],"building":)";
  EXPECT_EQ(client.ask("would-seal", ends + "[[2,1]]").dump("would_seal"), "true");
  EXPECT_EQ(client.ask("would-seal", ends + "[[4,0]]").dump("would_seal"), "false");
}

TEST(GridMatrix, DefaultsToEveryCell) {
  Client client(R"([".2#"])");
  EXPECT_EQ(client.ask("matrix").dump("matrix"), "[[0,2,null],[1,0,null],[null,null,null]]");
  EXPECT_EQ(client.ask("matrix", R"("starts":[[5,0]])").text("status"), "out-of-bounds");
  EXPECT_TRUE(contains(client.refusal("matrix", R"("method":"jps")"), "astar"));
}

TEST(GridMatrix, AgreesWithOneSearchForEachPairHoweverItIsFilled) {
  Random random(7);
  ThreadPool threads(2);
  for (int round = 0; round < 60; ++round) {
    const Rows rows = random_rows(random, 14, 11, round % 2 == 0 ? "." : ".35");
    const GridMap map(*Grid::from_rows(rows));
    const auto some_cells = [&](int most) {
      std::vector<Cell> cells(1 + random.below(most));
      std::generate(cells.begin(), cells.end(), [&] { return random_cell(random, rows); });
      return cells;
    };
    const std::vector<Cell> starts = some_cells(round % 3 == 0 ? 40 : 4);
    const std::vector<Cell> goals = some_cells(round % 3 == 1 ? 40 : 4);
    PathOptions options;
    if (round % 5 == 0) {
      options.blocked = {starts.front(), goals.front(), random_cell(random, rows)};
    }
    const auto costs = cost_matrix(map, starts, goals, options, {.executor = &threads});
    for (std::size_t entry = 0; entry < costs->size(); ++entry) {
      const GridPath path =
          map.find_path(starts[entry / goals.size()], goals[entry % goals.size()], options);
      ASSERT_EQ((*costs)[entry] != wall, static_cast<bool>(path)) << "round " << round;
      ASSERT_NEAR(path ? (*costs)[entry] : 0, path ? path.cost : 0, 1e-9) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
