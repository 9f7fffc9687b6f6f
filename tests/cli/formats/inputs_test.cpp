#include <gtest/gtest.h>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

TEST(PlaceTables, PreferAColumnThatIsAllNodes) {
  const ScratchFolder folder;
  const std::string edges = folder.write("e.csv", "from,to,cost\nA,B,5\nB,C,7\n");
  const std::string places = folder.write("p.csv", "id,name,x,y\nA,Bakery,0,0\nB,C,1,1\n");
  EXPECT_EQ(
      run({"matrix", edges, "--starts", places, "--goals", "C", "--json"}).json().dump("matrix"),
      "[[12],[7]]");
}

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
  EXPECT_EQ(cost_from("name,x,y\nDown,0,0\nBakery,0,0\n,9,0\n"), "[[7],[12],[0]]");
  EXPECT_EQ(cost_from("node,x,y\nDepot,9,0\n"), "[[0]]");
  const std::string misspelt = folder.write("q.csv", "node,x,y\n2,0,0\nDwon,0,0\n");
  EXPECT_EQ(unless_refused(run({"matrix", edges, "--node-table", nodes, "--starts", misspelt}),
                           "q.csv:3: unknown node 'Dwon'"),
            "");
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
  for (const std::string_view rows :
       {"1,0,3;2,0,5", "1;0;3\r\n;;\r\n2;0;5\r\n", "1\t0\t3\n2\t0\t5",
        "\"1\",\"0\",\"3\",\n2,0,5,\n", "sep=;\n1;0;2,5\n2;0;5,5\n",
        "Roadworks\n\nX;Y;Cost\n1;0;2,5\n2;0;5,5\n", "1,\t0,\t3\n2,\t0,\t5"}) {
    const std::string edits = folder.write("e.csv", rows);
    EXPECT_EQ(run({"path", map, "0,0", "3,0", "--set", edits, "--json"}).json().dump("cost"), "9")
        << rows;
  }
}

TEST(EditFiles, SayWhenAMarkMaySetThousandsApart) {
  const ScratchFolder folder;
  const std::string map = folder.write("m.txt", "..\n");
  const auto step_after = [&](std::string_view rows) {
    return run({"path", map, "1,0", "0,0", "--set", folder.write("e.csv", rows), "--json"});
  };
  EXPECT_EQ(step_after("0;0;1,500\n1;0;1,500").json().dump("cost"), "1.5");
  EXPECT_EQ(step_after("0\t0\t1.500\n1\t0\t1.500").json().dump("cost"), "1.5");
  EXPECT_EQ(step_after("0;0;1.234,5\n1;0;1.234,5").json().dump("cost"), "1234.5");
  EXPECT_EQ(step_after("0,0,\"2,5\"\n1,0,\"2,5\"").json().dump("cost"), "2.5");
  EXPECT_EQ(unless_refused(step_after("0;0;1.500"), "thousands separator; put commas"), "");
  EXPECT_EQ(unless_refused(step_after("0\t0\t1,500"), "thousands separator; put commas"), "");
}

TEST(EditFiles, DoNotTakeAnEditForAHeader) {
  const ScratchFolder folder;
  const std::string edges =
      folder.write("g.csv", "from,to,cost\nsource,target,1\nsource,a,2\na,target,2\n\"#1\",a,1\n");
  const auto path_after = [&](std::string_view rows, const std::string& start = "source") {
    return run({"path", edges, start, "target", "--set", folder.write("e.csv", rows), "--json"});
  };
  EXPECT_EQ(path_after("source,target,null\n").json().dump("cost"), "4");
  EXPECT_EQ(path_after("source,target,weight\nsource,target,3\n").json().dump("cost"), "3");
  EXPECT_EQ(path_after("from,to,minutes\n#1,a,5\n", "#1").json().dump("cost"), "7");
  EXPECT_EQ(unless_refused(path_after("source,target,closed\nsource,a,1\n"), "'closed'"), "");
}

TEST(EditFiles, KeepTheNamesOfNodes) {
  const ScratchFolder folder;
  const std::string edges =
      folder.write("g.csv", "from,to,cost\n007,A,1\n7,A,1\n\"Paris, TX\",007,1\nx,y,1\n");
  const auto cost_after = [&](const std::string& edits, const std::string& start) {
    return run({"path", edges, start, "A", "--set", edits, "--json"}).json().dump("cost");
  };
  EXPECT_EQ(cost_after("007,A,20", "007"), "20");
  EXPECT_EQ(cost_after("007,A,20", "7"), "1");
  for (const std::string_view rows :
       {"\"Paris, TX\";007;2,5", "Paris, TX\t007\t2.5", "From,To,Weight\n\"Paris, TX\",007,2.5",
        "x,y,4\n\"Paris, TX\",007,2.5"}) {
    EXPECT_EQ(cost_after(folder.write("e.csv", rows), "Paris, TX"), "3.5") << rows;
  }
  EXPECT_EQ(cost_after(folder.write("e.csv", "x,y,4\ny,A,2\n"), "x"), "6");
  const std::string short_row = folder.write("e.csv", "7,A,2\n007,A\n");
  EXPECT_EQ(unless_refused(run({"path", edges, "7", "A", "--set", short_row}), "e.csv:2: "), "");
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
