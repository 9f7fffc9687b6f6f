#include <gtest/gtest.h>

#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

class Prepare : public ::testing::Test {
 protected:
  ScratchFolder folder;
  std::string saved = folder.path("saved.cairn");
  std::string roads = folder.write("roads.csv", "from,to,time,km\nA,B,4,1\nB,C,3,1\nA,C,9,1\n");
  std::string yard = folder.write("yard.txt", ".#...\n.#.#.\n...#.\n");
};

TEST_F(Prepare, SavesAGraphAsItWasRead) {
  const Output output = run({"prepare", roads, "--undirected", "--out", saved, "--json"});
  ASSERT_EQ(output.status, 0) << output.errors;
  EXPECT_EQ(output.json().text("index"), "hierarchy");
  EXPECT_GT(output.json()["index_bytes"].number(), 0);
  EXPECT_GT(output.json()["prepare_s"].number(), 0);

  const Output path = run({"path", saved, "C", "A", "--json"});
  EXPECT_EQ(path.json().text("method"), "indexed");
  EXPECT_EQ(path.json().dump("path"), R"(["C","B","A"])");
  EXPECT_EQ(unless_refused(run({"path", saved, "C", "A", "--weight", "km"}), "weight"), "");
}

TEST_F(Prepare, AddsAnIndexForEachMovementToAGrid) {
  const auto method = [&](const std::string& diagonal) {
    return run({"path", saved, "0,0", "4,2", "--diagonal", diagonal, "--json"})
        .json()
        .text("method");
  };
  ASSERT_EQ(run({"prepare", yard, "--out", saved}).status, 0);
  EXPECT_EQ(method("no-corner-cutting"), "indexed");
  EXPECT_NE(method("never"), "indexed");
  ASSERT_EQ(run({"prepare", saved, "--diagonal", "never", "--out", saved}).status, 0);
  EXPECT_EQ(method("no-corner-cutting"), "indexed");
  EXPECT_EQ(method("never"), "indexed");
}

TEST_F(Prepare, WritesTheSameBytesOnAnyNumberOfThreads) {
  ASSERT_EQ(run({"prepare", "examples/valley.txt", "--threads", "1", "--out", saved}).status, 0);
  const std::string alone = folder.read("saved.cairn");
  ASSERT_EQ(run({"prepare", "examples/valley.txt", "--out", saved}).status, 0);
  EXPECT_EQ(folder.read("saved.cairn"), alone);
}

TEST_F(Prepare, LeavesNoAnswerStaleAfterAnEdit) {
  const Output output = run({"query", roads}, R"({"type": "prepare"}
{"type": "edit", "set": [["A", "C", 1]]}
{"type": "path", "start": "A", "goal": "C"})");
  const Document last(output.out.substr(output.out.rfind('{')));
  EXPECT_EQ(last.dump("cost"), "1");
  EXPECT_EQ(last.text("method"), "indexed");
}

TEST_F(Prepare, RefusesWhatItCannotDoAndWritesNothing) {
  const std::string debts = folder.write("debts.csv", "from,to,cost\nA,B,-1\n");
  const std::size_t files = folder.file_count();
  EXPECT_EQ(unless_refused(run({"prepare", debts, "--out", saved}), "negative"), "");
  EXPECT_EQ(unless_refused(run({"prepare", roads, "--method", "hpa", "--out", saved}), "hpa"), "");
  EXPECT_EQ(unless_refused(run({"prepare", roads, "--size", "2", "--out", saved}), "size"), "");
  EXPECT_EQ(unless_refused(run({"prepare", roads, "--out", folder.path("a.bin")}), ".cairn"), "");
  EXPECT_EQ(unless_refused(run({"prepare", roads, "--out", folder.path("no/a.cairn")}), "write"),
            "");
  EXPECT_EQ(folder.file_count(), files);
}

TEST_F(Prepare, LeavesIndexesThatInfoListsWithTheirOptions) {
  const std::string grid = folder.write("grid.txt", "..#.\n.2..\n....\n");
  ASSERT_EQ(run({"prepare", grid, "--terrain", "2=wall", "--size", "2", "--out", saved}).status, 0);
  ASSERT_EQ(run({"prepare", saved, "--method", "hpa", "--out", saved}).status, 0);
  const std::string info = run({"info", saved}).out;
  EXPECT_TRUE(contains(info, "prepared for --terrain 2=wall --size 2\n")) << info;
  EXPECT_TRUE(contains(info, "prepared for --method hpa\n")) << info;
  EXPECT_FALSE(contains(info, "this movement")) << info;
}

TEST_F(Prepare, NamesAFileThatWasCutShort) {
  ASSERT_EQ(run({"prepare", roads, "--out", saved}).status, 0);
  const std::string bytes = folder.read("saved.cairn");
  folder.write("saved.cairn", bytes.substr(0, bytes.size() - 10));
  EXPECT_EQ(unless_refused(run({"info", saved}), "truncated: 10 bytes are missing"), "");
}

}  // namespace
}  // namespace cairnway::testing
