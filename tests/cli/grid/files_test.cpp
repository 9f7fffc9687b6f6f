// Grid maps and scenarios, as people save them and as they go wrong.
#include <gtest/gtest.h>

#include "cairnway/engine/grid_map.hpp"
#include "cli/scenario/grid_referee.hpp"
#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";

class GridFiles : public ::testing::Test {
 protected:
  Output path_on(std::string_view name, std::string_view bytes) {
    return run({"path", folder.write(name, bytes), "0,0", "2,0", "--json"});
  }

  Output scenario(const std::string& queries, std::vector<std::string> options = {}) {
    folder.write("my yard.map", header + "..T\n...\n");
    options.insert(options.begin(), {"scenario", folder.write("a.scen", queries), "--json"});
    return run(options);
  }

  /// A line of a scenario, from its start onwards.
  static std::string query(std::string_view rest) {
    return "0\tmaps/my yard.map\t3\t2\t" + std::string(rest) + "\n";
  }

  ScratchFolder folder;
};

TEST_F(GridFiles, GiveOneAnswerHoweverTheyAreSaved) {
  for (const char* text :
       {".#.\n...", "\xef\xbb\xbf.#.\r\n...\r\n\r\n", "\n.#.  \n...\t\n \n", ".#.\r...\r"}) {
    EXPECT_EQ(path_on("a.txt", text).json().dump("cost"), "4") << text;
    EXPECT_EQ(path_on("a.map", text).json().dump("cost"), "4") << text;
  }
  for (const std::string& text :
       {header + ".W.\nGS.\n",
        std::string("Type Octile\r\nWidth  3\r\nHEIGHT 2\r\nMap\r\n.O. \r\n\r\n...")}) {
    EXPECT_EQ(path_on("b.MAP", text).json().dump("cost"), "4") << text;
  }
}

TEST_F(GridFiles, FaultsAreNamedWithTheirLines) {
  const auto fault = [&](std::string_view name, const std::string& text, std::string_view cause) {
    EXPECT_EQ(unless_refused(path_on(name, text), cause), "");
  };
  fault("a.map", header + "...\n", "a.map:5: the map is truncated");
  fault("a.map", header + "...\n.", "a.map:6: the map is truncated");
  fault("a.map", header + "..\n...\n", "a.map:5: the rows are ragged");
  fault("a.map", header + "...\n...\n...\n", "a.map:7: there are more rows");
  fault("a.map", "type octile\nheight 2\n", "truncated");
  fault("a.map", "type octile\nheight 900000\nwidth 900000\nmap\n", "too large");
  fault("a.map", "type octile\nheight 99999999999999999999\nwidth 1\nmap\n", "a.map:2: the height");
  fault("a.map", header + "...\n.X.\n", "a.map:6: the first unknown tile");
  fault("a.txt", "...\n..\n", "a.txt:2: the rows are ragged");
  fault("a.txt", "...\n\n...\n", "a.txt:2: there is an empty line");
  fault("a.txt", "...\n.█.\n", "a.txt:2: a tile must be one ASCII character");
  fault("a.txt", "", "empty");
  fault("a.what", "...", "--format");
}

TEST_F(GridFiles, ScenariosAreJudgedToTheDigitsThatTheyGive) {
  const Output right =
      scenario("version 1\n" + query("0 0 1 1 1.41") + query("0 0 1 0 1") + query("0 0 2 0 0"));
  EXPECT_EQ(right.status, 0) << right.out << right.errors;
  EXPECT_EQ(right.json().dump("queries") + right.json().dump("wrong"), "30");
  for (const char* wrong : {"0 0 1 1 1.42", "0 0 1 1 1.41", "0 0 1 1 0", "0 0 2 0 2"}) {
    const Output output = scenario(query("0 0 1 0 1.00") + query(wrong),
                                   {"--diagonal", contains(wrong, "1.41") ? "never" : "always"});
    EXPECT_EQ(output.status, 1) << wrong;
    EXPECT_EQ(output.json().dump("wrong"), "1");
    EXPECT_TRUE(contains(output.out, "line 2"));
  }
  EXPECT_EQ(scenario(query("0 0 1 1 1.41421") + query("0 0 1 1 1")).json().dump("wrong"), "1");
  EXPECT_EQ(unless_refused(scenario(query("0 0 1 x 1")), "a.scen:1: 'x' is not a number"), "");
  EXPECT_EQ(unless_refused(scenario(query("0 0 1 0 1"), {"--map", folder.write("b.txt", "..")}),
                           "is for a map of 3 x 2, but 'b' is 2 x 1"),
            "");
  EXPECT_EQ(unless_refused(scenario("0 other.map 3 2 0 0 1 0 1"), "--map"), "");
}

TEST_F(GridFiles, AMethodThatIsNotOptimalReportsItsExcess) {
  const Output output =
      scenario(query("0 0 1 1 1.6"), {"--method", "dfs", "--diagonal", "never", "--threads", "2"});
  EXPECT_EQ(output.json().dump("wrong"), "0");
  EXPECT_NEAR(*output.json()["max_excess"].number(), 0.25, 1e-9);
}

TEST_F(GridFiles, DynamicScenariosApplyTheirPatchesInOrder) {
  folder.write("a.patch",
               "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n"
               "patch 1\nheight 1\nwidth 1\nmap\n.\n");
  const std::string start =
      "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n";
  const std::string commands =
      "Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 6\nP 0 0 1 1\nQ 0 0 0 2 0 0\nP 0 1 1 1\nQ 0 0 0 2 0 "
      "4\n";
  const Output output = scenario(start + commands);
  EXPECT_EQ(output.json().dump("queries") + output.json().dump("wrong"), "40") << output.out;
  EXPECT_EQ(scenario(start + commands, {"--every", "3"}).json().dump("wrong"), "0");
  EXPECT_EQ(unless_refused(scenario(start + "P 0 0 2 2\n"), "a.scen:7: the patch"), "");
  EXPECT_EQ(unless_refused(scenario(start + "P 0 2 0 0\n"), "no patch '2'"), "");
}

TEST(GridReferee, CatchesEachKindOfBadPath) {
  const GridMap map(*Grid::from_rows({".#.", "...", "..."}));
  const cli::GridReferee referee(map, {});
  const auto fault = [&](std::vector<Cell> cells, double cost) {
    return referee.fault_in({.cost = cost, .cells = std::move(cells)}, {{0, 0}, {2, 0}});
  };
  EXPECT_EQ(fault({{0, 0}, {0, 1}, {2, 1}, {2, 0}}, 4), "");
  EXPECT_TRUE(contains(fault({{0, 0}, {0, 1}, {2, 1}, {2, 0}}, 3), "costs 4"));
  EXPECT_TRUE(contains(fault({{0, 0}, {2, 0}}, 2), "illegal"));
  EXPECT_TRUE(contains(fault({{0, 0}, {1, 1}, {2, 0}}, 2.83), "illegal"));
  EXPECT_TRUE(contains(fault({{0, 0}, {2, 1}, {2, 0}}, 3), "jumps"));
  EXPECT_TRUE(contains(fault({{0, 0}, {0, 1}}, 1), "does not join"));
}

}  // namespace
}  // namespace cairnway::testing
