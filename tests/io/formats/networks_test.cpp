#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/places.hpp"
#include "reading.hpp"

namespace cairnway::testing {
namespace {

std::string edges(std::string_view name, std::string_view text,
                  const NetworkOptions& options = {}) {
  return edges_of(parse(name, text, {.network = options}));
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) {
    all += text;
  }
  return all;
}

TEST(Dimacs, ReadsArcsAndCoordinates) {
  const auto file = example("town.gr");
  ASSERT_EQ(edges_of(file), "1>2:7 1>3:2 3>2:3 2>4:1 3>4:9");
  EXPECT_EQ(file->graph().graph().header().coordinates[3], (Point{5, 0}));
  EXPECT_EQ(edges("g.gr", "a 0 70 5\r\n\r\na  70\t3 -1.5"), "0>70:5 70>3:-1.5");
  EXPECT_EQ(edges("g.gr", "p sp 2 1\na 0 1 5\n"), "0>1:5");
  EXPECT_EQ(edges("g.gr", "p edge 3 1\ne 1 2\n"), "1-2:1");
  EXPECT_EQ(
      edges("g.gr", "p sp 2 9\na 1 2 12345678\na 2 1 123456789012\n" + repeated("a 1 2 0\n", 7)),
      "1>2:12345678 2>1:123456789012" + repeated(" 1>2:0", 7));
}

TEST(Dimacs, RefusesDamagedFiles) {
  EXPECT_HOLDS(edges("g.gr", "p sp 2 2\na 1 2 5\n"), "declares 2 arcs, but there are 1");
  EXPECT_HOLDS(edges("g.gr", "p sp 2 9\na 1 2 1\na 1 3 5\n" + repeated("a 1 2 0\n", 7)),
               "g.gr:3: node 3 is not among the 2");
  EXPECT_HOLDS(edges("g.gr", "a 1 2\n"), "g.gr:1: the weight");
  EXPECT_HOLDS(edges("g.gr", "p sp 200000000 0\n"), "more than a file of this size may declare");
  EXPECT_HOLDS(edges("g.gr", "a 1 2 3\n", {.weight = "time"}), "has no columns");
}

TEST(MatrixMarket, ReadsEachLayout) {
  const auto matrix = [](std::string_view kind, std::string_view body) {
    return edges("m.mtx",
                 "%%MatrixMarket matrix " + std::string(kind) + "\n% a\n" + std::string(body));
  };
  EXPECT_EQ(edges_of(example("town.mtx")), "1-2:1.5 2-3:2.25 1-3:5");
  EXPECT_EQ(matrix("coordinate pattern general", "2 2 1\n2 1\n"), "2>1:1");
  EXPECT_EQ(matrix("Coordinate Real Skew-Symmetric", "2 2 1\n2 1 -.5\n"), "2>1:-0.5 1>2:0.5");
  EXPECT_EQ(matrix("array integer general", "2 2\n0\n3\n4\n0\n"), "2>1:3 1>2:4");
  EXPECT_EQ(matrix("array real symmetric", "3 3\n0\n1\n2\n0\n3\n0\n"), "1-2:1 1-3:2 2-3:3");
  EXPECT_HOLDS(matrix("coordinate complex general", ""), "not 'complex'");
  EXPECT_HOLDS(matrix("coordinate real general", "2 3 0\n"), "is square");
  EXPECT_HOLDS(matrix("coordinate real general", "2 2 2\n1 2 1\n"), "2 entries, but there are 1");
  EXPECT_HOLDS(matrix("coordinate real general", "2 2 1\n1 2 nan\n"), "m.mtx:4: the weight");
}

TEST(Graphalytics, KeepsNodesWithoutEdges) {
  const auto lists = parse("input", "1 2 3\n7\n3 1", {.format = "adjacency"});
  ASSERT_EQ(edges_of(lists), "1>2:1 1>3:1 3>1:1");
  EXPECT_EQ(lists->graph().graph().node_count(), 4);
  const auto listed = load_map("tests/io/formats/data/islands.e");
  ASSERT_EQ(edges_of(listed), "1>2:0.5");
  EXPECT_EQ(listed->graph().graph().name(2), "9");
}

TEST(Tntp, RoutesDoNotPassThroughZones) {
  const auto file = example("city_net.tntp");
  ASSERT_TRUE(file) << file.error().message;
  EXPECT_EQ(file->graph().find_path(0, 3).cost, GraphCost(5));
  EXPECT_EQ(file->graph().find_path(1, 3).cost, GraphCost(1));
  EXPECT_EQ(edges("n.tntp",
                  "<NUMBER OF NODES> 2\n~\tInit node\tTerm node\tCapacity\tFree Flow Time (min)\n1 "
                  "2 9 4;\n",
                  {.weight = "free_flow_time"}),
            "1>2:4");
  EXPECT_HOLDS(edges("n.tntp", "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 2\n1 2 9 4\n"), "cut short");
}

TEST(Graphml, ReadsWhatOsmnxWrites) {
  const auto file = example("streets.graphml");
  ASSERT_EQ(edges_of(file), "9000000001>9000000002:124.5 9000000002>9000000003:255");
  EXPECT_TRUE(file->graph().graph().header().geographic);
  EXPECT_EQ(file->shapes.of(1)[1], (Point{-3.197, 55.951}));
  EXPECT_TRUE(file->shapes.of(0).empty());
}

TEST(Graphml, HonoursDefaultsAndMixedDirections) {
  const auto graph = [](std::string_view key, std::string_view body) {
    return edges("g.graphml", "<graphml>" + std::string(key) +
                                  "\n<graph edgedefault='undirected'>\n" + std::string(body) +
                                  "</graph></graphml>");
  };
  EXPECT_EQ(graph("<key id='w' for='edge' attr.name='weight'><default>7</default></key>",
                  "<edge source='a' target='b'/><edge source='b' target='c' directed='true'>"
                  "<data key='w'> 2 </data></edge>"),
            "a>b:7 b>a:7 b>c:2");
  EXPECT_HOLDS(graph("<key id='w' attr.name='cost'/>", "<edge source='a' target='b'/>"),
               "g.graphml:3: the weight (attribute 'cost') is missing");
  EXPECT_HOLDS(graph("", "<edge source='a'>"), "not valid XML");
  EXPECT_HOLDS(graph("", repeated("<a>", 200) + repeated("</a>", 200)), "nested more than 128");
}

TEST(Gml, ReadsLabelsAndAttributes) {
  const auto file = example("cables.gml", {.network = {.weight = "dist"}});
  ASSERT_EQ(edges_of(file), "0-2:140 1-2:180");
  EXPECT_EQ(*file->graph().graph().find("Bod\xc3\xb8"), 1);
  EXPECT_EQ(edges("g.gml", "Creator \"x\" graph[edge[source 1 target 0 graphics[w 2]]directed 1]"),
            "1>0:1");
  EXPECT_HOLDS(edges("g.gml", "graph [ node [ id 1"), "ends inside a list");
  EXPECT_HOLDS(edges("g.gml", repeated("a [ ", 200)), "nested more than 128");
}

TEST(Dot, ExpandsChainsSubgraphsAndDefaults) {
  EXPECT_EQ(edges_of(example("routers.dot", {.network = {.weight = "label"}})),
            "gateway>east:1 gateway>west:1 east>store:6 west>cache:2 cache>store:2");
  EXPECT_EQ(edges("g.dot",
                  "/* c */ strict GRAPH { rankdir=LR; \"a \\\"b\\\"\":n -- c [weight=1];\n"
                  "c--\"a \" + \"\\\"b\\\"\" [weight=-2.5, color=red] // again\n}"),
            "a \"b\"-c:-2.5");
  EXPECT_EQ(edges("g.dot", "digraph{edge[cost=1] subgraph s{edge[cost=2] a->b} b->c}"),
            "a>b:2 b>c:1");
  EXPECT_HOLDS(edges("g.dot", "graph {\na -> b }"), "g.dot:2: expected a node, not '->'");
  EXPECT_HOLDS(edges("g.dot", "graph " + repeated("{", 200)), "nested more than 128");
}

TEST(GeoJson, JoinsLinesAtSharedVertices) {
  const auto lines = [](std::string_view first, std::string_view second,
                        const NetworkOptions& options = {}) {
    return edges(
        "l.geojson",
        R"({"crs":{"properties":{"name":"EPSG:3857"}},"features":[{"type":"Feature","properties":)" +
            std::string(first) +
            R"(,"geometry":{"type":"LineString","coordinates":[[0,0],[1,0],[3,0],[4,0]]}},)"
            R"({"type":"Feature","properties":)" +
            std::string(second) +
            R"(,"geometry":{"type":"MultiLineString","coordinates":[[[3,0],[3,2,9]]]}}]})",
        options);
  };
  EXPECT_EQ(lines("null", "{}"), "0-1:3 1-2:1 1-3:2");
  EXPECT_EQ(lines("{}", "{}", {.directed = true}), "0>1:3 1>2:1 1>3:2");
  EXPECT_EQ(lines(R"({"oneway":"-1"})", "{}"), "1>0:3 2>1:1 1>3:2 3>1:2");
  EXPECT_EQ(lines(R"({"time":8})", R"({"time":"5"})"), "0-1:6 1-2:2 1-3:5");
  EXPECT_HOLDS(lines(R"({"time":8})", "{}"), "feature 2: the weight (property 'time') is missing");
  EXPECT_EQ(lines(R"({"startid":7,"endid":8})", R"({"startid":8,"endid":9})"), "7>8:4 8>9:2");
}

TEST(Snapping, FindsTheNearestNodeOrSaysWhyNot) {
  const auto file = example("trails.geojson");
  ASSERT_TRUE(file) << file.error().message;
  const NodeFinder finder(*file);
  EXPECT_EQ(*finder.find({8.009, 46.012}), *file->graph().graph().find("Hut"));
  EXPECT_HOLDS(finder.find({46.01, 8.01}).error().message, "the longitude comes first");
  EXPECT_EQ(finder.find({9, 40}).error().status, Status::out_of_bounds);
  EXPECT_HOLDS(NodeFinder(*example("town.mtx")).find({1, 1}).error().message, "no coordinates");
}

TEST(Geography, AgreesWithPlainReferences) {
  constexpr double radians = std::numbers::pi / 180;
  Random random(8);
  const auto somewhere = [&] {
    return Point{360 * random.fraction() - 180, 180 * random.fraction() - 90};
  };
  std::vector<Point> points(300);
  std::generate(points.begin(), points.end(), somewhere);
  for (const bool geographic : {false, true}) {
    const NearestPoint nearest(points, geographic);
    for (int trial = 0; trial < 100; ++trial) {
      const Point from = somewhere();
      const auto best = std::min_element(points.begin(), points.end(), [&](Point a, Point b) {
        return ground_distance(from, a, geographic) < ground_distance(from, b, geographic);
      });
      EXPECT_EQ(nearest.find(from), best - points.begin());
      const Point to = somewhere();
      const double cosine = std::sin(from.y * radians) * std::sin(to.y * radians) +
                            std::cos(from.y * radians) * std::cos(to.y * radians) *
                                std::cos((from.x - to.x) * radians);
      EXPECT_NEAR(great_circle_distance(from, to), earth_radius * std::acos(cosine), 1e-5);
    }
  }
}

}  // namespace
}  // namespace cairnway::testing
