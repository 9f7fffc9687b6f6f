#include <gtest/gtest.h>

#include "cairnway/engine/grid_map.hpp"
#include "cli/command.hpp"
#include "cli/grid/terminal_map.hpp"
#include "cli/support/program.hpp"

namespace cairnway::testing {
namespace {

class GridCommands : public ::testing::Test {
 protected:
  ScratchFolder folder;
  std::string map = folder.write("yard.txt", ".#.#.\n.#.#.\n...#.\n");
};

TEST_F(GridCommands, PathDrawsTheRouteAndSaysWhatItCosts) {
  const Output output = run({"path", map, "0,0", "2,0"});
  EXPECT_EQ(output.status, 0);
  EXPECT_TRUE(output.out.starts_with("S#G#.\n*#*#.\n***#.\n")) << output.out;
  EXPECT_TRUE(contains(output.out, "cost        6\n"));
  EXPECT_EQ(output.errors, "");
}

TEST_F(GridCommands, ExitStatusFollowsTheAnswer) {
  EXPECT_EQ(run({"path", map, "0,0", "4,0"}).status, 1);
  EXPECT_EQ(run({"path", map, "1,0", "0,0"}).status, 1);
  EXPECT_EQ(run({"path", map, "0,0", "4,0", "--closest"}).status, 0);
  EXPECT_EQ(run({"line", map, "0,0", "2,0"}).status, 1);
  EXPECT_EQ(unless_refused(run({"path", map, "-1,-2", "0,0"}), "-1,-2 is outside"), "");
  const Output output = run({"path", map, "0,0", "9,9", "--json"});
  EXPECT_EQ(unless_refused(output, "9,9"), "");
  EXPECT_EQ(output.json().text("status"), "out-of-bounds");
  EXPECT_EQ(run({"line", map, "-.5,0", "0,0", "--json"}).json().dump("cost"), "0.5");
}

TEST_F(GridCommands, OptionsAreTheFieldsOfTheRequest) {
  const auto cost = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"path", map, "0,0", "--json"});
    return run(options).json().dump("cost");
  };
  EXPECT_EQ(cost({"4,0", "--terrain", "#=3,.=2"}), "10");
  EXPECT_EQ(cost({"--goal", "2,0", "--metric=10-14", "--diagonal", "always"}), "48");
  EXPECT_EQ(cost({"--goals", "4,0;2,1"}), "5");
  EXPECT_EQ(cost({"--goals", folder.write("goals.csv", "\xef\xbb\xbfX;Y\r\n4;0\r\n\r\n2;1\r\n")}),
            "5");
  EXPECT_EQ(cost({"--goals", folder.write("goals.csv", "Wells\n\nname,y,x\nwest,1,2\n")}), "5");
  EXPECT_EQ(cost({"--goals", folder.write("goals.txt", "4 0\n2,1\n")}), "5");
  EXPECT_EQ(cost({"4,0", "--set", "1,0,.;3,0,2.5"}), "5.5");
  EXPECT_EQ(cost({"4,0", "--links", "4,1,0,1,7,two-way"}), "9");
  EXPECT_EQ(cost({"0,2", "--blocked", "0,1"}), "null");
}

TEST_F(GridCommands, MistakesGetOneLine) {
  const auto mistake = [&](std::vector<std::string> options, std::string_view cause) {
    options.insert(options.begin(), {"path", map, "0,0", "2,0"});
    EXPECT_EQ(unless_refused(run(options), cause), "");
  };
  mistake({"--diagnal", "never"}, "did you mean '--diagonal'?");
  mistake({"--method", "a-star"}, "did you mean 'astar'?");
  mistake({"--terrain", ".=0"}, "above 0");
  mistake({"--terrain", ".=-1"}, "above 0");
  mistake({"--terrain", ".=nan"}, "nan");
  mistake({"--terrain", "Q=2"}, "unknown tile 'Q'");
  mistake({"--terrain", "wall"}, "--terrain takes");
  mistake({"--size", "1", "--size", "2"}, "twice");
  mistake({"--threads", "0"}, "--threads");
  mistake({"--out", "route.bmp"}, ".png");
  mistake({"--out", folder.path("no/route.png")}, "cannot write");
  mistake({"--set", "9,9,#"}, "outside");
  mistake({"--blocked", folder.write("a.csv", "x,y\n1,1\n2,n/a\n")}, "a.csv:3: 'y'");
  mistake({"--blocked", folder.write("b.csv", "")}, "no places");
  mistake({"extra"}, "'extra'");
  EXPECT_EQ(unless_refused(run({"path", map}), "START is missing"), "");
  EXPECT_EQ(unless_refused(run({"pth"}), "did you mean 'path'?"), "");
}

TEST_F(GridCommands, OutNeverReplacesTheMap) {
  const std::string text = folder.write("map.csv", "...\n");
  EXPECT_EQ(unless_refused(run({"path", text, "0,0", "1,0", "--format", "text", "--out", text}),
                           "overwrite"),
            "");
  EXPECT_EQ(folder.read("map.csv"), "...\n");
}

TEST_F(GridCommands, OutWritesEachFormat) {
  const auto written = [&](std::vector<std::string> words, const std::string& name) {
    words.insert(words.begin() + 1, map);
    words.insert(words.end(), {"--out", folder.path(name)});
    EXPECT_EQ(run(words).errors, "");
    return folder.read(name);
  };
  EXPECT_EQ(written({"path", "0,0", "0,2"}, "a.csv"), "x,y\n0,0\n0,1\n0,2\n");
  EXPECT_EQ(run({"check-path", map, "--path", folder.path("a.csv"), "--json"}).json().dump("cost"),
            "2");
  EXPECT_EQ(Document(written({"path", "0,0", "0,2"}, "a.json")).dump("cost"), "2");
  EXPECT_TRUE(written({"path", "0,0", "2,0", "--trace"}, "a.PNG").starts_with("\x89PNG"));
  EXPECT_EQ(written({"flow-field", "0,0", "--max-cost", "1"}, "b.csv"),
            "x,y,cost,dx,dy\n0,0,0,,\n0,1,1,0,-1\n");
  EXPECT_EQ(written({"matrix", "--starts", "0,0", "--goals", "0,2;4,0"}, "c.csv"),
            "start,\"0,2\",\"4,0\"\n\"0,0\",2,\n");
  EXPECT_TRUE(contains(written({"distances", "0,0"}, "d.svg"), "7 cells reached"));
  EXPECT_TRUE(contains(written({"line", "0,0", "2,0"}, "e.svg"), "blocked at 1,0"));
  EXPECT_TRUE(contains(written({"info", "--topology", "hex-odd-rows"}, "f.svg"), "hex-odd-rows"));
  EXPECT_TRUE(
      contains(written({"compare", "0,0", "2,0", "--methods", "bfs,jps"}, "g.svg"), ">jps<"));
}

TEST_F(GridCommands, CompareRunsEveryMethodAndNamesThoseThatRefuse) {
  const Document answer = run({"compare", map, "0,0", "2,0", "--set", "1,2,5", "--json"}).json();
  ASSERT_EQ(answer["methods"].size(), 12U);
  for (const Json row : answer["methods"].items()) {
    const bool needs_uniform_costs =
        row["method"].text() == "jps" || row["method"].text() == "any-angle";
    EXPECT_EQ(row["cost"].dump(), needs_uniform_costs ? "null" : "10") << row.dump();
  }
}

TEST_F(GridCommands, InfoCountsTilesAndParts) {
  const Document answer = run({"info", map, "--json"}).json();
  EXPECT_EQ(answer.dump("parts"), "2");
  EXPECT_EQ(answer.dump("tiles"),
            R"([{"tile":".","cost":1,"cells":10},{"tile":"#","cost":"wall","cells":5}])");
  EXPECT_TRUE(contains(run({"info", map}).out, "5 x 3 cells"));
}

TEST_F(GridCommands, QueryCarriesOnAfterAnError) {
  const std::string padding(200000, ' ');
  const Output output =
      run({"query", map}, "nonsense\r\n\n{\"type\":" + padding + R"("info","map":"yard"})");
  EXPECT_EQ(output.status, 0);
  const std::size_t end = output.out.find('\n');
  EXPECT_EQ(Document(output.out.substr(0, end)).text("status"), "error");
  EXPECT_EQ(Document(output.out.substr(end)).dump("width"), "5");
}

TEST(Help, EveryCommandHasExamples) {
  for (const cli::Command& command : cli::program().commands) {
    const Output output = run({std::string(command.name), "--help"});
    EXPECT_EQ(output.status, 0);
    EXPECT_TRUE(contains(output.out.substr(output.out.find("Examples:")), command.name));
  }
}

TEST(TerminalMap, UsesColourAndHalfBlocksOnlyAsTheScreenAllows) {
  const Grid grid = *Grid::from_rows({"..#", "5.."});
  const Movement movement;
  const auto drawn = [&](cli::Screen screen) {
    return cli::terminal_map(screen, {grid, movement});
  };
  EXPECT_EQ(drawn({}), "..#\n5..\n\n");
  EXPECT_TRUE(contains(drawn({.colour = true}), "\x1b[48;2;57;67;79m  "));
  EXPECT_TRUE(contains(drawn({.colour = true, .columns = 4}), "▀"));
  EXPECT_EQ(drawn({.columns = 2}), "");
}

}  // namespace
}  // namespace cairnway::testing
