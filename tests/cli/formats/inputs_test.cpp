#include <gtest/gtest.h>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

TEST(PlaceTables, GiveTheirNamesWhereThoseAreTheGraphsNodes) {
  const ScratchFolder folder;
  const std::string edges = folder.write("e.csv", "from,to,cost\n1,2,5\n2,3,7\n");
  const std::string nodes = folder.write("n.csv", "id,name,x,y\n1,Up,0,0\n2,Down,0,0\n3,End,9,0\n");
  const auto cost_from = [&](std::string_view table, bool has_coordinates = true) {
    std::vector<std::string> words = {"matrix",  edges, "--starts", folder.write("p.csv", table),
                                      "--goals", "3",   "--json"};
    if (has_coordinates) {
      words.insert(words.end(), {"--node-table", nodes});
    }
    return run(words).json().dump("matrix");
  };
  EXPECT_EQ(cost_from("name,x,y\nDown,0,0\n"), "[[7]]");
  EXPECT_EQ(cost_from("node,x,y\n2,0,0\n"), "[[7]]");
  EXPECT_EQ(cost_from("node,x,y\n2,0,0\n", false), "[[7]]");
  EXPECT_EQ(cost_from("id,x,y\n2,0,0\n", false), "null");
  EXPECT_EQ(cost_from("name,x,y\nUp,8,0\n"), "[[0]]");
  EXPECT_EQ(cost_from("id,name,x,y\n1,Bakery,8,0\n"), "[[0]]");
  EXPECT_EQ(cost_from("# Saved today\nname,\n2,\n"), "[[7]]");
}

TEST(PlaceLists, RefuseOneLineThatMayHoldSeveral) {
  const ScratchFolder folder;
  const std::string map = folder.write("m.txt", "....\n....\n");
  EXPECT_EQ(unless_refused(run({"path", map, "0,0", "--goals", folder.write("p.txt", "1,0;0,1")}),
                           "several places or have decimal commas"),
            "");
}

TEST(EditFiles, MayBeSavedByASpreadsheet) {
  const ScratchFolder folder;
  const std::string map = folder.write("m.txt", "....\n");
  for (const std::string_view rows : {"1,0,3;2,0,5", "1;0;3\r\n;;\r\n2;0;5\r\n", "1\t0\t3\n2\t0\t5",
                                      "\"1\",\"0\",\"3\",\n2,0,5,\n"}) {
    const std::string edits = folder.write("e.csv", rows);
    EXPECT_EQ(run({"path", map, "0,0", "3,0", "--set", edits, "--json"}).json().dump("cost"), "9")
        << rows;
  }
}

TEST(Out, DoesNotOverwriteAListOfPlaces) {
  const ScratchFolder folder;
  const std::string map = folder.write("m.txt", "....\n");
  const std::string places = folder.write("p.csv", "1,0\n");
  EXPECT_EQ(unless_refused(run({"path", map, "0,0", "--goals", places, "--out", places}),
                           "would overwrite"),
            "");
  EXPECT_EQ(folder.read("p.csv"), "1,0\n");
}

TEST(Out, DoesNotReplaceASavedGridByItsMesh) {
  const ScratchFolder folder;
  const std::string saved = folder.path("m.cairn");
  run({"prepare", folder.write("m.txt", "....\n"), "--out", saved});
  const std::string before = folder.read("m.cairn");
  EXPECT_EQ(unless_refused(run({"bake", saved, "--out", saved}), "would overwrite"), "");
  EXPECT_EQ(folder.read("m.cairn"), before);
}

TEST(Summaries, HaveNoMaximumIfNothingIsReached) {
  const ScratchFolder folder;
  const std::string grid = folder.write("m.txt", ".#.\n");
  const std::string graph = folder.write("e.csv", "from,to\na,b\n");
  EXPECT_TRUE(
      contains(run({"matrix", grid, "--starts", "0,0", "--goals", "2,0"}).out, "max         -\n"));
  EXPECT_TRUE(
      contains(run({"matrix", graph, "--starts", "b", "--goals", "a"}).out, "max         -\n"));
}

TEST(Notes, FollowEveryKindOfAnswer) {
  const ScratchFolder folder;
  const std::string room =
      folder.write("r.geojson", R"({"type":"Polygon","coordinates":[[[0,0],[4,0],[4,4],[0,0]]]})");
  EXPECT_TRUE(contains(run({"path", room, "2,1", "3,1"}).out, "--coordinates planar"));
  EXPECT_TRUE(
      contains(run({"line", "examples/formats/maze.png", "1,0", "1,1"}).out, "dark pixels"));
}

TEST(Levels, WithZUpAreRefusedUntilTheAxisIsGiven) {
  const ScratchFolder folder;
  // A floor, and a low wall that looks along y and would be taken for the ground.
  const std::string level = folder.write(
      "l.obj", "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nv 0 0 4\nv 20 0 4\nf 1 2 3 4\nf 1 5 6 2\n");
  EXPECT_EQ(unless_refused(run({"info", level}), "--up z or --up y"), "");
  EXPECT_EQ(unless_refused(run({"info", level, "--up", "x"}), "must be y or z"), "");
  EXPECT_EQ(run({"path", level, "2,0,2", "12,0,2", "--up", "y", "--json"}).json().dump("cost"),
            "10");
  EXPECT_EQ(run({"path", level, "5,0,-5", "5,0,-15", "--up", "z", "--json"}).json().dump("cost"),
            "10");
}

}  // namespace
}  // namespace cairnway::testing
