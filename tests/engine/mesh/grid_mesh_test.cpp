#include <gtest/gtest.h>

#include <cmath>

#include "cairnway/engine/grid_map.hpp"
#include "support/random_grid.hpp"
#include "support/seed_count.hpp"
#include "yards.hpp"

namespace cairnway::testing {
namespace {

/// The walls of square rows as blocks, half a cell from where the grid has them.
Yard yard_of(const Rows& rows) {
  Yard yard{.side = static_cast<double>(rows.size())};
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows); ++x) {
      if (rows[y][x] == '#') {
        yard.blocks.push_back(rectangle(x, y, x + 1, y + 1));
      }
    }
  }
  return yard;
}

TEST(GridAnyAngle, MatchesAVisibilityGraphAsTheGridIsEdited) {
  for (int seed = 0; seed < seed_count(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Rows rows = random_rows(random, 14, 14);
    GridMap map(*Grid::from_rows(rows));
    for (int edit = 0; edit < 2; ++edit) {
      const Cell changed = random_cell(random, rows);
      char& tile = rows[changed.y][changed.x];
      tile = tile == '#' ? '.' : '#';
      ASSERT_TRUE(map.edit({{changed, std::string_view(&tile, 1)}}));
      const ReferencePlane reference(yard_of(rows));
      for (int trip = 0; trip < 8; ++trip) {
        const Cell start = random_open_cell(random, rows);
        const Cell goal = random_open_cell(random, rows);
        const GridPath path = map.find_path(start, goal, {Method::any_angle});
        const Point half{0.5, 0.5};
        const auto shortest = reference.shortest(centre_of(start) + half, centre_of(goal) + half);
        ASSERT_EQ(static_cast<bool>(path), shortest.has_value());
        EXPECT_NEAR(path.cost, shortest.value_or(0), 1e-5);
      }
    }
  }
}

TEST(GridAnyAngle, PassesBetweenWallsThatTouchOnlyIfTheUnitMay) {
  const GridMap map(*Grid::from_rows({"..#.", "..#.", "##..", "...."}));
  PathOptions options{Method::any_angle};
  EXPECT_EQ(map.find_path({0, 1}, {3, 3}, options).status, Status::unreachable);
  options.movement.diagonal = Diagonal::always;
  const GridPath path = map.find_path({0, 1}, {3, 3}, options);
  EXPECT_EQ(path.points, (std::vector<Point>{{0, 1}, {1.5, 1.5}, {3, 3}}));
  EXPECT_DOUBLE_EQ(map.find_path({0, 0}, {3, 3}, options).cost, 3 * std::sqrt(2));
}

TEST(GridMesh, KeepsTerrainAndLinks) {
  GridMap grid(*Grid::from_rows({".5.#.", ".5.#."}));
  ASSERT_TRUE(grid.set_links({{{2, 0}, {4, 0}, 3}}));
  const MeshMap map(*mesh_from_grid(grid));
  EXPECT_NEAR(map.find_path({0, 0}, {4, 1}).cost, 6 + 3 + 1, 1e-12);
  EXPECT_NEAR(map.find_path({0, 0}, {2, 0}, {.agent = {.terrain = {{"5", 2}}}}).cost, 3, 1e-12);
}

}  // namespace
}  // namespace cairnway::testing
