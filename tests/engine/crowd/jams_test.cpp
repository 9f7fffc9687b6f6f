#include <gtest/gtest.h>

#include <fstream>

#include "cairnway/core/bytes.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

/// A random scene in which passages one cell wide are packed both ways. Its file has the time step,
/// the numbers of rows and agents, the rows, and each agent's start, goal, radius and speed.
struct Jam {
  explicit Jam(int number) {
    std::ifstream file("tests/engine/crowd/data/jam-" + std::to_string(number) + ".txt");
    std::size_t rows = 0;
    std::size_t agents = 0;
    file >> dt >> rows >> agents;
    scene.rows.resize(rows);
    scene.agents.resize(agents);
    for (std::string& row : scene.rows) {
      file >> row;
    }
    for (auto& [start, goal, radius, speed] : scene.agents) {
      file >> start.x >> start.y >> goal.x >> goal.y >> radius >> speed;
    }
  }

  double dt = 0;
  CrowdScene scene;
};

void expect_to_clear(CrowdRun& run, double time_step, double limit) {
  for (int step = 0; step * time_step < limit && !run.crowd().is_at_rest(); ++step) {
    run.step(time_step);
    if (step % 16 == 0) {
      run.watch();
    }
  }
  EXPECT_EQ(run.crowd().summary().arrived, run.crowd().size());
  EXPECT_LE(run.referee().deepest_overlap(), 0.05);
  EXPECT_LE(run.referee().deepest_in_wall(), 1e-6);
}

TEST(CrowdJams, PassagesThatArePackedBothWaysClear) {
  for (const int number : {1, 2, 3, 4}) {
    SCOPED_TRACE(number);
    const Jam jam(number);
    CrowdRun run(jam.scene, {}, number == 1 ? MapType::mesh : MapType::grid);
    expect_to_clear(run, jam.dt, 1500);
  }
}

TEST(CrowdJams, ADeadEndIsEmptiedAndFilledInTheOppositeOrder) {
  for (const MapType type : {MapType::grid, MapType::mesh}) {
    CrowdScene scene = {{"#####....", ".........", "#####...."}};
    scene.agents = {{{0, 1}, {2, 1}}, {{1, 1}, {1, 1}}, {{2, 1}, {0, 1}}};
    CrowdRun run(scene, {}, type);
    expect_to_clear(run, 0.1, 1500);
    EXPECT_EQ(run.watch(), 3);
  }
}

TEST(CrowdJams, ClearAlikeOnThreadsAndAfterRestoring) {
  const Jam jam(4);
  CrowdScene scene = jam.scene;
  // A second thread needs more agents than the scene has.
  scene.agents.insert(scene.agents.end(), jam.scene.agents.begin(), jam.scene.agents.begin() + 50);
  CrowdRun run(scene);
  for (int step = 0; step < 300; ++step) {
    run.step(0.1);
  }
  const std::vector<std::byte> bytes = saved_bytes(run.crowd());
  ByteReader reader(bytes);
  Crowd copy = must(Crowd::restore(run.grid(), reader));
  ThreadPool threads(2);
  for (int step = 0; step < 100; ++step) {
    run.step(0.1);
    must(copy.step(0.1, {&threads}));
  }
  EXPECT_TRUE(saved_bytes(copy) == saved_bytes(run.crowd()));
}

TEST(CrowdJams, AHeapWithoutRoomWaitsUntilThereIsSome) {
  const GridMap map(must(Grid::from_rows({8, std::string(8, '.')})));
  Crowd crowd = must(Crowd::create(map));
  constexpr AgentId count = 2000;
  for (AgentId id = 0; id < count; ++id) {
    must(crowd.add({4, 4}));
  }
  const auto step_and_count_heap = [&](int steps) {
    for (int step = 0; step < steps; ++step) {
      must(crowd.step(0.1));
    }
    return std::ranges::count(crowd.agents(), Position{4, 4}, &Agent::position);
  };
  EXPECT_GT(step_and_count_heap(10), count - 200);
  for (AgentId id = 0; id < count - 20; ++id) {
    must(crowd.remove(id));
  }
  EXPECT_LE(step_and_count_heap(140), 1);
}

}  // namespace
}  // namespace cairnway::testing
