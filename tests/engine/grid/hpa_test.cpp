#include <algorithm>
#include <array>

#include "cairnway/engine/grid_walk.hpp"
#include "engine/grid/random_world.hpp"
#include "engine/grid/saved_indexes.hpp"

namespace cairnway::testing {
namespace {

/// Checks that `hpa` finds a legal path whenever A* finds one. Returns its excess cost, if it does.
std::optional<double> excess_of(const GridMap& map, Cell start, Cell goal,
                                const Movement& movement) {
  const GridPath path = map.find_path(start, goal, {Method::hpa, movement});
  const GridPath best = map.find_path(start, goal, {Method::astar, movement});
  const auto is_vast = [](const TerrainCost& tile) { return tile.cost > 1e6 && tile.cost < wall; };
  if (path.status == Status::overflow && std::ranges::any_of(movement.terrain, is_vast)) {
    return std::nullopt;
  }
  EXPECT_EQ(path.status, best.status) << path.message;
  if (!path || start == goal) {
    return std::nullopt;
  }
  EXPECT_FALSE(path.optimal);
  EXPECT_EQ(path.cells.front(), start);
  EXPECT_EQ(path.cells.back(), goal);
  const Passage passage = map.check_path(path.cells, movement);
  EXPECT_TRUE(passage);
  EXPECT_NEAR(passage.cost, path.cost, 1e-9 * path.cost);
  return path.cost / best.cost - 1;
}

TEST(Hpa, FindsEveryPathThroughEditsAndIsNearlyOptimal) {
  double total_excess = 0;
  int paths = 0;
  for (int seed = 0; seed < seed_count(24); ++seed) {
    SCOPED_TRACE(seed);
    RandomWorld world(seed,
                      {.terrain = true, .topologies = true, .sizes = true, .longest_side = 280});
    for (int round = 0; round < 12; ++round) {
      const Cell start = world.usual_cell();
      if (const auto excess =
              excess_of(world.map, start, world.usual_cell(), world.reference.movement)) {
        total_excess += *excess;
        ++paths;
      }
      if (round % 4 == 3) {
        world.edit();
      }
    }
  }
  EXPECT_GT(paths, 100);
  EXPECT_LT(total_excess / paths, 0.03);
}

TEST(Hpa, CrossesWhereOnlyADiagonalStepJoinsClusters) {
  // Both diagonals, at every offset from the corners where four clusters meet.
  for (int offset = 0; offset < 4; ++offset) {
    Rows rows(200, std::string(204, '#'));
    for (int step = 0; step < 200; ++step) {
      rows[step][step + offset] = '.';
      rows[step][std::max(0, 188 + offset - step)] = '.';
    }
    const GridMap map(*Grid::from_rows(rows));
    const Movement movement = {.diagonal = Diagonal::always};
    EXPECT_NEAR(excess_of(map, {offset, 0}, {199 + offset, 199}, movement).value(), 0, 1e-9);
    EXPECT_NEAR(excess_of(map, {188 + offset, 0}, {0, 199}, movement).value(), 0, 1e-9);
  }
}

TEST(Hpa, AnEditRebuildsOnlyTheClustersThatItTouches) {
  GridMap map(*Grid::from_rows(Rows(250, std::string(250, '.'))));
  const auto rebuilt = [&] { return map.prepare({.method = Method::hpa})->rebuilt_clusters; };
  const auto rebuilt_after_wall = [&](Cell cell) {
    EXPECT_TRUE(map.edit({{cell, "#"}}));
    return rebuilt();
  };
  EXPECT_EQ(rebuilt(), 16U);
  EXPECT_EQ(rebuilt(), 0U);
  EXPECT_EQ(rebuilt_after_wall({90, 90}), 1U);
  EXPECT_EQ(rebuilt_after_wall({125, 90}), 1U);
  EXPECT_EQ(rebuilt_after_wall({126, 30}), 2U);
  EXPECT_EQ(rebuilt_after_wall({189, 189}), 4U);
}

TEST(Hpa, RepairedClustersEqualFreshOnes) {
  Random random(2);
  for (const Movement& movement : {Movement{}, Movement{.size = 3}, Movement{.radius = 1.5}}) {
    Rows rows = block_rows(random, 140, 140, 60, 8);
    paint_ground(random, rows, ".358", 12);
    GridMap map(*Grid::from_rows(rows));
    const GridPrepareOptions options = {.method = Method::hpa, .movement = movement};
    ASSERT_TRUE(map.prepare(options));
    for (int round = 0; round < 25; ++round) {
      const Cell near_a_border = {56 + random.below(16), random.below(140)};
      const Cell cell = round % 2 == 0 ? near_a_border : Cell{near_a_border.y, near_a_border.x};
      ASSERT_TRUE(map.edit({{cell, round % 3 == 0 ? "." : "#"}}));
      ASSERT_TRUE(map.prepare(options));
    }
    GridMap fresh(map.grid());
    ASSERT_TRUE(fresh.prepare(options));
    const std::vector<std::byte> file = saved_indexes(map);
    EXPECT_TRUE(file == saved_indexes(fresh));

    GridMap loaded(map.grid());
    ByteReader reader(file);
    ASSERT_TRUE(loaded.load_indexes(reader));
    EXPECT_EQ(loaded.prepare(options)->rebuilt_clusters, 0U);
    const Cell start = random_open_cell(random, rows);
    for (const Cell goal : std::array<Cell, 3>{{{0, 0}, {136, 2}, {130, 135}}}) {
      EXPECT_EQ(loaded.find_path(start, goal, {Method::hpa, options.movement}).cells,
                map.find_path(start, goal, {Method::hpa, options.movement}).cells);
    }
  }
}

TEST(GridWalk, PiecesAddUpToThePathAndOnlyTheFirstSearches) {
  Random random(3);
  Rows rows(130, std::string(400, '.'));
  paint_ground(random, rows, ".358", 20);
  const GridMap map(*Grid::from_rows(rows));
  GridWalk walk(map, {2, 3}, {395, 120});
  double cost = 0;
  int pieces = 0;
  while (!walk.has_arrived()) {
    const Cell position = walk.position();
    const std::vector<Cell> waypoints = walk.waypoints();
    const GridPath piece = walk.next_piece();
    ASSERT_TRUE(piece && map.check_path(piece.cells));
    EXPECT_EQ(piece.cells.front(), position);
    EXPECT_EQ(piece.expanded > 0, pieces == 0);
    EXPECT_TRUE(pieces == 0 || piece.cells.back() == waypoints.front());
    cost += piece.cost;
    ++pieces;
  }
  EXPECT_GE(pieces, 7);
  EXPECT_NEAR(cost, map.find_path({2, 3}, {395, 120}, {.method = Method::hpa}).cost, 1e-6);
  EXPECT_EQ(walk.next_piece().cells, (std::vector<Cell>{{395, 120}}));
}

TEST(GridWalk, PlansAgainOnlyForEditsAhead) {
  GridMap map(*Grid::from_rows(Rows(20, std::string(400, '.'))));
  const auto build_wall = [&](std::int32_t x, std::int32_t height) {
    for (std::int32_t y = 0; y < height; ++y) {
      ASSERT_TRUE(map.edit({{{x, y}, "#"}}));
    }
  };
  GridWalk walk(map, {0, 0}, {399, 0});
  ASSERT_TRUE(walk.next_piece());
  build_wall(20, 20);
  EXPECT_EQ(walk.next_piece().expanded, 0U);
  build_wall(280, 20);
  const Cell stuck_at = walk.position();
  EXPECT_EQ(walk.next_piece().status, Status::unreachable);
  EXPECT_EQ(walk.position(), stuck_at);

  ASSERT_TRUE(map.edit({{{280, 19}, "."}}));
  EXPECT_GT(walk.next_piece().expanded, 0U);
  map.drop_indexes();
  for (int pieces = 0; pieces < 10 && !walk.has_arrived(); ++pieces) {
    const GridPath piece = walk.next_piece();
    ASSERT_TRUE(piece && map.check_path(piece.cells));
  }
  EXPECT_EQ(walk.position(), (Cell{399, 0}));
}

}  // namespace
}  // namespace cairnway::testing
