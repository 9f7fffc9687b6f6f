#include <algorithm>
#include <array>
#include <atomic>
#include <map>

#include "engine/grid/random_world.hpp"
#include "engine/grid/saved_indexes.hpp"

namespace cairnway::testing {
namespace {

constexpr Features small_worlds = {
    .terrain = true, .topologies = true, .links = true, .sizes = true, .longest_side = 30};

/// Compares many paths with Dijkstra's search, which is itself tested against the reference.
void expect_exact(const GridMap& map, const Movement& movement, const Rows& rows, Random& random,
                  int queries) {
  for (int query = 0; query < queries; ++query) {
    const Cell start = random_open_cell(random, rows);
    const Cell goal = random_open_cell(random, rows);
    const GridPath path = map.find_path(start, goal, {Method::indexed, movement});
    const GridPath best = map.find_path(start, goal, {Method::dijkstra, movement});
    ASSERT_EQ(path.status, best.status) << path.message;
    ASSERT_NEAR(path.cost, best.cost, 1e-9 * (1 + best.cost));
    if (path) {
      ASSERT_EQ(path.cells.front(), start);
      ASSERT_EQ(path.cells.back(), goal);
      ASSERT_TRUE(map.check_path(path.cells, movement));
    }
  }
}

TEST(GridIndex, AgreesWithTheReferenceThroughEditsAndOptions) {
  for (int seed = 0; seed < seed_count(120); ++seed) {
    RandomWorld world(seed, small_worlds);
    const bool is_square = world.reference.topology == Topology::square;
    for (int round = 0; round < 3; ++round) {
      const Cell start = world.usual_cell();
      const std::vector<Cell> goals = {world.usual_cell(), world.any_cell()};
      const PathOptions options = {.method = Method::indexed,
                                   .movement = world.reference.movement,
                                   .smooth = is_square && round == 1 ? Smooth::taut : Smooth::none,
                                   .closest = round == 2};
      const GridPath path = world.map.find_path_to_nearest(start, goals, options);
      ASSERT_TRUE(path.optimal);
      ASSERT_NO_FATAL_FAILURE(world.expect_right(path, start, goals, options)) << seed;
      world.edit();
    }
  }
}

TEST(GridIndex, IsExactUnderEveryRuleAndMetric) {
  for (int seed = 0; seed < seed_count(48); ++seed) {
    Random random(seed);
    const int width = 20 + random.below(70);
    const Rows rows = random_rows(random, width, 20 + random.below(70));
    const Movement movement = {.diagonal = static_cast<Diagonal>(seed % 4),
                               .metric = static_cast<Metric>(seed % 3),
                               .size = seed % 7 == 0 ? 2 : 1};
    GridMap map(*Grid::from_rows(rows));
    ASSERT_EQ(map.prepare({.movement = movement})->kind, GridIndexKind::block_labels);
    ASSERT_NO_FATAL_FAILURE(expect_exact(map, movement, rows, random, 40)) << seed;
  }
}

TEST(GridIndex, EveryLighterKindIsExactAndWithinItsBudgetAlsoWhenLoaded) {
  std::map<GridIndexKind, int> built;
  for (int seed = 0; seed < seed_count(60); ++seed) {
    Features features = small_worlds;
    features.terrain = features.links = seed % 2 == 0;
    features.longest_side = 48;
    RandomWorld world(seed, features);
    const Movement& movement = world.reference.movement;
    const std::size_t compiled_bytes = *world.map.compile(movement);
    GridPrepareOptions options = {.movement = movement};
    for (GridIndexKind kind{}; kind != GridIndexKind::search;) {
      const auto info = world.map.prepare(options);
      ASSERT_TRUE(info);
      const std::size_t bytes = info->bytes - compiled_bytes;
      ASSERT_LE(bytes, options.max_bytes.value_or(bytes));
      kind = info->kind;
      ++built[kind];
      options.max_bytes = bytes * 3 / 4;

      GridMap copy(world.map.grid());
      const std::vector<std::byte> file = saved_indexes(world.map);
      ByteReader reader(file);
      ASSERT_TRUE(copy.load_indexes(reader) && reader.at_end() && copy.has_index(movement));
      ASSERT_EQ(saved_indexes(copy), file);
      ASSERT_NO_FATAL_FAILURE(expect_exact(copy, movement, world.reference.rows, world.random, 25))
          << "seed " << seed << ", " << name_of(kind);
    }
  }
  for (const auto kind : {GridIndexKind::block_labels, GridIndexKind::core_labels,
                          GridIndexKind::hierarchy, GridIndexKind::landmarks}) {
    EXPECT_GE(built[kind], 5) << name_of(kind);
  }
}

TEST(GridIndex, NoiseGetsALighterIndexByItself) {
  Random random(1);
  const Rows rows = noise_rows(random, 240, 240, 0.3);
  GridMap map(*Grid::from_rows(rows));
  EXPECT_EQ(map.prepare()->kind, GridIndexKind::core_labels);
  expect_exact(map, {}, rows, random, 40);
  EXPECT_EQ(map.prepare({.max_work = 10'000'000})->kind, GridIndexKind::landmarks);
  expect_exact(map, {}, rows, random, 20);
}

TEST(GridIndex, ServesPathsTooLongForNarrowCosts) {
  // A serpentine of about 80,000 steps.
  Rows rows(161, std::string(1000, '.'));
  for (std::size_t y = 1; y < rows.size(); y += 2) {
    rows[y].assign(1000, '#');
    rows[y][y % 4 == 1 ? 999 : 0] = '.';
  }
  GridMap map(*Grid::from_rows(rows));
  EXPECT_EQ(map.prepare()->kind, GridIndexKind::hierarchy);
  EXPECT_EQ(map.find_path({0, 0}, {999, 160}).cost, 81 * 999 + 160);
}

TEST(GridIndex, AShortTripOnTerrainDoesNotClimbTheHierarchy) {
  Rows rows(60, std::string(60, '.'));
  rows[5][5] = '3';
  GridMap map(*Grid::from_rows(rows));
  const GridPath searched = map.find_path({30, 30}, {33, 31});
  ASSERT_EQ(map.prepare()->kind, GridIndexKind::hierarchy);
  const GridPath indexed = map.find_path({30, 30}, {33, 31});
  EXPECT_EQ(indexed.method, Method::indexed);
  EXPECT_EQ(indexed.cells, searched.cells);
  EXPECT_EQ(indexed.expanded, searched.expanded);
}

TEST(GridIndex, AutoUsesItWhenThereIsOneAndOnlyThen) {
  GridMap map(*Grid::from_rows({".....", ".###.", "....."}));
  const auto method = [&](const Movement& movement = {}) {
    return map.find_path({0, 0}, {4, 1}, {.movement = movement}).method;
  };
  EXPECT_EQ(method(), Method::jps);
  ASSERT_TRUE(map.prepare({.method = Method::hpa}));
  EXPECT_EQ(method(), Method::jps);
  ASSERT_TRUE(map.prepare());
  EXPECT_EQ(method(), Method::indexed);
  EXPECT_EQ(method({.diagonal = Diagonal::never}), Method::jps);

  ASSERT_TRUE(map.edit({{{2, 0}, "#"}}));
  EXPECT_FALSE(map.has_index());
  EXPECT_EQ(method(), Method::jps);
  EXPECT_EQ(map.find_path({0, 0}, {4, 1}, {.method = Method::indexed}).cost, 7);
  EXPECT_EQ(method(), Method::indexed);
  map.drop_indexes();
  EXPECT_EQ(method(), Method::jps);
}

TEST(GridIndex, AHierarchyIsRepairedWhileNoNewStepOpens) {
  Random random(3);
  Rows rows = block_rows(random, 40, 40, 12, 6);
  paint_ground(random, rows, ".358", 8);
  GridMap map(*Grid::from_rows(rows));
  const std::size_t bytes = map.prepare()->bytes;
  for (int round = 0; round < 12; ++round) {
    const std::array<std::variant<std::string_view, double>, 4> tiles = {"#", "9", ".", 2.125};
    ASSERT_TRUE(map.edit({{random_open_cell(random, rows), tiles[round % 4]}}));
    ASSERT_NO_FATAL_FAILURE(expect_exact(map, {}, rows, random, 15)) << round;
  }
  // A new order of the nodes would not happen to need the same memory.
  EXPECT_NEAR(map.prepare()->bytes, bytes, 1000);
}

TEST(GridIndex, DoesNotDependOnTheThreads) {
  Random random(4);
  ThreadPool pool(3);
  for (const Rows& rows :
       {block_rows(random, 150, 140, 200, 9), random_rows(random, 70, 70, ".38")}) {
    GridMap alone(*Grid::from_rows(rows));
    GridMap together(*Grid::from_rows(rows));
    for (const Method method : {Method::indexed, Method::hpa}) {
      ASSERT_TRUE(alone.prepare({.method = method}));
      ASSERT_TRUE(together.prepare({.method = method}, {.executor = &pool}));
    }
    EXPECT_TRUE(saved_indexes(alone) == saved_indexes(together));
  }
}

TEST(GridIndex, ThreadsThatAskAtOnceShareOneBuild) {
  Random random(5);
  const Rows rows = block_rows(random, 150, 140, 200, 9);
  std::vector<Trip> trips;
  while (trips.size() < 40) {
    trips.push_back({random_open_cell(random, rows), random_open_cell(random, rows)});
  }
  ThreadPool pool(4);
  for (const Method method : {Method::indexed, Method::hpa}) {
    const GridMap map(*Grid::from_rows(rows));
    const std::vector<GridPath> paths = map.find_paths(trips, {method}, {.executor = &pool});
    for (std::size_t trip = 0; trip < trips.size(); ++trip) {
      EXPECT_EQ(paths[trip].cells,
                map.find_path(trips[trip].start, trips[trip].goal, {method}).cells);
    }
  }
}

TEST(GridIndex, ReportsProgressAndCanBeCancelled) {
  Random random(6);
  for (const Method method : {Method::indexed, Method::hpa}) {
    GridMap map(*Grid::from_rows(block_rows(random, 200, 200, 300, 9)));
    std::atomic<bool> stop = false;
    const Job job = {.progress = [&](std::string_view, double) { stop = true; }, .cancel = &stop};
    EXPECT_EQ(map.prepare({.method = method}, job).error().status, Status::cancelled);
    EXPECT_FALSE(map.has_index());
    EXPECT_TRUE(map.prepare({.method = method}));
  }
}

TEST(GridIndex, OneThatAQueryBuildsCanBeCancelled) {
  Random random(6);
  const Rows rows = block_rows(random, 200, 200, 100, 9);
  for (const Method method : {Method::indexed, Method::hpa}) {
    const GridMap map(*Grid::from_rows(rows));
    std::atomic<bool> stop = false;
    const Job job = {.progress = [&](std::string_view, double) { stop = true; }, .cancel = &stop};
    const Cell start = random_open_cell(random, rows);
    GridSearch search;
    search.start(map, start, start, {method});
    EXPECT_EQ(search.run(unlimited, job), Status::cancelled);
    EXPECT_FALSE(map.has_index());
    EXPECT_TRUE(map.find_path(start, start, {method}));
  }
}

TEST(GridIndex, NoHierarchyIsBuiltWhereAStarIsAsQuick) {
  Rows rows(260, std::string(260, '.'));
  rows[100].replace(100, 5, "55555");
  GridMap map(*Grid::from_rows(rows));
  const std::atomic<bool> stop = true;
  EXPECT_EQ(map.prepare({}, {.cancel = &stop}).error().status, Status::cancelled);
  EXPECT_NE(map.prepare()->kind, GridIndexKind::hierarchy);
}

TEST(GridIndex, RefusesWhatItCannotPrepare) {
  GridMap map(*Grid::from_rows({"..."}));
  EXPECT_EQ(map.prepare({.method = Method::astar}).error().message,
            "astar has nothing to prepare; use indexed or hpa");
  EXPECT_EQ(map.prepare({.method = Method::hpa, .max_work = 1}).error().message,
            "max_work applies to indexed, and not to hpa");
  ASSERT_TRUE(map.set_links({{{0, 0}, {2, 0}}}));
  EXPECT_FALSE(map.prepare({.method = Method::hpa}));
  EXPECT_EQ(map.find_path({0, 0}, {2, 0}, {.method = Method::hpa}).message,
            "hpa cannot serve a grid with links; use astar");
}

/// Under the sanitizers this shows that what loads reads nothing out of bounds.
TEST(GridIndex, ForgedBytesAreRefusedOrGivePathsOnTheMap) {
  Random random(7);
  const Rows level = noise_rows(random, 70, 20, 0.2);
  const Rows terrain = random_rows(random, 12, 10, ".38");
  struct Case {
    const Rows& rows;
    GridPrepareOptions options;
    GridIndexKind kind;
  };
  for (const auto& [rows, options, kind] :
       {Case{level, {}, GridIndexKind::block_labels},
        Case{level, {.max_bytes = 120'000}, GridIndexKind::core_labels},
        Case{level, {.method = Method::hpa}, GridIndexKind::clusters},
        Case{terrain, {}, GridIndexKind::hierarchy},
        Case{terrain, {.max_bytes = 20'000}, GridIndexKind::landmarks}}) {
    GridMap original(*Grid::from_rows(rows));
    ASSERT_EQ(original.prepare(options)->kind, kind);
    const std::vector<std::byte> file = saved_indexes(original);
    int refused = 0;
    for (int round = 0; round < seed_count(100); ++round) {
      std::vector<std::byte> forged = file;
      for (int count = 1 << random.below(6); count > 0; --count) {
        forged[random.below(forged.size())] ^= std::byte{1} << random.below(8);
      }
      GridMap map(original.grid());
      ByteReader reader(forged);
      if (!map.load_indexes(reader)) {
        ++refused;
        continue;
      }
      for (int query = 0; query < 20; ++query) {
        const GridPath path =
            map.find_path(random_open_cell(random, rows), random_open_cell(random, rows),
                          {.method = options.method, .smooth = Smooth::taut});
        ASSERT_TRUE(
            std::ranges::all_of(path.cells, [&](Cell cell) { return map.grid().contains(cell); }));
      }
    }
    EXPECT_GT(refused, 0) << name_of(kind);
  }
}

}  // namespace
}  // namespace cairnway::testing
