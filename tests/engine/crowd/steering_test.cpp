#include <gtest/gtest.h>

#include <cmath>

#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

GridMap open_field(std::size_t width, std::size_t height) {
  return GridMap(must(Grid::from_rows(std::vector(height, std::string(width, '.')))));
}

Point place_of(const Crowd& crowd, AgentId id) {
  const Position position = must(crowd.agent(id)).position;
  return {position.x, position.y};
}

/// Where the agent is after each step.
std::vector<Point> track_of(Crowd& crowd, AgentId id, int steps) {
  std::vector<Point> track;
  for (int step = 0; step < steps; ++step) {
    must(crowd.step(0.1));
    track.push_back(place_of(crowd, id));
  }
  return track;
}

double nearest_approach(const std::vector<Point>& track, Point point) {
  return distance(point,
                  std::ranges::min(track, {}, [&](Point at) { return distance(at, point); }));
}

template <class Value>
std::string refusal(const Result<Value>& result) {
  return result ? "accepted" : result.error().message;
}

TEST(CrowdSteering, KeepsToItsSpeedAndAccelerationAndStopsOnItsGoal) {
  const GridMap map = open_field(30, 5);
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({1, 2}, {25.3, 3}, {.speed = 3, .acceleration = 2}));
  Point before = {1, 2};
  Point velocity;
  double fastest = 0;
  for (const Point at : track_of(crowd, 0, 150)) {
    const Point now = (at - before) * 10;
    EXPECT_LE(distance(now, velocity), 0.2001);
    EXPECT_LE(at.x, 25.31);
    fastest = std::max(fastest, length(now));
    velocity = now;
    before = at;
  }
  EXPECT_NEAR(fastest, 3, 1e-4);
  EXPECT_LT(distance(before, {25.3, 3}), 1e-3);
}

TEST(CrowdSteering, SeekingReachesTheGoalAtFullSpeed) {
  const GridMap map = open_field(30, 5);
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({1, 2}, {15, 2}, {.speed = 3, .acceleration = 3, .slow_down = false}));
  while (crowd.summary().arrived == 0 && place_of(crowd, 0).x < 16) {
    must(crowd.step(0.1));
  }
  EXPECT_NEAR(crowd.agent(0)->velocity.x, 3, 1e-3);
  EXPECT_LT(distance(track_of(crowd, 0, 100).back(), {15, 2}), 0.1);
}

TEST(CrowdSteering, FollowsAPathThroughItsPoints) {
  const GridMap map = open_field(12, 12);
  Crowd crowd = must(Crowd::create(map));
  const std::vector<Position> path = {{10, 1}, {10, 10}, {1, 10}, {1, 2}};
  must(crowd.follow(must(crowd.add({1, 1})), path));
  const std::vector<Point> track = track_of(crowd, 0, 260);
  for (const Position point : path) {
    EXPECT_LT(nearest_approach(track, {point.x, point.y}), 0.6);
  }
  EXPECT_EQ(crowd.agent(0)->state, AgentState::arrived);
}

TEST(CrowdSteering, AVelocitySlidesAlongWalls) {
  const GridMap map = open_field(12, 4);
  Crowd crowd = must(Crowd::create(map));
  must(crowd.set_velocity(must(crowd.add({1, 1})), {1, 1}));
  EXPECT_LT(distance(track_of(crowd, 0, 150).back(), {11.1, 3.1}), 1e-3);
}

TEST(CrowdSteering, TheLowerPriorityGivesWay) {
  const GridMap map = open_field(21, 9);
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({18, 4}, {2, 4}, {.priority = 1}));
  must(crowd.add({2, 4}, {18, 4}, {}));
  const auto off_line = [](Point at) { return std::abs(at.y - 4); };
  EXPECT_LT(off_line(std::ranges::max(track_of(crowd, 0, 150), {}, off_line)), 0.1);
  EXPECT_EQ(crowd.summary().arrived, 2);
}

TEST(CrowdSteering, AGoalThatIsLeftIsTakenByTheNextInLine) {
  const GridMap map = open_field(12, 5);
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({9, 2}, {9, 2}, {}));
  must(crowd.add({1, 2}, {9, 2}, {}));
  EXPECT_GT(distance(track_of(crowd, 1, 100).back(), {9, 2}), 0.25);
  EXPECT_EQ(crowd.summary().arrived, 2);
  must(crowd.remove(0));
  EXPECT_LT(distance(track_of(crowd, 1, 40).back(), {9, 2}), 0.1);
}

TEST(CrowdSteering, ALargeGroupComesToRestRoundAGoalBesideAWall) {
  const GridMap map = open_field(40, 30);
  Crowd crowd = must(Crowd::create(map));
  for (int row = 0; row < 25; ++row) {
    for (int column = 0; column < 20; ++column) {
      must(crowd.add({2.0 + column, 3.0 + row}, {24, 0}, {.radius = 0.3, .speed = 3}));
    }
  }
  for (int step = 0; step < 1200 && !crowd.is_at_rest(); ++step) {
    must(crowd.step(0.05));
  }
  EXPECT_EQ(crowd.summary().arrived, 500);
}

TEST(CrowdSteering, CrossesTheTrackOfASlowObstacle) {
  const GridMap map = open_field(10, 10);
  for (const double y : {3, 7}) {
    Crowd crowd = must(Crowd::create(map));
    must(crowd.add({1, 8}, {9, 8}, {}));
    must(crowd.add_obstacle({5, y}, 0.2, {0, 0.1}));
    EXPECT_LT(distance(track_of(crowd, 0, 75).back(), {9, 8}), 0.1) << y;
  }
}

TEST(CrowdPlanning, EachKindGoesByItsOwnTerrain) {
  const GridMap map(must(Grid::from_rows({".........", "...999...", "...999...", "...999..."})));
  for (const std::uint32_t flow_field_from : {1, 16}) {
    Crowd crowd = must(Crowd::create(map, {.flow_field_from = flow_field_from}));
    must(crowd.add({0, 3}, {8, 3}, {}));
    EXPECT_GT(nearest_approach(track_of(crowd, 0, 100), {4, 3}), 2);
    const AgentId boat = must(crowd.add({0, 3}, {7, 3}, {.terrain = {{"9", 1}}}));
    EXPECT_LT(nearest_approach(track_of(crowd, boat, 100), {4, 3}), 0.2);
    EXPECT_EQ(crowd.summary().arrived, 2);
  }
}

TEST(CrowdPlanning, AWideAgentPassesANarrowGapBy) {
  const GridMap map(
      must(Grid::from_rows({".........", ".........", "#.####..#", ".........", "........."})));
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({1, 0.5}, {1, 3.5}, {.radius = 0.8}));
  EXPECT_LT(nearest_approach(track_of(crowd, 0, 150), {6.5, 2}), 0.4);
  EXPECT_EQ(crowd.summary().arrived, 1);
}

TEST(CrowdPlanning, LinksCarryAgents) {
  GridMap map(must(Grid::from_rows({".....#.....", ".....#.....", ".....#....."})));
  must(map.set_links({{{3, 1}, {7, 1}, 1}}));
  Crowd crowd = must(Crowd::create(map));
  for (const double y : {0, 1, 2}) {
    must(crowd.add({0, y}, {10, y}, {}));
  }
  track_of(crowd, 0, 150);
  EXPECT_EQ(crowd.summary().arrived, 3);
  EXPECT_LT(distance(place_of(crowd, 2), {10, 2}), 0.1);
}

TEST(CrowdPlanning, OneFlowFieldServesAGroup) {
  CrowdRun run(gathering(64, 4));
  run.step(0.1);
  EXPECT_EQ(run.crowd().summary().flow_fields, 1);
  EXPECT_EQ(run.crowd().summary().paths, 0);
  EXPECT_EQ(run.crowd().summary().moving, 64);
}

TEST(CrowdPlanning, AGateThatOpensFreesThoseWhoWait) {
  GridMap map(must(Grid::from_rows({"...#...", "...#...", "...#..."})));
  Crowd crowd = must(Crowd::create(map));
  must(crowd.add({0, 1}, {6, 1}, {}));
  track_of(crowd, 0, 40);
  EXPECT_EQ(crowd.summary().unreachable, 1);
  must(map.edit({{{3, 0}, "."}}));
  EXPECT_FALSE(crowd.is_at_rest());
  EXPECT_LT(distance(track_of(crowd, 0, 80).back(), {6, 1}), 0.01);
}

TEST(CrowdInput, MistakesAreNamedAndChangeNothing) {
  const GridMap map(must(Grid::from_rows({"..#", "..."})));
  Crowd crowd = must(Crowd::create(map));
  EXPECT_EQ(refusal(crowd.add({2, 0})), "the start [2, 0] is in a wall");
  EXPECT_EQ(refusal(crowd.add({0, 0}, {2, 0}, {})), "the goal [2, 0] is in a wall");
  EXPECT_EQ(refusal(crowd.add({9, 0})), "the start [9, 0] is outside the 3 x 2 map");
  EXPECT_TRUE(refusal(crowd.add({std::nan(""), 0})).starts_with("the start must have finite"));
  EXPECT_EQ(refusal(crowd.add({0, 0}, {.radius = 0})), "radius must be positive, not 0");
  EXPECT_EQ(refusal(crowd.add({0, 0}, {.speed = -1})), "speed must be positive, not -1");
  EXPECT_EQ(refusal(crowd.add({0, 0}, {.radius = 3})),
            "the start [0, 0] has no room between the walls for a radius of 3");
  EXPECT_EQ(refusal(crowd.step(0)), "the time step dt must be positive, not 0");
  EXPECT_EQ(refusal(crowd.remove(0)), "there is no agent 0");
  EXPECT_EQ(refusal(Crowd::create(map, {.neighbours = 33})),
            "neighbours must be from 1 to 32, not 33");
  EXPECT_EQ(must(crowd.add({0, 0})), 0);
  EXPECT_TRUE(refusal(crowd.step(1e5)).starts_with("dt is too long"));
}

}  // namespace
}  // namespace cairnway::testing
