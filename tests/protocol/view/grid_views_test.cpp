#include <cmath>
#include <set>

#include "protocol/grid/client.hpp"

namespace cairnway::testing {
namespace {

constexpr std::string_view yard = R"([".#3", ".#3", "..."])";

std::string open_rows(int width, int height) {
  std::string rows = "[";
  for (int y = 0; y < height; ++y) {
    rows += (y > 0 ? ",\"" : "\"") + std::string(width, '.') + '"';
  }
  return rows + "]";
}

TEST(Tiles, AreRunsOfKindsWithTheirCostsUnderTheTerrain) {
  Client client(yard);
  const Document tiles = client.ask("tiles", R"("terrain": {"3": 7})");
  EXPECT_EQ(tiles.dump("window"), "[0,0,3,3]");
  EXPECT_EQ(tiles.dump("runs"), "[0,1,1,1,2,1,0,1,1,1,2,1,0,3]");
  EXPECT_EQ(tiles.dump("costs"), R"([1,"wall",7])");
  EXPECT_EQ(tiles.dump("names"), R"([["."],["#"],["3"]])");
  EXPECT_TRUE(contains(client.refusal("tiles", R"("terrain": {"Q": 7})"), "'Q'"));
}

TEST(Tiles, SinceARevisionAreTheBoxRoundTheChanges) {
  Client client(yard);
  client.ask("edit", R"("set": [[0, 0, "#"]])");
  client.ask("edit", R"("set": [[1, 2, {"cost": 2.5}], [2, 2, "#"]])");
  const Document tiles = client.ask("tiles", R"("since": 1)");
  EXPECT_EQ(tiles.dump("revision"), "2");
  EXPECT_EQ(tiles.dump("window"), "[1,2,2,1]");
  EXPECT_EQ(tiles.dump("costs"), R"([2.5,"wall"])");
  EXPECT_EQ(client.ask("tiles", R"("since": 2)").dump("window"), "[0,0,0,0]");
  EXPECT_EQ(client.ask("tiles", R"("since": 9)").dump("window"), "[0,0,3,3]");
  client.ask("edit", R"("links": [[0, 1, 2, 0, 1]])");
  EXPECT_EQ(client.ask("tiles", R"("since": 2)").dump("links"), "[[[0,1],[2,0]]]");
}

TEST(Trace, NumbersTheCellsThatPathExpands) {
  Client client(yard);
  const std::string trip = R"("start": [0, 0], "goal": [2, 0], "method": "bfs")";
  const Document path = client.ask("path", trip + R"(, "trace": true)");
  const Document trace = client.ask("trace", trip);
  ASSERT_EQ(trace["order"].size(), path["expanded_cells"].size());
  ASSERT_GT(trace["order"].size(), 4);
  std::size_t position = 0;
  for (const Json cell : path["expanded_cells"].items()) {
    EXPECT_EQ(trace["order"].at(position++).integer(),
              *cell.at(1).integer() * 3 + *cell.at(0).integer());
  }
  EXPECT_EQ(trace.dump("cost"), path.dump("cost"));
  EXPECT_GT(trace["search_us"].number(), 0);
}

TEST(Trace, ListsAsManyCellsAsWereExpanded) {
  Client client;
  client.ask("load", R"("file": "examples/valley.txt")");
  for (const std::string method :
       {"bfs", "dfs", "dijkstra", "astar-list", "astar-heap", "astar", "bstar", "dstar-lite"}) {
    const Document trace =
        client.ask("trace", R"("start": [3, 36], "goal": [75, 4], "method": ")" + method + '"');
    EXPECT_EQ(std::ssize(trace["order"]), trace["expanded"].integer()) << method;
  }
}

TEST(Trace, KeepsThePathOfAMethodThatExpandsNoCellsAndTheRefusalOfOneThatCannotServe) {
  Client client(yard);
  const std::string trip = R"("start": [0, 0], "goal": [2, 0], "method": )";
  const Document trace = client.ask("trace", trip + R"("indexed")");
  EXPECT_EQ(trace.dump("cost"), "10");
  EXPECT_EQ(trace.dump("order"), "[]");
  EXPECT_TRUE(contains(client.refusal("trace", trip + R"("jps")"), "mixed terrain"));
}

TEST(FlowMap, HasAShadeAndAnArrowForEachCell) {
  Client client(R"(["...", "##."])");
  const Document field = client.ask("flow-map", R"("goal": [2, 1])");
  EXPECT_EQ(field.dump("max"), "3");
  EXPECT_EQ(field.text("shades"), "ZI9  (");
  EXPECT_EQ(field.text("arrows"), "nnr   ");
  EXPECT_EQ(client.ask("flow-map", R"("goal": [0, 1])").text("status"), "goal-blocked");
  EXPECT_EQ(Client(R"(["."])").ask("flow-map", R"("goal": [0, 0])").text("shades"), "(");
}

TEST(Clusters, ShareTheirGatesAndFollowEdits) {
  Client client(open_rows(100, 40));
  const Document open = client.ask("clusters");
  const Json west = open["clusters"].at(0);
  ASSERT_EQ(open["clusters"].size(), 2);
  EXPECT_EQ(west["corners"].dump(), "[[0,0],[63,0],[63,39],[0,39]]");
  EXPECT_GT(west["gates"].size(), 0);
  EXPECT_EQ(west["gates"].dump(), open["clusters"].at(1)["gates"].dump());
  std::string border;
  for (int y = 0; y < 40; ++y) {
    border += (y > 0 ? ",[63," : "[63,") + std::to_string(y) + ",\"#\"]";
  }
  client.ask("edit", "\"set\": [" + border + "]");
  EXPECT_EQ(client.ask("clusters")["clusters"].at(0)["gates"].dump(), "[]");
}

TEST(Clusters, JoinTheGatesOfOppositeSides) {
  Client client(open_rows(150, 3));
  const Document answer = client.ask("clusters");
  const Json middle = answer["clusters"].at(1);
  std::set<std::int64_t> columns;
  for (const Json gate : middle["crossings"].items()) {
    columns.insert(*middle["gates"].at(*gate.integer()).at(0).integer());
  }
  EXPECT_EQ(columns, (std::set<std::int64_t>{63, 126}));
}

double cost_times_area(const Document& mesh) {
  double total = 0;
  std::size_t position = 0;
  for (const Json ring : mesh["polygons"].items()) {
    double twice_area = 0;
    for (std::size_t corner = 0; corner < ring.size(); ++corner) {
      const Json from = ring.at(corner);
      const Json to = ring.at((corner + 1) % ring.size());
      twice_area +=
          *from.at(0).number() * *to.at(1).number() - *from.at(1).number() * *to.at(0).number();
    }
    total += std::abs(twice_area) / 2 * *mesh["costs"].at(position++).number();
  }
  return total;
}

TEST(Polygons, CoverWhatIsWalkable) {
  Client client(yard);
  EXPECT_NEAR(cost_times_area(client.ask("polygons")), 5 + 2 * 3, 1e-9);
  client.ask("load", R"("polygons": [[[0, 0], [10, 0], [10, 6], [0, 6]]])");
  client.ask("edit", R"("add_obstacles": [[[4, 1], [6, 1], [6, 3], [4, 3]]])");
  const Document mesh = client.ask("polygons");
  EXPECT_NEAR(cost_times_area(mesh), 60 - 4, 1e-9);
  EXPECT_EQ(mesh.dump("obstacles"), R"([{"obstacle":1,"bounds":[[4,1],[6,3]]}])");
}

}  // namespace
}  // namespace cairnway::testing
