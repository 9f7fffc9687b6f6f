#include <algorithm>

#include "engine/grid/random_world.hpp"

namespace cairnway::testing {
namespace {

void expect_right_cell(const RandomWorld& world, const CostField& field, Cell cell, double want,
                       std::span<const Cell> sources, bool towards) {
  if (want == wall) {
    ASSERT_EQ(field.cost(cell), wall);
    ASSERT_FALSE(field.next(cell) || field.nearest(cell));
    return;
  }
  ASSERT_NEAR(field.cost(cell), want, 1e-8 * (1 + want));
  const std::optional<Cell> next = field.next(cell);
  if (!next) {
    ASSERT_EQ(sources[*field.nearest(cell)], cell);
    return;
  }
  const auto step =
      world.reference.price(towards ? std::array{cell, *next} : std::array{*next, cell});
  ASSERT_TRUE(step);
  ASSERT_NEAR(field.cost(*next) + *step, want, 1e-8 * (1 + want));
  ASSERT_EQ(field.nearest(*next), field.nearest(cell));
}

void expect_same_in_bulk(const CostField& field, GridShape shape, int first_row) {
  const std::size_t count = static_cast<std::size_t>(shape.height - first_row) * shape.width;
  std::vector<double> costs(count, wall);
  std::vector<Cell> directions(count);
  field.copy_costs(costs, first_row);
  field.copy_directions(directions, first_row);
  for (int index = 0; index < std::ssize(costs); ++index) {
    const Cell cell = {index % shape.width, first_row + index / shape.width};
    const Cell stepped = {cell.x + directions[index].x, cell.y + directions[index].y};
    ASSERT_EQ(costs[index], field.cost(cell));
    ASSERT_EQ(stepped, field.next(cell).value_or(cell));
  }
}

TEST(CostField, AgreesWithTheReference) {
  for (int seed = 0; seed < seed_count(250); ++seed) {
    RandomWorld world(seed, {true, true, true, true, seed % 25 == 0 ? 90 : 24});
    world.edit();
    std::vector<Cell> sources(1 + world.random.below(3));
    std::generate(sources.begin(), sources.end(), [&] { return world.usual_cell(); });
    const bool towards = seed % 2 == 0;
    FieldOptions options = {.movement = world.reference.movement};
    options.max_cost = world.random.below(3) == 0 ? 30 * world.random.fraction() : wall;
    if (sources.size() == 1) {
      options.blocked = world.block_some(towards ? Cell{-9, -9} : sources[0]);
    }
    const CostField field =
        towards ? world.map.flow_field(sources, options) : world.map.distances(sources, options);
    const ReferenceGrid::Costs costs = world.reference.costs(sources, towards);
    std::size_t reached = 0;
    for (int y = 0; y < world.reference.height(); ++y) {
      for (int x = 0; x < world.reference.width(); ++x) {
        const double want = costs[y][x] <= options.max_cost ? costs[y][x] : wall;
        reached += want < wall ? 1 : 0;
        ASSERT_NO_FATAL_FAILURE(expect_right_cell(world, field, {x, y}, want, sources, towards))
            << "seed " << seed << " at " << x << "," << y;
      }
    }
    ASSERT_EQ(field.reached().size(), reached) << seed;
    ASSERT_NO_FATAL_FAILURE(expect_same_in_bulk(field, world.map.grid().shape(), seed % 2)) << seed;
    ASSERT_EQ(field.status == Status::ok, reached > 0) << seed;
  }
}

TEST(CostField, ARangeIncludesItsLimit) {
  const GridMap map(*Grid::from_rows({"3333333"}));
  const Cell start = {0, 0};
  const CostField field =
      map.distances({&start, 1}, {.movement = {.terrain = {{"3", 0.1}}}, .max_cost = 0.3});
  EXPECT_EQ(field.reached().size(), 4U);
  EXPECT_EQ(field.cost({3, 0}), 0.3);
}

TEST(Line, AgreesWithTheReference) {
  for (int seed = 0; seed < seed_count(150); ++seed) {
    RandomWorld world(seed, {.terrain = true, .sizes = true, .longest_side = 12});
    for (int round = 0; round < 20; ++round) {
      const Cell from = world.usual_cell();
      const Cell to = world.usual_cell();
      const Passage line = world.map.line(centre_of(from), centre_of(to), world.reference.movement);
      const auto cost = world.reference.price_segment(centre_of(from), centre_of(to));
      ASSERT_EQ(line.status, cost ? Status::ok : Status::unreachable) << seed;
      if (cost) {
        ASSERT_NEAR(line.cost, *cost, 1e-9 * (1 + *cost)) << seed;
      } else {
        ASSERT_FALSE(world.reference.is_open(*line.hit)) << seed;
      }
    }
  }
}

TEST(Line, ASmoothedPathIsStraightExactlyWhenTheLineIsClear) {
  for (int seed = 0; seed < seed_count(20); ++seed) {
    Random random(seed);
    const Rows rows = noise_rows(random, 200, 150, 0.006);
    const GridMap map(*Grid::from_rows(rows));
    for (int round = 0; round < 200; ++round) {
      const Cell from = random_open_cell(random, rows);
      const Cell to = random_open_cell(random, rows);
      const GridPath path = map.find_path(from, to, {.smooth = Smooth::taut});
      ASSERT_EQ(path.points.size() <= 2, bool(map.line(centre_of(from), centre_of(to)))) << seed;
      ASSERT_TRUE(map.check_path(path.points)) << seed;
    }
  }
}

TEST(Line, MayRunAlongAWallButNotBetweenTwoThatTouch) {
  const GridMap map(*Grid::from_rows({"##..", "3.#.", "...."}));
  EXPECT_DOUBLE_EQ(map.line({-0.5, 0.5}, {1.5, 0.5}).cost, 4);
  EXPECT_FALSE(map.line({-0.5, 0.5}, {3, 0.5}));
  EXPECT_TRUE(map.line({-0.5, 0.5}, {3, 0.5}, {.diagonal = Diagonal::always}));
  EXPECT_EQ(map.line({0, 0}, {4, 0}).status, Status::out_of_bounds);
}

}  // namespace
}  // namespace cairnway::testing
