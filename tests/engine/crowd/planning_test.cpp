#include <gtest/gtest.h>

#include "cairnway/core/bytes.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

/// Lanes that wind to and fro over uneven ground, so that every search is a long one.
CrowdScene winding_lanes(std::size_t agents) {
  CrowdScene scene = {{39, std::string(40, '.')}};
  for (std::size_t y = 3; y < scene.rows.size(); y += 4) {
    scene.rows[y].replace(y % 8 == 3 ? 0 : 3, 37, 37, '#');
    scene.rows[y - 1][20] = '2';
  }
  for (std::size_t agent = 0; agent < agents; ++agent) {
    scene.agents.push_back({{static_cast<double>(agent), 1}, {20, 37}});
  }
  return scene;
}

/// Steps until everybody has a plan, and returns the most nodes that one step expanded.
std::uint64_t dearest_step(CrowdRun& run) {
  std::uint64_t dearest = 0;
  for (int step = 0; step < 400 && run.crowd().summary().planning > 0; ++step) {
    const std::uint64_t before = run.crowd().summary().expanded;
    run.step(0.1);
    dearest = std::max(dearest, run.crowd().summary().expanded - before);
  }
  EXPECT_EQ(run.crowd().summary().planning, 0);
  return dearest;
}

/// A plan that has been found is finished even if this is not left.
constexpr std::uint64_t cost_of_finishing = 40;

TEST(CrowdBudget, ALongSearchIsSpreadOverSteps) {
  CrowdRun run(winding_lanes(3), {.budget = 100});
  EXPECT_LE(dearest_step(run), 100 + cost_of_finishing);
  EXPECT_GT(run.crowd().summary().expanded, 3 * 500);
}

TEST(CrowdBudget, SoIsAFlowField) {
  CrowdRun run(winding_lanes(20), {.budget = 100});
  EXPECT_LE(dearest_step(run), 100 + cost_of_finishing);
  EXPECT_EQ(run.crowd().summary().flow_fields, 1);
  EXPECT_LT(run.crowd().summary().paths, 3);
}

TEST(CrowdBudget, SoIsASearchOnAMesh) {
  for (const bool is_sealed : {false, true}) {
    CrowdRun at_once(winding_lanes(1), {}, MapType::mesh);
    CrowdRun spread(winding_lanes(1), {.budget = 3}, MapType::mesh);
    for (CrowdRun* run : {&at_once, &spread}) {
      run->build_wall({0, 36}, {is_sealed ? 39 : 0, 36});
    }
    const std::uint64_t whole = dearest_step(at_once);
    EXPECT_GT(whole, 60);
    // Taking up an agent's request is not divided.
    EXPECT_LE(dearest_step(spread), 16);
    EXPECT_EQ(spread.crowd().summary().expanded, whole);
    EXPECT_EQ(spread.crowd().summary().unreachable, is_sealed ? 1 : 0);
  }
}

TEST(CrowdGoals, ClosestSendsAgentsUpToAWall) {
  CrowdScene scene = {{16, std::string(24, '.')}};
  for (std::size_t y = 6; y < 9; ++y) {
    scene.rows[y].replace(16, 3, "###");
  }
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    for (const double radius : {0.4, 0.7}) {
      CrowdRun run(scene, {.flow_field_from = 2}, type);
      EXPECT_EQ(run.crowd().add({1, 1}, {16.2, 7}, {}).error().status, Status::goal_blocked);
      for (const double y : {2, 7, 12}) {
        must(run.crowd().add({2, y}, {16.2, 7}, {.radius = radius, .closest = true}));
      }
      for (int step = 0; step < 600 && !run.crowd().is_at_rest(); ++step) {
        run.step(0.1);
      }
      EXPECT_TRUE(run.crowd().is_at_rest());
      for (const Agent& agent : run.crowd().agents()) {
        EXPECT_EQ(agent.state, AgentState::unreachable);
        EXPECT_LT(distance({agent.position.x, agent.position.y}, {16.2, 7}), 1 + 5 * radius);
      }
    }
  }
}

TEST(CrowdBudget, NeitherEditsNorATinyBudgetStarveASearch) {
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    CrowdRun run(winding_lanes(1), {.budget = 5}, type);
    for (std::int32_t step = 0; step < 20; ++step) {
      run.build_wall({step + 4, 38}, {step + 4, 38});
      run.step(0.1);
    }
    EXPECT_EQ(run.crowd().summary().moving, 1);
  }
}

TEST(CrowdBudget, AnAgentCanLeaveOrBeRedirectedDuringItsSearch) {
  CrowdRun run(winding_lanes(2), {.budget = 100, .flow_field_from = 2});
  run.step(0.1);
  run.step(0.1);
  must(run.crowd().remove(0));
  run.step(0.1);
  must(run.crowd().set_goal(1, {5, 1}));
  for (int step = 0; step < 40; ++step) {
    run.step(0.1);
  }
  EXPECT_TRUE(run.crowd().is_at_rest());
  EXPECT_NEAR(run.crowd().agent(1)->position.x, 5, 0.1);
}

TEST(CrowdBudget, SearchesThatAreUnderWayAreSaved) {
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    CrowdRun run(winding_lanes(4), {.budget = 100, .flow_field_from = 2}, type);
    for (int step = 0; step < 4; ++step) {
      run.step(0.1);
    }
    const std::vector<std::byte> bytes = saved_bytes(run.crowd());
    ByteReader reader(bytes);
    Crowd copy = must(type == MapType::grid ? Crowd::restore(run.grid(), reader)
                                            : Crowd::restore(run.mesh(), reader));
    for (int step = 0; step < 40; ++step) {
      run.step(0.1);
      must(copy.step(0.1));
    }
    EXPECT_TRUE(saved_bytes(copy) == saved_bytes(run.crowd()));
  }
}

}  // namespace
}  // namespace cairnway::testing
