#include <gtest/gtest.h>

#include <algorithm>

#include "cairnway/bake/bake.hpp"
#include "cairnway/core/bytes.hpp"
#include "cairnway/core/random.hpp"
#include "cairnway/engine/crowd.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/mesh/census.hpp"

namespace cairnway {
namespace {

/// Adds a floor that runs from `from` to `to`, rising along x.
void add_floor(Level& level, Position from, Position to, std::uint32_t material = 0) {
  const auto first = static_cast<std::uint32_t>(level.points.size());
  level.points.insert(level.points.end(), {from, {from.x, from.y, to.z}, to, {to.x, to.y, from.z}});
  level.add_face(std::array{first, first + 1, first + 2, first + 3}, material);
}

/// A hall of several tiles, with a ramp to a deck over its far end.
Level hall(double deck_height = 5, double offset = 0) {
  Level level;
  add_floor(level, {0, 0, 0}, {70, 0, 40});
  add_floor(level, {20, 0, 0}, {40, deck_height, 6});
  add_floor(level, {40, deck_height, 0}, {70, deck_height, 40});
  for (Position& point : level.points) {
    point = {point.x + offset, point.y + offset, point.z + offset};
  }
  return level;
}

MeshMap baked(const Level& level, const BakeOptions& options = {}, const Job& job = {}) {
  auto mesh = bake_level(level, options, job);
  EXPECT_TRUE(mesh) << mesh.error().message;
  return MeshMap(*std::move(mesh));
}

TEST(Bake, FloorsAboveOneAnotherAreJoinedByTheRamp) {
  const MeshMap map = baked(hall());
  const MeshPath path = map.find_path({60, 0, 30}, {60, 5, 30});
  ASSERT_TRUE(path) << path.message;
  EXPECT_EQ(path.method, Method::corridor);
  EXPECT_FALSE(path.optimal);
  // The shortest way, by the foot of the ramp, is a little over 92.
  EXPECT_GT(path.cost, 92);
  EXPECT_LT(path.cost, 92 * 1.15);
  for (const Position point : path.points) {
    const double ramp = std::clamp((point.x - 20) / 4, 0.0, 5.0);
    EXPECT_LT(std::min(std::abs(point.y), std::abs(point.y - ramp)), 0.5);
  }
  EXPECT_NEAR(map.height({60, 1, 30}).position.y, 0, 1e-6);
  EXPECT_NEAR(map.height({60, 4, 30}).position.y, 5, 1e-6);
  EXPECT_NEAR(map.height({32, 9, 3}).position.y, 3, 0.1);
  EXPECT_EQ(map.line({60, 0, 30}, {65, 5, 30}).status, Status::unreachable);
  EXPECT_NEAR(map.line({1, 0, 39}, {69, 0, 10}).cost, std::hypot(68, 29), 1e-6);
}

TEST(Bake, AnAgentWalksUnderAGoalThatItCannotReach) {
  const MeshMap map = baked(hall(), {.agent_slope = 10});
  Crowd crowd = *Crowd::create(map, {.budget = 2});
  ASSERT_TRUE(crowd.add({5, 0, 20}, {60, 5, 30}, {.speed = 5}));
  for (int step = 0; step < 600 && !crowd.is_at_rest(); ++step) {
    ASSERT_TRUE(crowd.step(0.1));
  }
  EXPECT_EQ(crowd.agent(0)->state, AgentState::unreachable);
  EXPECT_NEAR(crowd.agent(0)->position.x, 60, 1);
  EXPECT_NEAR(crowd.agent(0)->position.y, 0, 0.1);
}

TEST(Bake, TheAgentsSizeDecidesWhereItCanGo) {
  EXPECT_EQ(baked(hall(), {.agent_slope = 10}).find_path({60, 0, 30}, {60, 5, 30}).status,
            Status::unreachable);
  EXPECT_NEAR(baked(hall(1.7)).height({60, 0, 30}).position.y, 1.7, 1e-6);
  EXPECT_NEAR(baked(hall(1.7), {.agent_height = 1}).height({60, 0, 30}).position.y, 0, 1e-6);

  Level ledge;
  add_floor(ledge, {0, 0, 0}, {10, 0, 3});
  add_floor(ledge, {10, 0.5, 0}, {20, 0.5, 3});
  EXPECT_TRUE(baked(ledge).find_path({2, 0, 1.5}, {18, 0.5, 1.5}));
  EXPECT_FALSE(baked(ledge, {.agent_step = 0.3}).find_path({2, 0, 1.5}, {18, 0.5, 1.5}));
  EXPECT_EQ(bake_level(ledge, {.agent_radius = 2}).error().message,
            "no floor of the level has room for an agent of height 2 and radius 2; y must be up");
}

TEST(Bake, GivesTheSameMeshOnAnyThreadsAndFarFromTheOrigin) {
  ThreadPool pool(3);
  ByteWriter alone;
  ByteWriter together;
  baked(hall()).save(alone);
  baked(hall(), {}, {.executor = &pool}).save(together);
  EXPECT_TRUE(std::ranges::equal(alone.bytes(), together.bytes()));

  constexpr double far = 3e7;
  EXPECT_NEAR(
      baked(hall(5, far)).find_path({far + 60, far, far + 30}, {far + 60, far + 5, far + 30}).cost,
      baked(hall()).find_path({60, 0, 30}, {60, 5, 30}).cost, 0.1);
}

TEST(Bake, MaterialsBecomeAreas) {
  Level level{.materials = {"ground", "water"}};
  add_floor(level, {0, 0, 0}, {10, 0, 10});
  add_floor(level, {10, 0, 0}, {20, 0, 10}, 1);
  const MeshPath path =
      baked(level).find_path({5, 0, 5}, {15, 0, 5}, {.agent = {.terrain = {{"water", 3}}}});
  EXPECT_NEAR(path.cost, 20, 1);
}

TEST(Bake, AConcaveFaceKeepsItsShape) {
  Level level{.points = {{20, 0, 0}, {0, 0, 0}, {0, 0, 20}, {6, 0, 20}, {6, 0, 6}, {20, 0, 6}}};
  level.add_face(std::array<std::uint32_t, 6>{0, 1, 2, 3, 4, 5});
  const MeshMap map = baked(level);
  EXPECT_FALSE(map.height({9, 0, 9}));
  EXPECT_TRUE(map.find_path({18, 0, 3}, {3, 0, 18}));
}

TEST(Bake, AnObstacleBlocksOnlyTheFloorsThatItReaches) {
  MeshMap map = baked(hall());
  ASSERT_TRUE(map.add_obstacle({{{60, 0, 30}}, 2}));
  EXPECT_NEAR(map.height({60, 0, 30}).position.y, 5, 1e-6);
  EXPECT_GT(map.find_path({55, 0, 30}, {65, 0, 30}).cost, 11);
  EXPECT_NEAR(map.find_path({55, 5, 30}, {65, 5, 30}).cost, 10, 1e-6);
}

TEST(Bake, TallObstaclesCutFloorsThatOverlapAndLeaveNoTrace) {
  MeshMap map = baked(hall());
  const double area = census_of(map.mesh()).area;
  Random random(1);
  for (int round = 0; round < 10; ++round) {
    MeshEdit removal;
    std::vector<Position> centres;
    for (int count = 0; count < 6; ++count) {
      centres.push_back({20 + 30 * random.fraction(), 0, 12 * random.fraction()});
      removal.remove.push_back(
          *map.add_obstacle({{centres.back()}, 1 + 4 * random.fraction(), 20}));
    }
    for (const Position centre : centres) {
      EXPECT_FALSE(map.height(centre));
    }
    ASSERT_TRUE(Mesh::assemble(map.mesh().data()));
    ASSERT_TRUE(map.edit(removal));
    EXPECT_NEAR(census_of(map.mesh()).area, area, 1e-6);
    EXPECT_TRUE(map.find_path({60, 0, 30}, {60, 5, 30}));
  }
}

TEST(Bake, ALiftJoinsFloors) {
  MeshMap map = baked(hall());
  ASSERT_TRUE(
      map.set_links({{.from = {62, 0, 30}, .to = {62, 5, 30}, .two_way = true, .kind = "lift"}}));
  const MeshPath path = map.find_path({60, 5, 30}, {60, 0, 30});
  EXPECT_NEAR(path.cost, 9, 1e-6);
  EXPECT_EQ(path.links.size(), 1U);
}

TEST(Bake, RefusesWhatItCannotDoByName) {
  Level upside_down;
  add_floor(upside_down, {0, 0, 10}, {10, 0, 0});
  EXPECT_TRUE(bake_level(upside_down).error().message.starts_with("no face of the level looks up"));
  Level vast;
  add_floor(vast, {0, 0, 0}, {1e5, 0, 1e5});
  EXPECT_NE(bake_level(vast).error().message.find("too many voxels"), std::string::npos);
  EXPECT_EQ(bake_level({}).error().message, "the level has no faces");
  EXPECT_EQ(bake_level(hall(), {.agent_height = -1}).error().message,
            "agent_height must be above 0");
  EXPECT_EQ(baked(hall()).find_path({5, 0, 9}, {9, 0, 9}, {.agent = {1}}).message,
            "this 3D level was baked for a radius of 0.6: bake it again for a radius of 1");
}

}  // namespace
}  // namespace cairnway
