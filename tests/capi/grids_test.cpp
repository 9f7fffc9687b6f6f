#include "cairnway/core/random.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

Cells as_c(const std::vector<Cell>& cells) {
  Cells copies;
  copies.reserve(cells.size());
  for (const Cell cell : cells) {
    copies.push_back({cell.x, cell.y});
  }
  return copies;
}

PathOptions random_path_options(Random& random) {
  return {.method = random.below(2) == 0 ? Method::automatic : Method::astar,
          .movement = {.diagonal = static_cast<Diagonal>(random.below(4)),
                       .metric = static_cast<Metric>(random.below(3)),
                       .terrain = {{"3", 1.0 + random.below(5)}},
                       .size = 1 + random.below(2)},
          .smooth = static_cast<Smooth>(random.below(3)),
          .closest = random.below(2) == 0,
          .blocked = {{random.below(20), random.below(20)}},
          .budget = random.below(4) == 0 ? 10 : unlimited,
          .turns_only = random.below(2) == 0,
          .trace = true};
}

TEST(CGrids, EveryOptionReachesTheEngine) {
  Random random(1);
  std::vector<std::int8_t> costs(400);
  for (std::int8_t& cost : costs) {
    cost = static_cast<std::int8_t>(random.below(12) == 0 ? -1 : 1 + 2 * random.below(2));
  }
  const GridMap engine(*Grid::from_costs({20, 20}, costs));
  CMap map;
  CSearch search;
  ASSERT_TRUE(is_ok(cairnway_grid_from_costs(20, 20, 0, costs.data(), CAIRNWAY_INT8, map.out())));
  ASSERT_TRUE(is_ok(cairnway_search_create(search.out())));
  Grown<cairnway_cells> cells;
  Grown<cairnway_cells> trace;
  Grown<cairnway_points> points;
  int found = 0;
  for (int round = 0; round < 200; ++round) {
    const PathOptions how = random_path_options(random);
    const cairnway_terrain terrain{how.movement.terrain[0].cost, "3"};
    const Cells blocked = as_c(how.blocked);
    cairnway_grid_options options = cairnway_default_grid_options();
    options.movement = {0,
                        &terrain,
                        1,
                        static_cast<int>(how.movement.diagonal),
                        static_cast<int>(how.movement.metric),
                        how.movement.size};
    options.budget = how.budget;
    options.blocked = blocked.data();
    options.blocked_count = 1;
    options.search = round % 2 == 0 ? nullptr : static_cast<cairnway_search*>(search);
    options.trace = &trace;
    options.method = static_cast<int>(how.method);
    options.smooth = static_cast<int>(how.smooth);
    options.closest = how.closest ? 1 : 0;
    options.turns_only = how.turns_only ? 1 : 0;
    const std::vector<Cell> ends = {{random.below(20), 2}, {random.below(20), 17}, {18, 9}};
    const GridPath wanted = engine.find_path_to_nearest(ends[0], {&ends[1], 2}, how);
    cairnway_path path;
    ASSERT_EQ(cairnway_grid_find_path_to_nearest(map, as_c(ends)[0], &as_c(ends)[1], 2, &options,
                                                 &path, &cells, &points),
              static_cast<int>(wanted.status));
    EXPECT_EQ(cells.list(), as_c(wanted.cells));
    EXPECT_EQ(trace.list(), as_c(wanted.expanded_cells));
    EXPECT_EQ(points.count, wanted.points.size());
    EXPECT_EQ(path.expanded, wanted.expanded);
    EXPECT_EQ(path.cost.value, wanted.cells.empty() ? wall : wanted.cost);
    found += wanted ? 1 : 0;
  }
  EXPECT_GT(found, 50);
}

TEST(CGrids, TilesHaveNamesAndCanBeEditedLinkedAndReadBack) {
  const char* const grass[] = {"grass"};
  const char* const water[] = {"water", "wet"};
  const cairnway_tile palette[] = {{1, grass, 1}, {INFINITY, water, 2}};
  const std::uint32_t tiles[] = {0, 1, 0};
  CMap map;
  ASSERT_TRUE(is_ok(cairnway_grid_from_tiles(3, 1, 0, tiles, palette, 2, map.out())));
  cairnway_path path;
  const auto cross = [&](const cairnway_grid_options* options) {
    cairnway_grid_find_path(map, {0, 0}, {2, 0}, options, &path, {}, {});
    return path.cost.value;
  };
  EXPECT_EQ(cross(nullptr), INFINITY);
  const cairnway_terrain boat{4, "wet"};
  cairnway_grid_options options = cairnway_default_grid_options();
  options.movement.terrain = &boat;
  options.movement.terrain_count = 1;
  EXPECT_EQ(cross(&options), 5);
  const cairnway_link bridge{7, {0, 0}, {2, 0}, 0};
  ASSERT_TRUE(is_ok(cairnway_grid_set_links(map, &bridge, 1)));
  EXPECT_EQ(cross(nullptr), 7);

  const cairnway_tile_edit edits[] = {{0, {1, 0}, "grass"}, {0, {2, 0}, "lava"}};
  EXPECT_TRUE(is_refused(cairnway_grid_edit(map, edits, 2), "'lava'"));
  ASSERT_TRUE(is_ok(cairnway_grid_edit(map, edits, 1)));
  EXPECT_EQ(c_info(map).revision, 2U);
  Grown<cairnway_ids> kinds;
  Grown<cairnway_links> links;
  Grown<cairnway_text> name;
  ASSERT_TRUE(is_ok(cairnway_grid_read(map, &kinds, &links)));
  EXPECT_EQ(kinds.list(), (Ids{0, 0, 0}));
  EXPECT_EQ(links.list().at(0).cost, 7);
  ASSERT_TRUE(is_ok(cairnway_grid_tile(map, 1, nullptr, &name)));
  EXPECT_STREQ(name.items, "water");
}

TEST(CGrids, ArraysAreNeverCastWithLoss) {
  const std::uint16_t values[] = {0, 257};
  CMap map;
  EXPECT_TRUE(
      is_refused(cairnway_grid_from_occupancy(2, 1, 0, values, CAIRNWAY_UINT16, map.out()), "257"));
  EXPECT_TRUE(
      is_refused(cairnway_grid_from_costs(2, 1, 0, values, 9, map.out()), "type of number"));
  EXPECT_EQ(cairnway_grid_from_costs(-2, INT32_MAX, 0, values, 0, map.out()), CAIRNWAY_ERROR);
}

TEST(CGrids, ASlicedSearchOutlivesItsMapsHandle) {
  CMap map = c_grid({".........", ".33333.3.", ".....#..."});
  CSearch search;
  ASSERT_TRUE(is_ok(cairnway_search_create(search.out())));
  EXPECT_TRUE(is_refused(cairnway_grid_run(search, 1, {}, {}, {}), "no search has been started"));
  const cairnway_cell goal{8, 2};
  cairnway_path whole;
  ASSERT_TRUE(is_ok(cairnway_grid_find_path(map, {0, 2}, goal, {}, &whole, {}, {})));
  ASSERT_TRUE(is_ok(cairnway_grid_start(map, {0, 2}, &goal, 1, {}, search)));
  map.out();
  cairnway_path path;
  int slices = 1;
  while (cairnway_grid_run(search, 1, &path, {}, {}) == CAIRNWAY_OUT_OF_BUDGET) {
    ++slices;
  }
  EXPECT_GT(slices, 2);
  EXPECT_EQ(path.cost.value, whole.cost.value);
}

TEST(CGrids, LinesChecksAndMatrices) {
  const CMap map = c_grid({".2#.", "##.."});
  cairnway_passage passage;
  EXPECT_EQ(cairnway_grid_line(map, {0, 0}, {3, 0}, {}, &passage), CAIRNWAY_UNREACHABLE);
  EXPECT_EQ(passage.hit, (cairnway_cell{2, 0}));
  const Cells cells = {{0, 0}, {1, 0}, {2, 0}};
  EXPECT_EQ(cairnway_grid_check_path(map, cells.data(), 3, {}, &passage), CAIRNWAY_UNREACHABLE);
  EXPECT_EQ(passage.clear_points, 2U);
  const cairnway_point points[] = {{0, 0}, {1, 0}};
  EXPECT_TRUE(is_ok(cairnway_grid_check_points(map, points, 2, {}, &passage)));
  EXPECT_EQ(passage.cost, 1.5);
  cairnway_grid_options options = cairnway_default_grid_options();
  options.closest = 1;
  EXPECT_TRUE(is_refused(cairnway_grid_line(map, {}, {}, &options, &passage), "'closest'"));

  const cairnway_cell building{3, 1};
  std::int32_t seals = 0;
  std::size_t parts = 0;
  EXPECT_TRUE(is_ok(cairnway_grid_would_seal(map, &building, 1, {2, 1}, {3, 0}, {}, &seals)));
  EXPECT_EQ(seals, 1);
  EXPECT_TRUE(is_ok(cairnway_map_part_count(map, &parts)));
  EXPECT_EQ(parts, 2U);
  Grown<cairnway_doubles> costs;
  EXPECT_TRUE(is_ok(cairnway_grid_matrix(map, cells.data(), 2, cells.data(), 3, {}, {}, &costs)));
  EXPECT_EQ(costs.list(), (Doubles{0, 2, INFINITY, 1, 0, INFINITY}));
}

TEST(CGrids, FieldsTellCostsDirectionsAndSources) {
  const CMap map = c_grid({"..3.#."});
  const Cells goals = {{0, 0}, {3, 0}};
  CField field;
  ASSERT_TRUE(is_ok(cairnway_grid_flow_field(map, goals.data(), 2, {}, field.out())));
  Grown<cairnway_doubles> costs;
  Grown<cairnway_cells> next;
  Grown<cairnway_ids> nearest;
  ASSERT_TRUE(is_ok(cairnway_field_read(field, &costs, &next, &nearest)));
  EXPECT_EQ(costs.list(), (Doubles{0, 1, 1, 0, INFINITY, INFINITY}));
  EXPECT_EQ(next.list(), (Cells{{0, 0}, {0, 0}, {3, 0}, {3, 0}, {4, 0}, {5, 0}}));
  EXPECT_EQ(nearest.list(), (Ids{0, 0, 1, 1, CAIRNWAY_NO_ID, CAIRNWAY_NO_ID}));
  cairnway_cell step;
  EXPECT_TRUE(is_ok(cairnway_field_at(field, {2, 0}, {}, &step, {})));
  EXPECT_EQ(step, goals[1]);
  EXPECT_EQ(cairnway_field_at(field, {-7, 0}, {}, &step, {}), CAIRNWAY_UNREACHABLE);

  cairnway_grid_options options = cairnway_default_grid_options();
  options.max_cost = 4;
  ASSERT_TRUE(is_ok(cairnway_grid_distances(map, goals.data(), 1, &options, field.out())));
  ASSERT_TRUE(is_ok(cairnway_field_reached(field, &next, &costs)));
  EXPECT_EQ(costs.list(), (Doubles{0, 1, 4}));
}

TEST(CGrids, AnIndexIsUsedUntilItIsDropped) {
  const CMap map = c_grid({".#..", ".#..", "...."});
  cairnway_index index;
  std::int32_t has_index = 0;
  ASSERT_TRUE(is_ok(cairnway_map_prepare(map, {}, &index)));
  EXPECT_EQ(index.kind, CAIRNWAY_INDEX_BLOCK_LABELS);
  EXPECT_TRUE(is_ok(cairnway_grid_has_index(map, {}, &has_index)) && has_index == 1);
  EXPECT_TRUE(is_ok(cairnway_grid_drop_indexes(map)));
  EXPECT_TRUE(is_ok(cairnway_grid_has_index(map, {}, &has_index)) && has_index == 0);
}

TEST(CGrids, AWalkLosesNoPieceToASmallBuffer) {
  const std::string row(100, '.');
  const CMap map = c_grid({row.c_str()});
  CWalk walk;
  ASSERT_TRUE(is_ok(cairnway_walk_create(map, {0, 0}, {99, 0}, {}, walk.out())));
  cairnway_cell end{0, 0};
  for (std::int32_t has_arrived = 0; has_arrived == 0;) {
    cairnway_cell one;
    cairnway_cells small{&one, 1};
    Grown<cairnway_cells> cells;
    ASSERT_EQ(cairnway_walk_next_piece(walk, {}, &small), CAIRNWAY_BUFFER_TOO_SMALL);
    ASSERT_TRUE(is_ok(cairnway_walk_next_piece(walk, {}, &cells)));
    ASSERT_EQ(cells.items[0], end);
    ASSERT_TRUE(is_ok(cairnway_walk_state(walk, &end, &has_arrived, {})));
  }
  EXPECT_EQ(end, (cairnway_cell{99, 0}));
}

}  // namespace
}  // namespace cairnway::testing
