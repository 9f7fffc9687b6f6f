#include <gtest/gtest.h>

#include <filesystem>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

std::string example(std::string_view name) {
  return "examples/formats/" + std::string(name);
}

TEST(FormatCommands, RefuseToGuessWallsButDescribeTheLevel) {
  const std::string keep = example("keep.tmx");
  EXPECT_EQ(unless_refused(run({"path", keep, "Hero", "Chest"}), "--terrain Walls=wall"), "");
  const Document info = run({"info", keep, "--json"}).json();
  EXPECT_EQ(info["names"]["classes"].dump(), R"({"Grass":34,"Water":6,"Loot":1})");
  EXPECT_EQ(info["places"].at(0).dump(), R"({"name":"Hero","point":[0,2]})");
  const Output path =
      run({"path", keep, "Hero", "Chest", "--terrain", "Walls=wall,door=true=1", "--json"});
  EXPECT_EQ(path.json().dump("cost"), "7");
}

TEST(FormatCommands, DescribeATableWhoseWeightIsInDoubt) {
  const Output info = run({"info", example("cables.gml")});
  EXPECT_EQ(info.status, 0);
  EXPECT_TRUE(contains(info.out, "--weight dist")) << info.out;
  EXPECT_EQ(unless_refused(run({"path", example("cables.gml"), "0", "1"}), "--weight dist"), "");
}

TEST(FormatCommands, UseMetresUnlessToldCells) {
  const std::string office = example("office.yaml");
  const Document metres = run({"path", office, "-0.75,1.25", "0.3,1.2", "--json"}).json();
  EXPECT_EQ(metres.dump("path"), "[[-0.75,1.25],[-0.25,1.25],[0.25,1.25]]");
  EXPECT_EQ(metres.dump("cost"), "1");
  EXPECT_TRUE(contains(metres.dump("notes"), "unknown space"));
  EXPECT_EQ(run({"path", office, "0,0", "2,0", "--cells", "--json"}).json().dump("cost"), "2");
  const auto status = [&](const std::string& radius) {
    return run({"path", office, "-0.75,0", "3.25,0", "--radius", radius, "--json"})
        .json()
        .text("status");
  };
  EXPECT_EQ(status("1"), "ok");
  EXPECT_EQ(status("1.5"), "unreachable");
  EXPECT_EQ(unless_refused(run({"path", office, "0,0", "9,0"}), "goal: 9,0 is outside the map"),
            "");
}

TEST(FormatCommands, WriteResultsWhereTheRasterLies) {
  const ScratchFolder folder;
  const std::string raster = folder.write(
      "in.asc", "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 30\n1 2 -9999\n");
  folder.write("in.prj", "PROJCS[\"Grid\"]");
  run({"distances", raster, "110,210", "--out", folder.path("out.asc")});
  EXPECT_EQ(folder.read("out.asc"),
            "ncols 3\nnrows 1\nxllcorner 100\nyllcorner 200\ncellsize 30\n"
            "NODATA_value -9999\n0 60 -9999\n");
  EXPECT_EQ(folder.read("out.prj"), "PROJCS[\"Grid\"]");
  run({"path", example("cover.tif"), "500015,4100105", "500045,4100105", "--terrain", "other=2",
       "--out", folder.path("route.geojson")});
  const Document route(folder.read("route.geojson"));
  EXPECT_EQ(route["crs"]["properties"]["name"].text(), "urn:ogc:def:crs:EPSG::32633");
  EXPECT_EQ(route["features"].at(0)["geometry"]["coordinates"].dump(),
            "[[500015,4100105],[500045,4100105]]");
  EXPECT_EQ(route["features"].at(0)["properties"]["cost"].number(), 60);
  run({"distances", raster, "110,210", "--climb", "5", "--out", folder.path("out.asc")});
  EXPECT_TRUE(folder.read("out.asc").ends_with(
      "yllcorner 200\ncellsize 30\nNODATA_value -9999\n0 35 -9999\n"));
}

TEST(FormatCommands, SnapPointsAndFollowTheStreets) {
  const ScratchFolder folder;
  const Output path = run({"path", example("streets.graphml"), "-3.2001,55.9501", "-3.198,55.9519",
                           "--out", folder.path("route.geojson")});
  ASSERT_EQ(path.status, 0) << path.errors;
  EXPECT_EQ(
      Document(folder.read("route.geojson"))["features"].at(0)["geometry"]["coordinates"].dump(),
      "[[-3.2,55.95],[-3.198,55.95],[-3.197,55.951],[-3.198,55.952]]");
}

TEST(FormatCommands, NeverOverwriteAFileOfTheMap) {
  const ScratchFolder folder;
  std::filesystem::copy(example("maze.png"), folder.path("lab.png"));
  const std::string map = folder.write(
      "lab.yaml",
      "image: lab.png\nresolution: 1\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.6\n");
  EXPECT_EQ(unless_refused(run({"info", map, "--out", folder.path("lab.png")}), "overwrite"), "");
}

TEST(FormatCommands, WrapRoundTheEdges) {
  const ScratchFolder folder;
  const std::string board = folder.write("board.txt", "#####\nG.#.P\n#####\n");
  const Output costs = run({"matrix", board, "--starts", "G", "--goals", "P", "--wrap", "--terrain",
                            "other=1", "--json"});
  EXPECT_EQ(costs.json().dump("matrix"), "[[1]]") << costs.errors;
}

TEST(FormatCommands, AnEditToGrassRemovesTheWallOnIt) {
  const ScratchFolder folder;
  const std::string level = folder.write("walled.tmx", R"(
    <map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="land" tilecount="2"><tile id="0" type="Grass"/></tileset>
      <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
      <layer name="Walls" width="3" height="2"><data encoding="csv">2,2,2,0,2,0</data></layer>
    </map>)");
  const auto status_after = [&](const std::string& edit) {
    return run({"path", level, "0,1", "2,1", "--terrain", "Walls=wall", "--set", edit}).status;
  };
  EXPECT_EQ(status_after("1,1,Grass"), 0);
  EXPECT_EQ(status_after("1,1,1"), 0);
  EXPECT_EQ(status_after("1,1,Walls"), 1);
}

TEST(FormatCommands, TakeIdsAsTheFileSpellsThem) {
  const ScratchFolder folder;
  const std::string edges = folder.write("edges.txt", "1.0e+00 1.0e+01 4\n");
  EXPECT_EQ(run({"path", edges, "1.0", "1.0e+01", "--json"}).json().dump("path"), "[1,10]");
  EXPECT_EQ(unless_refused(run({"path", edges, "1.5", "10"}), "unknown node '1.5'"), "");
}

TEST(FormatCommands, KeepNamesAsText) {
  const ScratchFolder folder;
  const std::string map = folder.write(
      "m.tmj",
      R"({"orientation":"orthogonal","width":1,"height":1,"layers":[{"type":"objectgroup",)"
      R"("name":"wall $(x) '\u001b[2J","objects":[{"name":"<b>&"}]}]})");
  const Output info = run({"info", map, "--out", folder.path("m.svg")});
  EXPECT_TRUE(contains(info.out, R"(--terrain 'wall $(x) '\''\x1b[2J=wall')")) << info.out;
  EXPECT_FALSE(contains(info.out, "\x1b"));
  EXPECT_TRUE(contains(folder.read("m.svg"), "&#60;b&#62;&#38;"));
}

}  // namespace
}  // namespace cairnway::testing
