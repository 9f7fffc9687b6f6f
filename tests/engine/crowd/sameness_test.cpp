#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <fstream>
#include <iterator>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/random.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

void advance(Crowd& crowd, int steps, const Job& job = {}) {
  for (int step = 0; step < steps; ++step) {
    must(crowd.step(0.1, job));
  }
}

/// All that a crowd holds after a crush at a door.
std::vector<std::byte> after_crush(MapType type, const Job& job = {}) {
  CrowdRun run(doorway(266, 3), {}, type);
  must(run.crowd().add_obstacle({3, 3}, 2.5, {1, 0.5}));
  advance(run.crowd(), 140, job);
  return saved_bytes(run.crowd());
}

TEST(CrowdSameness, OnAnyNumberOfThreads) {
  ThreadPool threads(3);
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    EXPECT_TRUE(after_crush(type) == after_crush(type, {&threads}));
  }
}

TEST(CrowdSameness, WithAnyVectorWidth) {
  const std::vector<std::byte> expected = after_crush(MapType::grid);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(after_crush(MapType::grid) == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(CrowdSaving, ARestoredCrowdGoesOnAsTheSavedOneDoes) {
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    for (const int steps : {0, 3, 60, 125}) {
      CrowdScene scene = gathering(40, 3);
      scene.agents.insert(scene.agents.end(), 5, {{30, 2}, {2, 2}, 0.3, 1.5});
      CrowdRun run(scene, {.budget = 200}, type);
      must(run.crowd().add_obstacle({3, 3}, 1, {1, 0}));
      advance(run.crowd(), steps);
      if (steps == 60) {
        run.build_wall({25, 8}, {25, 11});
      }
      const std::vector<std::byte> bytes = saved_bytes(run.crowd());
      ByteReader reader(bytes);
      Crowd copy = must(type == MapType::grid ? Crowd::restore(run.grid(), reader)
                                              : Crowd::restore(run.mesh(), reader));
      advance(run.crowd(), 80);
      advance(copy, 80);
      EXPECT_TRUE(saved_bytes(copy) == saved_bytes(run.crowd())) << "saved after " << steps;
    }
  }
}

TEST(CrowdSaving, Version2StillOpens) {
  std::ifstream file("tests/engine/crowd/data/version-2.crowd", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  ByteReader reader(std::as_bytes(std::span(bytes)));
  const CrowdRun run(doorway(8, 1));
  Crowd crowd = must(Crowd::restore(run.grid(), reader));
  EXPECT_EQ(crowd.agent(3)->position.x, 12.74941585958004);
  advance(crowd, 400);
  EXPECT_EQ(crowd.summary().arrived, 8);
}

TEST(CrowdSaving, DamagedBytesAreRefusedOrHarmless) {
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    CrowdRun run(gathering(3, 3), {.flow_field_from = 2}, type);
    must(run.crowd().add({1, 1}, {20, 1}, {}));
    advance(run.crowd(), 5);
    const std::vector<std::byte> sound = saved_bytes(run.crowd());
    Random random(1);
    std::size_t refused = 0;
    for (std::size_t index = 0; index < sound.size(); ++index) {
      std::vector<std::byte> bytes = sound;
      bytes[index] ^= static_cast<std::byte>(1 + random.below(255));
      ByteReader reader(bytes);
      auto copy = type == MapType::grid ? Crowd::restore(run.grid(), reader)
                                        : Crowd::restore(run.mesh(), reader);
      if (!copy || !copy->step(0.1) || !copy->step(0.1)) {
        ++refused;
        continue;
      }
      for (const Agent& agent : copy->agents()) {
        EXPECT_TRUE(std::isfinite(agent.position.x + agent.position.y)) << "byte " << index;
      }
    }
    EXPECT_GT(refused, 100);
  }
}

}  // namespace
}  // namespace cairnway::testing
