#include <gtest/gtest.h>

#include <cstdlib>

#include "cairnway/io/file.hpp"
#include "cairnway/protocol/session.hpp"
#include "cli/crowd/groups.hpp"
#include "cli/support/program.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

constexpr std::string_view two_agents = R"({"grid": ["......", "......", ".....#"], "dt": 0.1,
  "steps": 200, "agents": [{"start": [0, 1], "goal": [5, 1], "radius": 0.3, "speed": 1},
                           {"start": [5, 1], "goal": [0, 1], "radius": 0.3, "speed": 1}]})";

Point pair_in(Json pair) {
  return {*pair.at(0).number(), *pair.at(1).number()};
}

CrowdScene scene_in(const Document& file) {
  CrowdScene scene;
  for (const Json row : file["grid"].items()) {
    scene.rows.emplace_back(*row.text());
  }
  const auto add = [&](Json agents) {
    for (const Json agent : agents.items()) {
      scene.agents.push_back({pair_in(agent["start"]), pair_in(agent["goal"]),
                              *agent["radius"].number(), *agent["speed"].number()});
    }
  };
  add(file["agents"]);
  for (const Json group : file["groups"].items()) {
    JsonWriter members;
    must(cli::write_group(group, members.begin_object().key("agents")));
    add(Document(std::string(members.end_object().text()))["agents"]);
  }
  return scene;
}

/// The positions at each step.
std::vector<std::vector<Point>> steps_in(const std::string& tracks) {
  std::vector<std::vector<Point>> steps;
  for (const char* row = tracks.c_str() + tracks.find('\n') + 1; *row != 0;) {
    char* end = nullptr;
    steps.resize(std::strtoul(row, &end, 10) + 1);
    EXPECT_EQ(std::strtoul(end + 1, &end, 10), steps.back().size());
    const double x = std::strtod(end + 1, &end);
    steps.back().push_back({x, std::strtod(end + 1, &end)});
    row = end + 1;
  }
  return steps;
}

void expect_sound_tracks(const std::string& name, double gap) {
  SCOPED_TRACE(name);
  const std::string path = "examples/crowds/" + name + ".json";
  const ScratchFolder folder;
  const Output output = run({"crowd", path, "--out", folder.path("tracks.csv"), "--json"});
  ASSERT_EQ(output.status, 0) << output.errors;
  const Document file(must(read_file(path)));
  CrowdScene scene = scene_in(file);
  scene.gap = gap;
  const double allowed = CrowdRun(scene).time_allowed();
  const auto steps = steps_in(folder.read("tracks.csv"));
  CrowdReferee referee;
  for (std::int64_t step = 0; step < std::ssize(steps); ++step) {
    referee.watch(scene, steps[step]);
    if (const Json event = file["events"].at(0); event["step"].integer() == step) {
      for (const Json cell : event["set"].items()) {
        scene.rows[*cell.at(1).integer()][*cell.at(0).integer()] = '#';
      }
    }
  }
  EXPECT_LE(referee.deepest_overlap(), 0.05);
  EXPECT_LE(referee.deepest_in_wall(), 1e-6);
  EXPECT_EQ(CrowdReferee::count_arrived(scene, steps.back()), scene.agents.size());
  EXPECT_LE(static_cast<double>(steps.size()) * *file["dt"].number(), allowed);
  EXPECT_EQ(output.json()["arrived"].integer(), std::ssize(scene.agents));
  EXPECT_EQ(output.json()["steps"].integer(), std::ssize(steps) - 1);
}

TEST(CrowdCommand, TheShippedScenesArriveWithoutOverlap) {
  expect_sound_tracks("circle", endless);
  expect_sound_tracks("crossing", endless);
  expect_sound_tracks("doorway", 4);
  expect_sound_tracks("army", 5);
}

/// Tracks of this size would fill hundreds of megabytes, so the referee looks at the crowd itself.
void expect_arrival_of_a_thousand(const std::string& name, double gap) {
  SCOPED_TRACE(name);
  const Document file(must(read_file("examples/crowds/" + name + "-1000.json")));
  CrowdScene scene = scene_in(file);
  scene.gap = gap;
  ASSERT_EQ(scene.agents.size(), 1000);
  CrowdRun run(scene);
  double allowed = run.time_allowed();
  if (const Json event = file["events"].at(0); !event.is_null()) {
    const double until_then = *event["step"].number() * 0.1;
    EXPECT_EQ(run.time_to_arrive(0.1, until_then, 10), endless);
    allowed -= until_then;
    for (const Json item : event["set"].items()) {
      const Cell cell = {static_cast<int>(pair_in(item).x), static_cast<int>(pair_in(item).y)};
      run.build_wall(cell, cell);
    }
  }
  EXPECT_LE(run.time_to_arrive(0.1, allowed, 10), allowed);
  EXPECT_LE(run.referee().deepest_overlap(), 0.05);
  EXPECT_LE(run.referee().deepest_in_wall(), 1e-6);
}

TEST(CrowdCommand, SoDoThoseOfAThousandAgents) {
#ifndef NDEBUG
  GTEST_SKIP() << "it needs an optimised build";
#endif
  expect_arrival_of_a_thousand("circle", endless);
  expect_arrival_of_a_thousand("crossing", endless);
  expect_arrival_of_a_thousand("doorway", 4);
  expect_arrival_of_a_thousand("army", 10);
}

/// The answer to a scene with these members, and its tracks.
std::pair<Output, std::string> play_scene(const std::string& members) {
  const ScratchFolder folder;
  const Output output = run({"crowd", folder.write("scene.json", "{" + members + "}"), "--json",
                             "--out", folder.path("tracks.csv")});
  return {output, output.status == 0 ? folder.read("tracks.csv") : output.errors};
}

TEST(CrowdCommand, GroupsStandInFormation) {
  const auto [output, tracks] = play_scene(R"("polygons": [[[0, 0], [30, 0], [30, 30], [0, 30]]],
    "speed": 3, "groups": [{"count": 4, "start": [3, 3], "goal": [3, 9], "spacing": 2},
      {"count": 4, "formation": "ring", "start": [20, 20], "goal": [20, 20], "spacing": 6.2832},
      {"count": 2, "formation": "swarm", "start": [20, 3], "goal": [25, 3], "radius": 0.1}])");
  ASSERT_EQ(output.status, 0) << tracks;
  const auto steps = steps_in(tracks);
  EXPECT_EQ(steps.front()[1], (Point{4, 2}));
  EXPECT_LT(distance(steps.back()[1], {4, 8}), 0.2);
  EXPECT_LT(distance(steps.front()[5], {20, 24}), 1e-3);
  EXPECT_LT(distance(steps.back()[5], {20, 16}), 0.2);
  EXPECT_LT(distance(steps.back()[8], {25, 3}), 0.4);
  EXPECT_LT(steps.size(), 45);
}

TEST(CrowdCommand, AMapWithAFrameIsWalkedInItsOwnUnits) {
  const auto [output, tracks] = play_scene(R"("map": "examples/formats/office.yaml", "agents":
    [{"start": [-0.75, 1.25], "goal": [3.25, 1.25], "radius": 0.2, "speed": 0.5}])");
  ASSERT_EQ(output.status, 0) << tracks;
  const auto steps = steps_in(tracks);
  EXPECT_EQ(steps.front()[0], (Point{-0.75, 1.25}));
  EXPECT_NEAR(distance(steps[10][0], steps[11][0]), 0.05, 1e-3);
  EXPECT_LT(distance(steps.back()[0], {3.25, 1.25}), 0.06);
}

TEST(CrowdCommand, AgentsPassEachOtherOnTheWayToAnotherFloor) {
  const auto [output, tracks] = play_scene(R"("map": "examples/mezzanine.obj", "speed": 3, "groups":
    [{"count": 4, "start": [20, 0, 10], "goal": [20, 4, 10], "spacing": 1.5},
     {"count": 4, "start": [20, 4, 10], "goal": [20, 0, 10], "spacing": 1.5}])");
  if (contains(tracks, "Recast")) {
    GTEST_SKIP() << tracks;
  }
  ASSERT_EQ(output.json().dump("arrived"), "8") << tracks;
  std::vector<std::array<double, 5>> rows;
  for (const char* row = tracks.c_str() + tracks.find('\n'); row[1] != 0;) {
    for (double& number : rows.emplace_back()) {
      char* end = nullptr;
      number = std::strtod(row + 1, &end);
      row = end;
    }
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto [step, agent, x, height, z] = rows[index];
    for (std::size_t other = index / 8 * 8; other < index; ++other) {
      const double apart = distance({x, z}, {rows[other][2], rows[other][4]});
      EXPECT_TRUE(apart > 0.95 * 1.2 || std::abs(height - rows[other][3]) > 1.9) << step;
    }
    if (index + 8 >= rows.size()) {
      EXPECT_NEAR(height, agent < 4 ? 4 : 0, 0.3);
    }
  }
}

TEST(CrowdCommand, WritesAnAnimationAndStills) {
  const ScratchFolder folder;
  const std::string scene = folder.write("scene.json", two_agents);
  for (const auto& [name, mark] : {std::pair("a.svg", "<animate "),
                                   {"a.png", "PNG"},
                                   {"a.csv", "step,agent,x,y\n0,0,0,1\n"}}) {
    EXPECT_EQ(run({"crowd", scene, "--steps", "3", "--out", folder.path(name)}).status, 0);
    EXPECT_TRUE(contains(folder.read(name), mark)) << name;
  }
  const Output gif = run({"crowd", scene, "--steps", "3", "--out", folder.path("a.gif")});
  EXPECT_TRUE(gif.status == 0 ? folder.read("a.gif").starts_with("GIF89a")
                              : contains(gif.errors, "libcgif"));
  EXPECT_EQ(run({"crowd", scene, "--steps", "3", "--json"}).json().text("status"), "partial");
}

TEST(CrowdCommand, FindsAMeshBesideItsScene) {
  const ScratchFolder folder;
  folder.write("hall.wkt", "POLYGON ((0 0, 20 0, 20 9, 0 9, 0 0), (8 2, 12 2, 12 7, 8 7, 8 2))");
  const std::string scene = folder.write(
      "scene.json", R"({"map": "hall.wkt", "agents": [{"start": [1, 4], "goal": [19, 4]}]})");
  EXPECT_EQ(run({"crowd", scene, "--json"}).json().dump("arrived"), "1");
}

TEST(CrowdCommand, NamesWhatIsWrongWithAScene) {
  const ScratchFolder folder;
  const auto refusal = [&](const std::string& members, std::string_view cause) {
    const std::string scene = folder.write("bad.json", R"({"grid": ["..#"], )" + members + "}");
    return unless_refused(run({"crowd", scene}), cause);
  };
  EXPECT_EQ(refusal(R"("agents": [{"start": [2, 0]}])", "agents[0]: the start [2, 0] is in a wall"),
            "");
  EXPECT_EQ(refusal(R"("agents": [{"start": [0, 0], "radius": 0}])", "radius must be positive"),
            "");
  EXPECT_EQ(refusal(R"("agents": [{"start": [0, 0], "sped": 1}])", "'speed'"), "");
  EXPECT_EQ(refusal(R"("agents": [], "dt": -1)", "dt must be positive"), "");
  EXPECT_EQ(refusal(R"("agents": [], "events": [{"step": 1, "type": "load"}])", "events[0]"), "");
  EXPECT_EQ(
      refusal(R"("groups": [{"count": 0, "start": [0, 0], "goal": [1, 0]}])", "groups[0]: 'count'"),
      "");
  const std::string scene = folder.write("scene.json", two_agents);
  EXPECT_EQ(
      unless_refused(run({"crowd", scene, "--out", scene}), "would overwrite a file that is read"),
      "");
}

class CrowdRequests : public ::testing::Test {
 protected:
  CrowdRequests() {
    ask(R"("load", "grid": [".......", "...#...", "......."])");
    ask(R"("crowd", "speed": 2, "agents": [{"start": [0, 1], "goal": [6, 1]}, {"start": [6, 0]}])");
  }
  Document ask(const std::string& request) {
    return Document(session_.answer(R"({"type": )" + request + "}"));
  }

 private:
  Session session_;
};

TEST_F(CrowdRequests, AgentsAreAddedOrderedAndRemoved) {
  EXPECT_EQ(ask(R"("crowd-add", "agents": [{"start": [0, 2]}])").dump("ids"), "[2]");
  EXPECT_EQ(ask(R"("crowd-order", "agents": [2], "goal": [2, 0])").text("status"), "ok");
  EXPECT_EQ(ask(R"("crowd-remove", "agents": [1])").text("status"), "ok");
  const Document answer = ask(R"("crowd-step", "dt": 0.1, "steps": 99, "until_arrived": true)");
  EXPECT_EQ(answer.dump("ids"), "[0,2]");
  EXPECT_EQ(answer.dump("states"), R"(["arrived","arrived"])");
  EXPECT_LT(distance(pair_in(answer["positions"].at(1)), {2, 0}), 0.2);
  EXPECT_LT(answer["steps"].integer(), 99);
  EXPECT_EQ(ask(R"("crowd-drop")").text("status"), "ok");
  EXPECT_TRUE(contains(ask(R"("crowd-step", "dt": 1)").text("message"), "no crowd"));
}

TEST_F(CrowdRequests, AMistakeAddsOrRemovesNobody) {
  EXPECT_EQ(ask(R"("crowd-add", "agents": [{"start": [0, 2]}, {"start": [3, 1]}])").text("message"),
            "agents[1]: the start [3, 1] is in a wall");
  EXPECT_EQ(ask(R"("crowd-remove", "agents": [0, 7])").text("message"), "there is no agent 7");
  EXPECT_EQ(ask(R"("crowd-step", "steps": 0)").dump("ids"), "[0,1]");
}

TEST_F(CrowdRequests, ARestoredCrowdLeavesTheSameTracks) {
  ask(R"("crowd-step", "dt": 0.1, "steps": 5)");
  const std::string state = ask(R"("crowd-save")").dump("state");
  EXPECT_EQ(ask(R"("crowd-restore", "crowd": "copy", "state": )" + state).dump("agents"), "2");
  const std::string step = R"("crowd-step", "dt": 0.1, "steps": 20, "tracks": true)";
  const Document original = ask(step);
  EXPECT_EQ(original["tracks"].size(), 20);
  EXPECT_EQ(ask(step + R"(, "crowd": "copy")").dump("tracks"), original.dump("tracks"));
  EXPECT_EQ(ask(R"("crowd-restore", "state": "00ff")").text("message"),
            "this is not a saved crowd");
}

}  // namespace
}  // namespace cairnway::testing
