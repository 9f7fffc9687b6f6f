#include <array>

#include "engine/grid/random_world.hpp"

namespace cairnway::testing {
namespace {

constexpr std::array plain_methods = {Method::automatic, Method::bfs,        Method::dfs,
                                      Method::dijkstra,  Method::astar_list, Method::astar_heap,
                                      Method::astar,     Method::bstar,      Method::dstar_lite};
constexpr Features everything = {.terrain = true, .topologies = true, .links = true, .sizes = true};

TEST(GridPaths, EveryMethodAgreesWithTheReference) {
  for (int seed = 0; seed < seed_count(150); ++seed) {
    RandomWorld world(seed, {.terrain = true, .longest_side = 30});
    const Cell start = world.usual_cell();
    const Cell goal = world.usual_cell();
    for (const Method method : plain_methods) {
      const PathOptions options = {.method = method, .movement = world.reference.movement};
      const GridPath path = world.map.find_path(start, goal, options);
      ASSERT_NO_FATAL_FAILURE(world.expect_right(path, start, {&goal, 1}, options))
          << "seed " << seed << ", " << name_of(method);
    }
  }
}

TEST(GridPaths, JumpsAgreeWithTheReferenceThroughEdits) {
  for (int seed = 0; seed < seed_count(100); ++seed) {
    RandomWorld world(seed, {.sizes = true, .longest_side = seed % 10 == 0 ? 150 : 50});
    const PathOptions options = {.method = Method::jps, .movement = world.reference.movement};
    for (int round = 0; round < 4; ++round) {
      const Cell start = world.usual_cell();
      const Cell goal = world.usual_cell();
      const GridPath path = world.map.find_path(start, goal, options);
      ASSERT_NO_FATAL_FAILURE(world.expect_right(path, start, {&goal, 1}, options)) << seed;
      world.edit();
    }
  }
}

/// Large and open enough for sweeps and rays to be cut short, with many more edits.
TEST(GridPaths, JumpsAgreeWithDijkstraOnWideMaps) {
  for (int seed = 0; seed < seed_count(24); ++seed) {
    Random random(seed);
    const int width = 100 + random.below(300);
    const Rows rows = block_rows(random, width, 100 + random.below(200), random.below(40), 60);
    GridMap map(*Grid::from_rows(rows));
    const Movement movement = {static_cast<Diagonal>(seed % 4), static_cast<Metric>(seed % 3)};
    for (int round = 0; round < 12; ++round) {
      const Cell start = random_open_cell(random, rows);
      const Cell goal = random_open_cell(random, rows);
      const GridPath jumped = map.find_path(start, goal, {Method::jps, movement});
      const GridPath stepped = map.find_path(start, goal, {Method::dijkstra, movement});
      ASSERT_EQ(jumped.status, stepped.status) << seed;
      ASSERT_NEAR(jumped.cost, stepped.cost, 1e-9) << seed;
      ASSERT_TRUE(!jumped || map.check_path(jumped.cells, movement)) << seed;
      for (int edit = 0; edit < 10; ++edit) {
        ASSERT_TRUE(map.edit({{random_cell(random, rows), random.below(2) == 0 ? "#" : "."}}));
      }
    }
  }
}

TEST(GridPaths, OptionsCombineThroughEdits) {
  for (int seed = 0; seed < seed_count(400); ++seed) {
    RandomWorld world(seed, everything);
    GridSearch search;
    for (int round = 0; round < 4; ++round) {
      const Cell start = world.usual_cell();
      std::vector<Cell> goals(world.random.below(3) == 0 ? 2 + world.random.below(3) : 1);
      std::generate(goals.begin(), goals.end(), [&] { return world.any_cell(); });
      PathOptions options = {.movement = world.reference.movement};
      if (world.random.below(2) == 0) {
        options.method = plain_methods[world.random.below(plain_methods.size())];
      }
      if (world.reference.topology == Topology::square) {
        options.smooth = static_cast<Smooth>(world.random.below(3));
      }
      options.closest = world.random.below(2) == 0;
      options.blocked = world.block_some(start);

      search.start(world.map, start, goals, options);
      while (search.run(1 + world.random.below(200)) == Status::out_of_budget) {
      }
      ASSERT_NO_FATAL_FAILURE(world.expect_right(search.path(), start, goals, options))
          << "seed " << seed << ", round " << round << ", " << name_of(options.method);
      world.edit();
    }
  }
}

TEST(GridPaths, APlanIsRepairedAsTheUnitWalks) {
  for (int seed = 0; seed < seed_count(100); ++seed) {
    RandomWorld world(seed, everything);
    Cell start = world.usual_cell();
    const std::vector<Cell> goals = {world.usual_cell(), world.any_cell()};
    PathOptions options = {.method = Method::dstar_lite, .movement = world.reference.movement};
    GridSearch plan;
    GridPath path;
    for (int round = 0; round < 12; ++round) {
      options.blocked = world.block_some(start);
      world.map.find_path_to_nearest(start, goals, options, plan, path);
      ASSERT_NO_FATAL_FAILURE(world.expect_right(path, start, goals, options))
          << "seed " << seed << ", round " << round;
      start = path.cells.size() > 2 ? path.cells[world.random.below(3)] : world.usual_cell();
      world.edit();
    }
  }
}

TEST(GridParts, StayExactThroughEdits) {
  for (int seed = 0; seed < seed_count(100); ++seed) {
    RandomWorld world(seed, everything);
    for (int round = 0; round < 40; ++round) {
      const std::size_t count = *world.map.part_count(world.reference.movement);
      ASSERT_TRUE(round % 13 != 0 || count == world.reference.part_count()) << seed;
      world.edit();
    }
  }
}

TEST(GridSealing, AgreesWithTheReference) {
  for (int seed = 0; seed < seed_count(200); ++seed) {
    RandomWorld world(seed, {.topologies = true, .links = true, .sizes = true, .longest_side = 14});
    const Cell start = world.usual_cell();
    const Cell goal = world.usual_cell();
    const auto has_route = [&] {
      return world.reference.costs({&start, 1})[goal.y][goal.x] < wall;
    };
    const bool had_route = has_route();
    world.reference.blocked = {world.any_cell(), world.any_cell(), world.any_cell()};
    ASSERT_EQ(*world.map.would_seal(world.reference.blocked, start, goal, world.reference.movement),
              had_route && !has_route())
        << seed;
  }
}

}  // namespace
}  // namespace cairnway::testing
