#include <gtest/gtest.h>

#include "cairnway/core/random.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

constexpr double dt = 0.1;

class CrowdOn : public ::testing::TestWithParam<MapType> {
 protected:
  static void expect_apart(const CrowdRun& run) {
    EXPECT_LE(run.referee().deepest_overlap(), 0.05);
    EXPECT_LE(run.referee().deepest_in_wall(), 1e-6);
  }

  static void expect_arrival(const CrowdScene& scene, double step = dt) {
    CrowdRun run(scene, {}, GetParam());
    const double allowed = run.time_allowed();
    EXPECT_LE(run.time_to_arrive(step, allowed), allowed);
    expect_apart(run);
  }

  static void watch_for(CrowdRun& run, int steps) {
    for (int step = 0; step < steps; ++step) {
      run.step(dt);
      run.watch();
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Maps, CrowdOn, ::testing::Values(MapType::grid, MapType::mesh));

TEST_P(CrowdOn, TwoThatMeetExactlyHeadOnPass) {
  CrowdRun run({{5, std::string(21, '.')}, {{{2, 2}, {18, 2}}, {{18, 2}, {2, 2}}}}, {}, GetParam());
  EXPECT_LE(run.time_to_arrive(dt, 20), 8.6);
  expect_apart(run);
}

TEST_P(CrowdOn, CircleSwaps) {
  expect_arrival(circle_swap(120));
}

TEST_P(CrowdOn, GroupsCross) {
  expect_arrival(crossing_groups(144));
}

TEST_P(CrowdOn, GroupsPassADoorFromBothSides) {
  expect_arrival(doorway(128, 4));
  expect_arrival(doorway(50, 2));
}

TEST_P(CrowdOn, GroupsTakeTurnsInAPassageForOne) {
  expect_arrival(doorway(18, 1, 4));
}

TEST_P(CrowdOn, AgentsPassAGapThatTheyOnlyJustFit) {
  CrowdScene scene = doorway(8, 1, 2);
  for (Traveller& agent : scene.agents) {
    agent.radius = 0.5;
  }
  expect_arrival(scene);
}

TEST_P(CrowdOn, TwoSwapPlacesAtADeadEnd) {
  const std::vector<std::string> rows = {"###...###", ".........", "###...###"};
  for (const double end : {0, 8}) {
    CrowdRun run({rows, {{{end, 1}, {4, 0}}, {{4, 1}, {end, 1}}}}, {}, GetParam());
    EXPECT_LE(run.time_to_arrive(dt, 90), 90) << end;
    expect_apart(run);
  }
}

TEST_P(CrowdOn, AQueueDoesNotShake) {
  CrowdRun run(gathering(100, 2), {}, GetParam());
  watch_for(run, 80);
  std::vector<Agent> before = run.crowd().agents();
  double change = 0;
  for (int step = 0; step < 50; ++step) {
    run.step(dt);
    for (const Agent& agent : run.crowd().agents()) {
      change += distance(agent.velocity, std::exchange(before[agent.id], agent).velocity);
    }
  }
  // The mean change of velocity in a step, as a share of the speed.
  EXPECT_LT(change / 50 / 100 / 2, 0.1);
}

TEST_P(CrowdOn, LongStepsAreAsSafe) {
  expect_arrival(doorway(50, 3), 0.7);
}

TEST_P(CrowdOn, MixedAgentsCrossRandomMaps) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    expect_arrival(scattered(60, seed));
  }
}

TEST_P(CrowdOn, AGroupSettlesRoundOneGoalAndStandsStill) {
  CrowdRun run(gathering(100, 4), {}, GetParam());
  watch_for(run, 450);
  EXPECT_EQ(run.watch(), 100);
  EXPECT_EQ(run.crowd().summary().arrived, 100);
  const std::vector<Point> settled = run.positions();
  watch_for(run, 20);
  EXPECT_TRUE(run.positions() == settled);
  expect_apart(run);
}

TEST_P(CrowdOn, AFewWhoReachOneGoalTogetherComeToRest) {
  for (std::size_t count = 2; count <= 9; ++count) {
    CrowdScene scene = circle_swap(count);
    for (Traveller& agent : scene.agents) {
      agent.goal = {11, 11};
    }
    CrowdRun run(scene, {}, GetParam());
    for (int step = 0; step < 120 && !run.crowd().is_at_rest(); ++step) {
      run.step(dt);
    }
    EXPECT_EQ(run.crowd().summary().arrived, count);
    EXPECT_EQ(run.watch(), count);
  }
}

TEST_P(CrowdOn, AgentsOnOneSpotPartWithinASecond) {
  for (const std::size_t count : {2, 7, 300}) {
    CrowdScene scene = doorway(400, 4);
    scene.agents.assign(count, {{0, 0}, {40, 10}});
    CrowdRun run(scene, {}, GetParam());
    for (int step = 0; step < 6; ++step) {
      run.step(dt);
    }
    watch_for(run, 20);
    expect_apart(run);
  }
}

TEST_P(CrowdOn, AGateThatShutsSendsThemToTheOther) {
  CrowdScene scene = gathering(64, 4);
  const auto gate = static_cast<std::int32_t>(scene.rows[0].find('#'));
  scene.rows[0][gate] = scene.rows[1][gate] = scene.rows[2][gate] = '.';
  CrowdRun run(scene, {}, GetParam());
  watch_for(run, 70);
  run.build_wall({gate, 3}, {gate, static_cast<std::int32_t>(scene.rows.size()) - 1});
  EXPECT_LE(run.time_to_arrive(dt, 100), 100);
  expect_apart(run);
}

TEST_P(CrowdOn, ASealedGoalIsReportedAndApproached) {
  CrowdRun run({{7, std::string(15, '.')}, {{{1, 3}, {13, 3}}}}, {}, GetParam());
  run.build_wall({8, 0}, {8, 6});
  watch_for(run, 80);
  EXPECT_EQ(run.crowd().agent(0)->state, AgentState::unreachable);
  EXPECT_TRUE(run.crowd().is_at_rest());
  EXPECT_NEAR(run.positions()[0].x, 7, 0.2);
  expect_apart(run);
}

TEST_P(CrowdOn, ALargeAgentGetsThroughManySmallOnes) {
  CrowdScene scene = {{15, std::string(30, '.')}, {{{3, 7}, {26, 7}, 2, 2}}};
  for (int column = 0; column < 12; ++column) {
    for (int row = 0; row < 24; ++row) {
      const Point place = {10 + 0.6 * column, 0.6 * row};
      scene.agents.push_back({place, place, 0.2, 2});
    }
  }
  CrowdRun run(scene, {}, GetParam());
  watch_for(run, 300);
  EXPECT_NEAR(run.positions()[0].x, 26, 2);
  expect_apart(run);
}

TEST_P(CrowdOn, AnObstacleKeepsItsCourseAndIsAvoided) {
  CrowdScene scene = {{21, std::string(40, '.')}};
  for (int column = 0; column < 7; ++column) {
    for (int row = 0; row < 7; ++row) {
      const Point place = {15.0 + column, 7.0 + row};
      scene.agents.push_back({place, place});
    }
  }
  CrowdRun run(scene, {}, GetParam());
  const AgentId cart = must(run.crowd().add_obstacle({2, 10}, 1.5, {1, 0}));
  double nearest = endless;
  for (int step = 1; step <= 350; ++step) {
    watch_for(run, 1);
    for (const Point position : run.positions()) {
      nearest = std::min(nearest, distance(position, {2 + step * dt, 10}));
    }
  }
  EXPECT_NEAR(run.crowd().agent(cart)->position.x, 37, 1e-9);
  EXPECT_GE(nearest, 1.9 - 0.04);
  EXPECT_EQ(run.watch(), scene.agents.size());
  expect_apart(run);
}

TEST_P(CrowdOn, OrdersChangeAtAnyTime) {
  const CrowdScene scene = scattered(80, 9);
  CrowdRun run(scene, {}, GetParam());
  Random random(3);
  std::vector<AgentId> visitors;
  for (int step = 0; step < 200; ++step) {
    const Point place = scene.agents[random.below(80)].goal;
    must(run.crowd().set_goal(random.below(80U), {place.x, place.y}));
    if (step % 3 == 2) {
      must(run.crowd().remove(visitors.front()));
      visitors.erase(visitors.begin());
    } else {
      visitors.push_back(must(run.crowd().add({place.x, place.y})));
    }
    watch_for(run, 1);
  }
  for (const AgentId visitor : visitors) {
    must(run.crowd().remove(visitor));
  }
  for (AgentId id = 0; id < 80; ++id) {
    must(run.crowd().set_goal(id, {scene.agents[id].goal.x, scene.agents[id].goal.y}));
  }
  EXPECT_EQ(run.crowd().size(), 80);
  EXPECT_LE(run.time_to_arrive(dt, 150), 150);
  expect_apart(run);
}

}  // namespace
}  // namespace cairnway::testing
