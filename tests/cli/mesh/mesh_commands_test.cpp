#include <gtest/gtest.h>

#include <cmath>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

const std::string gallery = "examples/gallery.wkt";
const std::string mezzanine = "examples/mezzanine.obj";

/// A square of side 4 with a block on the middle of its lower side. The way round is 2 + 2 root 5.
constexpr std::string_view notched_wkt =
    "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0), (1 0, 3 0, 3 2, 1 2, 1 0))";
constexpr std::string_view notched_version_2 =
    "mesh\n2\n8 3\n0 0 2 0 -1\n1 0 2 0 -1\n1 2 3 0 -1 1\n3 2 3 1 -1 2\n3 0 2 2 -1\n4 0 2 2 -1\n"
    "4 4 3 1 2 -1\n0 4 3 0 1 -1\n4 0 1 2 7 -1 -1 -1 1\n4 7 2 3 6 -1 0 -1 2\n4 3 4 5 6 1 -1 -1 -1\n";
constexpr std::string_view notched_version_3 =
    "mesh\n3\n8 4\n0 0\n1 0\n1 2\n3 2\n3 0\n4 0\n4 4\n0 4\n1 4 1 2 3 8 0 0 -4 2\n"
    "1 4 8 3 4 7 0 1 -4 3\n1 4 4 5 6 7 2 -4 0 0\n0 4 2 5 4 3 1 0 3 2\n";
const double way_round = 2 + 2 * std::sqrt(5);

double cost_of(std::vector<std::string> words) {
  words.insert(words.begin(), "path");
  words.emplace_back("--json");
  const Output output = run(std::move(words));
  EXPECT_EQ(output.status, 0) << output.errors << output.out;
  return output.json()["cost"].number().value_or(-1);
}

TEST(MeshFiles, EveryFormatGivesTheSameMesh) {
  const ScratchFolder folder;
  const std::vector<std::pair<std::string_view, std::string_view>> files = {
      {"a.wkt", notched_wkt},
      {"b.WKT",
       "\xEF\xBB\xBF\"multipolygon z(((0 0 1,4 0 1,4 4 1,0 4 1),\r\n(1 0 1,3 0 1,3 2 1,1 2 "
       "1)))\"\r\n"},
      {"c.wkt",
       "GEOMETRYCOLLECTION (POINT (1 1), POLYGON ((0 0, 1 0, 1 3, 0 3)))\n"
       "POLYGON ((0 2, 4 2, 4 4, 0 4))\nPOLYGON EMPTY\nPOLYGON ((3 0, 4 0, 4 2, 3 2))"},
      {"d.mesh", notched_version_2},
      {"e.mesh", notched_version_3},
      {"f.geojson", R"({"type":"Polygon","crs":{"properties":{"name":"EPSG:27700"}},
                        "coordinates":[[[0,0],[4,0],[4,4],[0,4]],[[1,0],[3,0],[3,2],[1,2]]]})"}};
  for (const auto& [name, bytes] : files) {
    EXPECT_NEAR(cost_of({folder.write(name, bytes), "0,0", "4,0"}), way_round, 1e-12) << name;
  }
}

TEST(MeshFiles, FaultsAreNamedWithTheirLine) {
  const ScratchFolder folder;
  const auto refusal = [&](std::string_view name, std::string_view bytes, std::string_view cause) {
    return unless_refused(run({"info", folder.write(name, bytes)}), cause);
  };
  EXPECT_EQ(refusal("a.wkt", "POLYGON ((0 0,\n1 x))", "a.wkt:2: expected a coordinate, not 'x'"),
            "");
  EXPECT_EQ(refusal("b.wkt", "POLYGON ((0 0, 1 0, 1 1)", "not the end of the file"), "");
  EXPECT_EQ(refusal("c.wkt", "POINT (1 1)", "no polygon"), "");
  EXPECT_EQ(refusal("d.mesh", "mesh\n4\n", "d.mesh:2: expected a version from 2 to 3"), "");
  EXPECT_EQ(refusal("e.mesh", "mesh 3 3 1\n0 0 1 0 0 1\n1 3 1 2 9 0 0 0",
                    ":3: expected a vertex from 1 to 3"),
            "");
  EXPECT_EQ(refusal("f.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n", "f.obj:3: the corner '3'"), "");
  EXPECT_EQ(refusal("g.obj", "v 0,5 0 0\n", "g.obj:1: expected a coordinate"), "");
  EXPECT_EQ(refusal("h.geojson", R"({"type":"Polygon","coordinates":[[[0,0],[1]]]})", "a position"),
            "");
  EXPECT_EQ(unless_refused(run({"info", gallery, "--agent-radius", "1"}), "does not apply"), "");
}

TEST(MeshFiles, GeoJsonIsInDegreesAndKeepsTerrainAndNames) {
  const ScratchFolder folder;
  const std::string file = folder.write("lakes.geojson", R"({"type":"FeatureCollection","features":[
    {"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[9,44],[11,44],[11,46],[9,46]]]}},
    {"type":"Feature","properties":{"terrain":"reeds","cost":2},
     "geometry":{"type":"Polygon","coordinates":[[[-31,-1],[-29,-1],[-29,1],[-31,1]]]}},
    {"type":"Feature","properties":{"name":"jetty"},"geometry":{"type":"Point","coordinates":[9.5,45]}}]})");
  EXPECT_NEAR(cost_of({file, "jetty", "10.5,45"}), 78847, 1);
  EXPECT_NEAR(cost_of({file, "-30.5,0", "-29.5,0"}), 2 * 111319.5, 1);
  EXPECT_NEAR(cost_of({file, "jetty", "10.5,45", "--coordinates", "planar"}), 1, 1e-12);
  EXPECT_EQ(run({"path", file, "jetty", "-30,0", "--json"}).json().text("status"), "unreachable");
}

TEST(Bake, EveryExportReadsBack) {
  const ScratchFolder folder;
  const double cost = cost_of({gallery, "2,2", "20,14"});
  for (const std::string_view name : {"a.cairn", "a.geojson", "a.mesh"}) {
    ASSERT_EQ(run({"bake", gallery, "--out", folder.path(name)}).status, 0);
    EXPECT_NEAR(cost_of({folder.path(name), "2,2", "20,14"}), cost, 1e-12) << name;
  }
  ASSERT_EQ(run({"bake", gallery, "--out", folder.path("a.obj")}).status, 0);
  EXPECT_NEAR(cost_of({folder.path("a.obj"), "18,0,1", "28,0,1", "--agent-radius", "0.2"}), 10,
              1e-6);
  ASSERT_EQ(run({"bake", gallery, "--out", folder.path("a.svg")}).status, 0);
  EXPECT_TRUE(contains(folder.read("a.svg"), "<svg"));
}

TEST(Bake, ALevelIsSavedWithItsAgentAndLinks) {
  const ScratchFolder folder;
  const std::string saved = folder.path("hall.cairn");
  const Output baked = run({"bake", mezzanine, "--agent-radius", "0.4", "--out", saved, "--json",
                            "--links", R"([{"from":[20,0,8],"to":[20,4,8],"kind":"lift"}])"});
  EXPECT_EQ(baked.json().dump("agent_radius"), "0.4") << baked.errors;
  const Output path = run({"path", saved, "20,0,10", "20,4,10", "--json"});
  EXPECT_EQ(path.json().dump("links"), R"([{"point":1,"link":0,"kind":"lift"}])");
  EXPECT_GT(cost_of({saved, "20,0,10", "20,4,10", "--terrain", "lift=wall"}), 25);
  EXPECT_EQ(unless_refused(run({"path", saved, "20,10", "20,4,10"}), "[x, y, z]"), "");
}

TEST(Bake, AGridBecomesAMeshInCells) {
  const ScratchFolder folder;
  const std::string grid = folder.write("u.txt", "....\n###.\n....\n");
  ASSERT_EQ(run({"bake", grid, "--out", folder.path("u.cairn")}).status, 0);
  EXPECT_NEAR(cost_of({folder.path("u.cairn"), "0,0", "0,2"}), 6.0990195136, 1e-9);
  EXPECT_EQ(unless_refused(run({"bake", gallery, "--size", "2"}), "only when a grid is baked"), "");
}

TEST(MeshRequests, EditAndAskAboutAnInlineMesh) {
  const Output output = run({"query"}, R"(
    {"type":"load","map":"m","polygons":[[[0,0],[4,0],[4,4],[0,4]]]}
    {"type":"edit","add_obstacles":[[[1,0],[3,0],[3,2],[1,2]]]}
    {"type":"line","start":[0,1],"goal":[4,1]}
    {"type":"nearest","point":[2,1.75]}
    {"type":"slide","start":[0,0],"goal":[2,1.5]}
    {"type":"matrix","starts":[[0,3]],"goals":[[4,3],[2,1]]}
    {"type":"edit","remove_obstacles":[1],"links":[[0,0,4,4,1,"two-way"]]}
    {"type":"path","start":[4,4],"goal":[0,1]}
    {"type":"random-point","start":[1,1],"seed":3,"range":0}
    {"type":"edit","add_obstacles":[{"outline":[[1,1]],"radios":1}]}
  )");
  for (const std::string_view part :
       {R"("polygons":1,)", R"("obstacles":[1],"revision":1)", R"("hit":[1,1],"normal":[-1,0])",
        R"("point":[2,2],"distance":0.25)", R"("point":[1,1.5])", R"("matrix":[[4,null]])",
        R"("cost":2,"path":[[4,4],[0,0],[0,1]])", R"("point":[1,1],)", "'radius'"}) {
    EXPECT_TRUE(contains(output.out, part)) << part << " is not in\n" << output.out;
  }
}

TEST(MeshScenario, ChecksEveryLength) {
  const ScratchFolder folder;
  folder.write("n.mesh", notched_version_2);
  const std::string right = "version 1\n0\tn.mesh\t4\t4\t0\t0\t4\t0\t6.4721360\n";
  for (const std::string method : {"any-angle", "indexed", "corridor"}) {
    const Output output =
        run({"scenario", folder.write("n.mesh.scen", right), "--method", method, "--json"});
    EXPECT_EQ(output.json().dump("wrong"), "0") << output.out << output.errors;
  }
  const std::string wrong =
      folder.write("n.mesh.scen", right + "0\tn.mesh\t4\t4\t0\t0\t4\t0\t6.4721460\n");
  EXPECT_EQ(run({"scenario", wrong, "--json"}).json().dump("wrong"), "1");
}

TEST(MeshPictures, AreWrittenForPathsLinesAndComparisons) {
  const ScratchFolder folder;
  for (const std::string command : {"path", "line", "compare"}) {
    const std::string name = command + ".svg";
    EXPECT_LE(run({command, gallery, "2,2", "20,14", "--out", folder.path(name)}).status, 1);
    EXPECT_TRUE(contains(folder.read(name), "gallery: 2,2 to 20,14")) << command;
  }
  EXPECT_EQ(run({"path", mezzanine, "20,0,10", "20,4,10", "--out", folder.path("a.png")}).status,
            0);
  EXPECT_TRUE(folder.read("a.png").starts_with("\x89PNG"));
}

}  // namespace
}  // namespace cairnway::testing
