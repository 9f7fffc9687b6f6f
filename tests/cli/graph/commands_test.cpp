#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstring>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

class GraphCommands : public ::testing::Test {
 protected:
  ScratchFolder folder;
  std::string towns = folder.write("towns.csv", "from,to,cost\nAyr,=Bude,3\n=Bude,<Cork>,2.5\n");
};

TEST_F(GraphCommands, ExitStatusSaysWhetherThereIsARoute) {
  const Output found = run({"path", towns, "Ayr", "<Cork>"});
  EXPECT_EQ(found.status, 0);
  EXPECT_TRUE(contains(found.out, "Ayr -> =Bude -> <Cork>")) << found.out;
  EXPECT_TRUE(contains(found.out, "'cost'")) << found.out;
  EXPECT_EQ(run({"path", towns, "<Cork>", "Ayr"}).status, 1);
  EXPECT_EQ(unless_refused(run({"path", towns, "Ayr", "Cork"}), "'<Cork>'"), "");

  const Output cycle =
      run({"distances", folder.write("loop.csv", "from,to,cost\na,b,1\nb,a,-2\n"), "a"});
  EXPECT_EQ(cycle.status, 1);
  EXPECT_TRUE(contains(cycle.out, "a -> b -> a")) << cycle.out;
}

TEST_F(GraphCommands, ANegativeCycleIsFoundWithoutAStart) {
  const std::string apart = folder.write("apart.csv", "from,to,cost\na,b,1\nc,d,1\nd,c,-2\n");
  const Output found = run({"negative-cycle", apart, "--json"});
  EXPECT_EQ(found.status, 1);
  const std::string cycle = found.json().dump("cycle");
  EXPECT_TRUE(cycle == R"(["c","d","c"])" || cycle == R"(["d","c","d"])") << cycle;

  const Output none = run({"negative-cycle", folder.write("dip.csv", "from,to,cost\na,b,-1\n")});
  EXPECT_EQ(none.status, 0);
  EXPECT_TRUE(contains(none.out, "none")) << none.out;
}

TEST_F(GraphCommands, StartsMayBeTheNamedColumnOfATable) {
  for (const char* const table :
       {"Ayr\n=Bude\n", "name\nAyr\n=Bude\n", "name,coast\nAyr,west\n=Bude,south west\n",
        "id,Name\n7,Ayr\n8,=Bude\n", "lorries;node\r\n3;Ayr\r\n4;=Bude\r\n"}) {
    const Output output = run({"matrix", towns, "--starts", folder.write("starts.csv", table),
                               "--goals", "<Cork>", "--json"});
    ASSERT_EQ(output.errors, "") << table;
    EXPECT_EQ(output.json().dump("matrix"), "[[5.5],[2.5]]") << table;
  }
}

TEST_F(GraphCommands, TablesKeepNamesAsText) {
  ASSERT_EQ(run({"matrix", towns, "--out", folder.path("m.csv")}).status, 0);
  EXPECT_EQ(folder.read("m.csv"),
            "start,Ayr,\"'=Bude\",<Cork>\nAyr,0,3,5.5\n\"'=Bude\",,0,2.5\n<Cork>,,,0\n");
  ASSERT_EQ(
      run({"distances", towns, "=Bude", "--predecessors", "--out", folder.path("d.csv")}).status,
      0);
  EXPECT_EQ(folder.read("d.csv"),
            "node,distance,predecessor\nAyr,,\n\"'=Bude\",0,\n<Cork>,2.5,\"'=Bude\"\n");
  ASSERT_EQ(run({"path", towns, "Ayr", "=Bude", "--out", folder.path("p.csv")}).status, 0);
  EXPECT_EQ(folder.read("p.csv"), "step,node,edge,weight\n0,Ayr,,\n1,\"'=Bude\",0,3\n");
}

TEST_F(GraphCommands, ANumpyMatrixHoldsExactDoublesOrIsNotWritten) {
  const Output output =
      run({"matrix", towns, "--starts", "=Bude", "--out", folder.path("m.npy"), "--json"});
  EXPECT_EQ(output.json().dump("sum"), "2.5");
  const std::string bytes = folder.read("m.npy");
  ASSERT_EQ(bytes.size(), 128U + 24);
  EXPECT_TRUE(contains(bytes, "'shape': (1, 3)"));
  std::array<double, 3> row{};
  std::memcpy(row.data(), bytes.data() + 128, sizeof(row));
  EXPECT_EQ(row, (std::array<double, 3>{INFINITY, 0, 2.5}));

  const std::string vast = folder.write("vast.csv", "from,to,cost\na,b,9007199254740993\n");
  EXPECT_EQ(unless_refused(run({"matrix", vast, "--out", folder.path("m.npy")}), "write .csv"), "");
  EXPECT_EQ(folder.read("m.npy"), bytes);
}

TEST_F(GraphCommands, CompareRefusesTheOptionsOfGrids) {
  for (const std::string option :
       {"--diagonal=never", "--terrain=a=2", "--radius=1", "--closest"}) {
    EXPECT_EQ(unless_refused(run({"compare", towns, "Ayr", "<Cork>", option}),
                             "does not apply to a graph"),
              "");
  }
}

TEST_F(GraphCommands, EveryQuestionDrawsASmallGraphWithItsNamesAsText) {
  for (std::vector<std::string> words :
       std::vector<std::vector<std::string>>{{"info", towns},
                                             {"path", towns, "Ayr", "<Cork>"},
                                             {"k-shortest", towns, "Ayr", "<Cork>"},
                                             {"compare", towns, "Ayr", "<Cork>"},
                                             {"distances", towns, "Ayr"},
                                             {"network-delay", towns, "Ayr"},
                                             {"negative-cycle", towns},
                                             {"fewest-neighbours", towns, "--threshold", "3"}}) {
    const std::string name = words.front() + ".svg";
    words.insert(words.end(), {"--out", folder.path(name)});
    ASSERT_EQ(run(words).errors, "");
    EXPECT_TRUE(contains(folder.read(name), "&#60;Cork")) << name;
  }
  const std::string large = folder.write("large.gr", "p sp 700 1\na 1 2 3\n");
  EXPECT_EQ(
      unless_refused(run({"path", large, "1", "2", "--out", folder.path("a.png")}), "coordinates"),
      "");
}

}  // namespace
}  // namespace cairnway::testing
