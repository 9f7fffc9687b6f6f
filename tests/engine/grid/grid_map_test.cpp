#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "cairnway/engine/grid_matrix.hpp"
#include "engine/grid/random_world.hpp"

namespace cairnway::testing {
namespace {

GridMap open_map(int side) {
  return GridMap(*Grid::from_rows(Rows(side, std::string(side, '.'))));
}

TEST(Grid, BadInputNamesItsCause) {
  EXPECT_EQ(Grid::from_rows({".é."}).error().message,
            "a tile must be one ASCII character, not 'é'");
  EXPECT_EQ(Grid::from_rows({"...", ".."}).error().message,
            "the rows are ragged: row 1 has 2 cells, but row 0 has 3");
  EXPECT_EQ(Grid::from_occupancy({2, 1}, std::array{0, 2}).error().message,
            "occupancy must be 0 (open) or 1 (wall), but cell 1,0 is 2");
  EXPECT_EQ(Grid::from_costs({2, 1}, std::array{1, 0}).error().message,
            "a cost must be above 0, or negative for a wall, but cell 1,0 is 0");
  EXPECT_FALSE(Grid::from_costs({2, 1}, std::array{1.0, std::nan("")}));
  EXPECT_FALSE(Grid::from_costs({2, 2}, std::array{1, 1}));
  EXPECT_TRUE(check_grid_size(16384, 16384));
  EXPECT_FALSE(check_grid_size(100000, 100000));
  EXPECT_FALSE(check_grid_size(std::int64_t{1} << 62, 4));
}

TEST(GridMap, OccupancyAndCostsMeanDifferentThings) {
  const std::array values = {1, 1, 1};
  EXPECT_EQ(GridMap(*Grid::from_occupancy({3, 1}, values)).find_path({0, 0}, {2, 0}).status,
            Status::start_blocked);
  EXPECT_EQ(GridMap(*Grid::from_costs({3, 1}, values)).find_path({0, 0}, {2, 0}).cost, 2);
  EXPECT_EQ(
      GridMap(*Grid::from_costs({3, 1}, std::array{1, -1, 1})).find_path({0, 0}, {2, 0}).status,
      Status::unreachable);
}

TEST(GridMap, RefusesByName) {
  const GridMap map(*Grid::from_rows({".3W"}));
  const auto refusal = [&](const PathOptions& options) {
    const GridPath path = map.find_path({0, 0}, {1, 0}, options);
    EXPECT_EQ(path.status, Status::error);
    return path.message;
  };
  const Movement boat = {.terrain = {{"W", 1}}};
  EXPECT_TRUE(refusal({}).starts_with("unknown tile 'W' at 2,0"));
  EXPECT_EQ(refusal({Method::jps, boat}), "jps cannot serve mixed terrain; use astar");
  EXPECT_EQ(refusal({Method::spfa, boat}), "spfa cannot serve a grid; use astar");
  EXPECT_TRUE(refusal({.movement = {.terrain = {{"X", 1}}}}).starts_with("unknown tile 'X'"));
  for (const double cost : {0.0, -1.0, std::nan("")}) {
    EXPECT_TRUE(
        refusal({.movement = {.terrain = {{"W", cost}}}}).starts_with("the cost of tile 'W'"));
  }
  EXPECT_EQ(map.find_path({0, 0}, {3, 0}, {.movement = boat}).status, Status::out_of_bounds);
  EXPECT_EQ(map.find_path({0, 0}, {1, 0}, {.movement = {.terrain = {{"W", 1e30}}}}).status,
            Status::overflow);
}

TEST(GridMap, DecimalsAddUpExactly) {
  EXPECT_EQ(open_map(11).find_path({0, 0}, {10, 0}, {.movement = {.terrain = {{".", 0.1}}}}).cost,
            1);
}

TEST(GridMap, OpenGroundExpandsOnePath) {
  const GridMap map = open_map(128);
  for (const Diagonal diagonal : {Diagonal::never, Diagonal::no_corner_cutting}) {
    for (const Method method : {Method::astar, Method::astar_heap, Method::astar_list}) {
      const GridPath path = map.find_path({0, 0}, {127, 90}, {method, {diagonal}});
      EXPECT_LE(path.expanded, path.cells.size()) << name_of(method);
    }
  }
}

TEST(GridMap, ASealedGoalExpandsNothing) {
  GridMap map = open_map(64);
  ASSERT_TRUE(map.find_path({40, 40}, {0, 0}));
  ASSERT_TRUE(map.edit({{{0, 1}, "#"}, {{1, 0}, wall}}));
  const GridPath path = map.find_path({40, 40}, {0, 0});
  EXPECT_EQ(path.status, Status::unreachable);
  EXPECT_EQ(path.expanded, 0U);
}

TEST(GridMap, ABadEditChangesNothing) {
  GridMap map(*Grid::from_rows({"..."}));
  EXPECT_EQ(map.edit({{{1, 0}, "#"}, {{3, 0}, "#"}}).error().status, Status::out_of_bounds);
  EXPECT_FALSE(map.edit({{{1, 0}, "#"}, {{2, 0}, "?"}}));
  EXPECT_FALSE(map.edit({{{1, 0}, "#"}, {{2, 0}, 0.0}}));
  EXPECT_EQ(map.revision(), 0U);
  EXPECT_EQ(map.find_path({0, 0}, {2, 0}).cost, 2);
}

/// Enough distinct costs to widen the tiles, trim the log and tidy the palette.
TEST(GridMap, FloatCostsCanChangeForEver) {
  Random random(1);
  std::vector<double> costs(30, 1);
  GridMap map(*Grid::from_costs({30, 1}, costs));
  for (int round = 0; round < 20000; ++round) {
    const int x = random.below(30);
    costs[x] = 0.01 + random.fraction() * (1 + round / 100.0);
    ASSERT_TRUE(map.edit({{{x, 0}, costs[x]}}));
    if (round % 7 == 0 && round % 10000 < 1000) {
      const double total = std::accumulate(costs.begin() + 1, costs.end(), 0.0);
      ASSERT_NEAR(map.find_path({0, 0}, {29, 0}).cost, total, 1e-9);
    }
  }
  EXPECT_LT(map.grid().palette().size(), 10000U);
}

TEST(GridMap, ALevelStillNeedsTerrainAfterItsPaletteIsTidied) {
  Palette palette = Palette::plain_text();
  palette.require_terrain("say what the walls are");
  GridMap map(*Grid::from_tiles({2, 1}, palette, std::vector<TileId>(2, 0)));
  for (int round = 1; round <= 10000; ++round) {
    ASSERT_TRUE(map.edit({{{1, 0}, static_cast<double>(round)}}));
  }
  ASSERT_LT(map.grid().palette().size(), 10000U);
  EXPECT_EQ(map.find_path({0, 0}, {1, 0}).message, "say what the walls are");
}

TEST(GridMap, AMatrixNeverTakesAnUnfinishedSearchForNoPath) {
  const GridMap map(*Grid::from_rows(Rows{"." + std::string(4000, '9') + "."}));
  const std::array starts = {Cell{0, 0}};
  const PathOptions dear{.movement = {.terrain = {{"9", 1e10}}}};
  // Two goals are searched for one by one, and eight are flooded.
  for (const std::size_t count : {2U, 8U}) {
    std::vector<Cell> goals(count, starts.front());
    goals.back() = {4001, 0};
    EXPECT_EQ(cost_matrix(map, starts, goals, dear).error().status, Status::overflow);
    EXPECT_EQ(cost_matrix(map, starts, goals, {.budget = 10}).error().status,
              Status::out_of_budget);
    const auto costs = cost_matrix(map, starts, goals);
    ASSERT_TRUE(costs);
    EXPECT_EQ(costs->back(), 36001);
  }
}

TEST(GridMap, AFewTinyCostsInARasterAreNotRefused) {
  Random random(2);
  std::vector<double> costs(10000);
  std::generate(costs.begin(), costs.end(), [&] { return random.fraction(); });
  costs[500] = 1e-18;
  const GridPath path = GridMap(*Grid::from_costs({10000, 1}, costs)).find_path({0, 0}, {9999, 0});
  EXPECT_NEAR(path.cost, std::accumulate(costs.begin() + 1, costs.end(), 0.0), 1e-9);
}

TEST(GridMap, CheapCellsStayPreciseBesideVeryDearOnes) {
  const Cell corner = {0, 0};
  std::vector<double> costs(300 * 300, 1);
  costs[1] = 0.3;
  for (const double dear : {1e9, 1e7 / 3}) {
    std::fill(costs.end() - 300, costs.end(), dear);
    const GridMap map(*Grid::from_costs({300, 300}, costs));
    const double want = 0.3 + 5 * std::numbers::sqrt2;
    EXPECT_NEAR(map.distances({&corner, 1}).cost({6, 5}), want, 1e-6 * want);
    EXPECT_EQ(map.find_path({0, 298}, {0, 299}).cost, dear);
  }
  std::iota(costs.begin() + 3, costs.end(), 1e15);
  EXPECT_EQ(GridMap(*Grid::from_costs({300, 300}, costs)).distances({&corner, 1}).status,
            Status::overflow);
}

TEST(GridMap, ARouteThatCannotBeAddedUpOverflows) {
  std::vector<double> costs(1000, 1e10);
  costs[0] = 1;
  const GridMap map(*Grid::from_costs({1000, 1}, costs));
  EXPECT_EQ(map.find_path({0, 0}, {10, 0}).cost, 1e11);
  for (const Method method : {Method::automatic, Method::dijkstra, Method::astar_heap,
                              Method::dstar_lite, Method::indexed, Method::hpa}) {
    EXPECT_EQ(map.find_path({0, 0}, {999, 0}, {method}).status, Status::overflow);
  }
  EXPECT_EQ(map.flow_field(std::array{Cell{0, 0}}).status, Status::overflow);
}

TEST(GridMap, OnlyTheCostsThatCellsHoldCount) {
  GridMap map = open_map(20);
  ASSERT_TRUE(map.edit({{{5, 5}, 1e30}}));
  EXPECT_EQ(map.find_path({0, 0}, {3, 0}).status, Status::overflow);
  ASSERT_TRUE(map.edit({{{5, 5}, wall}}));
  EXPECT_EQ(map.find_path({0, 0}, {3, 0}).cost, 3);
  EXPECT_EQ(map.find_path({0, 0}, {2, 0}, {.movement = {.terrain = {{".", 1e30}}}}).cost, 2e30);
}

TEST(GridMap, AnEndBoxedInByUnitsFloodsNothing) {
  const GridMap map = open_map(300);
  PathOptions options = {.blocked = {{200, 199}, {199, 200}, {201, 200}, {200, 201}}};
  for (const bool closest : {false, true}) {
    options.closest = closest;
    for (const Trip trip : {Trip{{10, 10}, {200, 200}}, Trip{{200, 200}, {10, 10}}}) {
      const GridPath path = map.find_path(trip.start, trip.goal, options);
      EXPECT_EQ(path.status, closest ? Status::partial : Status::unreachable);
      EXPECT_LT(path.expanded, 100U);
    }
  }
  options.blocked = {{0, 0}};
  EXPECT_EQ(map.flow_field(options.blocked, {.blocked = options.blocked}).status,
            Status::goal_blocked);
}

TEST(GridMap, AHeldPathSaysWhereItBreaks) {
  GridMap map = open_map(8);
  const GridPath path = map.find_path({0, 0}, {7, 7});
  EXPECT_DOUBLE_EQ(map.check_path(path.cells).cost, path.cost);
  ASSERT_TRUE(map.edit({{{4, 3}, "#"}}));
  const Passage passage = map.check_path(path.cells);
  EXPECT_EQ(passage.status, Status::unreachable);
  EXPECT_EQ(passage.hit, (Cell{4, 3}));
  EXPECT_EQ(passage.clear_points, 4U);
}

TEST(GridSearch, PausesResumesAndCancels) {
  GridMap map = open_map(40);
  const PathOptions options = {.method = Method::dijkstra};
  GridSearch search;
  search.start(map, {0, 0}, {39, 0}, options);
  EXPECT_EQ(search.run(10), Status::out_of_budget);
  EXPECT_EQ(search.path().expanded, 10U);
  ASSERT_TRUE(map.edit({{{1, 0}, "#"}}));
  EXPECT_EQ(search.run(), Status::ok);
  EXPECT_EQ(search.path().cells, map.find_path({0, 0}, {39, 0}, options).cells);

  search.start(map, {0, 0}, {39, 0}, options);
  search.cancel();
  EXPECT_EQ(search.run(), Status::cancelled);
  EXPECT_EQ(map.find_path({0, 0}, {39, 0}, {.method = Method::astar, .budget = 5}).status,
            Status::out_of_budget);
}

/// Toggles `next_cell()` before every slice. Returns the most that one slice expanded.
template <class NextCell>
std::uint64_t search_through_edits(Method method, std::uint64_t budget, NextCell next_cell) {
  Random random(8);
  Rows rows = room_rows(random, 121, 121, 15);
  rows[1][1] = rows[118][118] = '.';
  GridMap map(*Grid::from_rows(rows));
  GridSearch search;
  search.start(map, {1, 1}, {118, 118}, {.method = method});
  std::uint64_t largest_slice = 0;
  for (int tick = 0; tick < 2000 && search.run(budget) == Status::out_of_budget; ++tick) {
    largest_slice = std::max(largest_slice, search.path().expanded);
    const Cell cell = next_cell();
    const std::string_view tile = rows[cell.y][cell.x] == '#' ? "#" : tick % 2 == 0 ? "2" : ".";
    EXPECT_TRUE(map.edit({{cell, tile}}));
  }
  EXPECT_EQ(search.path().status, Status::ok) << name_of(method);
  EXPECT_NEAR(search.path().cost, map.find_path({1, 1}, {118, 118}).cost, 1e-9);
  return std::max(largest_slice, search.path().expanded);
}

TEST(GridSearch, KeepsItsBudgetAndEndsInAWorldThatChangesEveryTick) {
  for (const Method method : {Method::automatic, Method::dstar_lite}) {
    Random random(9);
    const auto anywhere = [&] { return Cell{random.below(121), random.below(121)}; };
    EXPECT_LE(search_through_edits(method, 100, anywhere), 100U) << name_of(method);
  }
}

TEST(GridSearch, EndsEvenIfEveryEditUndoesAllItsWork) {
  for (const Method method : {Method::automatic, Method::astar, Method::dstar_lite}) {
    EXPECT_GT(search_through_edits(method, 20, [] { return Cell{118, 118}; }), 20U);
  }
}

TEST(GridMap, EveryMethodTakesALinkThatUndercutsAStep) {
  GridMap map(*Grid::from_rows({".9."}));
  ASSERT_TRUE(map.set_links({{{0, 0}, {1, 0}, 2}}));
  for (const Method method : {Method::bfs, Method::dfs, Method::bstar, Method::astar}) {
    EXPECT_EQ(map.find_path({0, 0}, {2, 0}, {method}).cost, 3) << name_of(method);
    EXPECT_EQ(map.find_path({2, 0}, {0, 0}, {method}).cost, 10) << name_of(method);
  }
}

template <class Number>
void expect_costs_are_kept(int distinct) {
  Random random(distinct);
  std::vector<Number> values(150 * 120);
  std::vector<double> expected;
  for (Number& value : values) {
    value = static_cast<Number>(random.below(5) == 0 ? -1 : 1 + random.below(distinct));
    expected.push_back(value < 0 ? wall : static_cast<double>(value));
  }
  for (const Topology topology : {Topology::square, Topology::hex_odd_rows}) {
    EXPECT_EQ(*GridMap(*Grid::from_costs({150, 120, topology}, values)).cell_costs(), expected);
  }
  values[150 * 119 + 7] = 0;
  EXPECT_TRUE(Grid::from_costs({150, 120}, values).error().message.ends_with("cell 7,119 is 0"));
}

TEST(Grid, ReadsArraysOfEveryTypeAndVariety) {
  expect_costs_are_kept<std::int8_t>(100);
  expect_costs_are_kept<std::int16_t>(1);
  expect_costs_are_kept<long double>(3);
  for (const int distinct : {1, 300, 1'000'000}) {
    expect_costs_are_kept<float>(distinct);
    expect_costs_are_kept<std::int64_t>(distinct);
  }
}

TEST(Grid, SharesKindsAgainAfterRowsWithoutRepeats) {
  Random random(11);
  std::vector<float> values(500 * 200);
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    values[cell] = static_cast<float>(cell < 500 * 20 ? 10 + cell : 1 + random.below(5));
  }
  EXPECT_LT(Grid::from_costs({500, 200}, values)->palette().size(), 500U * 36);
}

TEST(GridMap, AnswersAlikeBeforeAndAfterItsPartsAreLabelled) {
  Random random(10);
  const Rows rows = noise_rows(random, 150, 150, 0.36);
  const GridMap labelled(*Grid::from_rows(rows));
  ASSERT_TRUE(labelled.compile());
  for (int query = 0; query < 40; ++query) {
    const Cell start = random_open_cell(random, rows);
    const Cell goal = query % 2 == 0 ? random_cell(random, rows) : Cell{start.x, start.y / 8 * 8};
    const GridPath first = GridMap(*Grid::from_rows(rows)).find_path(start, goal);
    const GridPath later = labelled.find_path(start, goal);
    ASSERT_EQ(std::tie(first.status, first.expanded, first.cells),
              std::tie(later.status, later.expanded, later.cells));
  }
}

TEST(GridMap, GivesAUnitsCostForEachCell) {
  const GridMap map(*Grid::from_rows({"3..", "..#"}));
  EXPECT_EQ(*map.cell_costs({.terrain = {{"3", 0.5}}}), (std::vector{0.5, 1., 1., 1., 1., wall}));
  EXPECT_EQ(*map.cell_costs({.size = 2}), (std::vector{3., wall, wall, wall, wall, wall}));
  EXPECT_FALSE(map.cell_costs({.terrain = {{"lava", 2}}}));
}

TEST(GridMap, ABatchGivesTheSamePathsOnAnyThreads) {
  Random random(3);
  const Rows rows = noise_rows(random, 90, 70, 0.25);
  const GridMap map(*Grid::from_rows(rows));
  std::vector<Trip> trips(300);
  for (Trip& trip : trips) {
    trip = {random_open_cell(random, rows), random_open_cell(random, rows)};
  }
  ThreadPool pool(4);
  const std::vector<GridPath> paths = map.find_paths(trips, {}, {.executor = &pool});
  for (std::size_t index = 0; index < trips.size(); ++index) {
    const GridPath alone = map.find_path(trips[index].start, trips[index].goal);
    ASSERT_EQ(paths[index].status, alone.status);
    ASSERT_EQ(paths[index].cells, alone.cells);
  }
}

TEST(GridMap, TakesAtMostSixteenBytesACell) {
  Random random(4);
  for (const std::string_view ground : {".", ".358"}) {
    Rows rows = noise_rows(random, 512, 512, 0.2);
    paint_ground(random, rows, ground, 20);
    const GridMap map(*Grid::from_rows(rows));
    GridSearch search;
    GridPath path;
    for (int query = 0; query < 10; ++query) {
      map.find_path(random_open_cell(random, rows), random_open_cell(random, rows), {}, search,
                    path);
    }
    EXPECT_LE(map.grid().bytes() + *map.compile() + search.bytes(), 16U * 512 * 512);
  }
}

}  // namespace
}  // namespace cairnway::testing
