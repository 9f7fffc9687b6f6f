#include <gtest/gtest.h>

#include "cairnway/core/random.hpp"
#include "cairnway/grid/layout.hpp"
#include "support/crowd_run.hpp"

namespace cairnway::testing {
namespace {

/// How far the nearest side of a wall cell, or of a cell off the map, is from a point.
double distance_to_walls(const std::vector<std::string>& rows, const GridLayout& layout,
                         Point point) {
  const Cell middle = layout.cell_at(point);
  double least = endless;
  for (int around = 0; around < 25; ++around) {
    const Cell cell = {middle.x + around % 5 - 2, middle.y + around / 5 - 2};
    if (cell.x >= 0 && cell.y >= 0 && cell.y < std::ssize(rows) && cell.x < std::ssize(rows[0]) &&
        rows[cell.y][cell.x] != '#') {
      continue;
    }
    const Point centre = layout.centre(centre_of(cell));
    Point before = layout.outline().back();
    for (const Point corner : layout.outline()) {
      least = std::min(least, squared_distance_to_segment(point, centre + before, centre + corner));
      before = corner;
    }
    least = cell == middle ? 0 : least;
  }
  return std::sqrt(least);
}

std::vector<std::string> random_rows(Random& random) {
  std::vector<std::string> rows(12, std::string(12, '.'));
  for (int count = 0; count < 30; ++count) {
    rows[random.below(12U)][2 + random.below(8U)] = count % 3 == 0 ? '3' : '#';
  }
  return rows;
}

TEST(CrowdMaps, AgentsCrossHexagonalAndStaggeredGrids) {
  for (std::uint8_t number = 1; number <= 8; ++number) {
    const auto topology = static_cast<Topology>(number);
    SCOPED_TRACE(name_of(topology));
    Random random(number);
    const std::vector<std::string> rows = random_rows(random);
    const GridMap map(must(Grid::from_rows(rows, topology)));
    const GridLayout layout(topology);
    Crowd crowd = must(Crowd::create(map, {.flow_field_from = 1U + number % 2}));
    for (const double y : {1, 4, 7, 10}) {
      must(crowd.add({0, y}, {11, 11 - y}, {.speed = 1.5}));
    }
    double clearance = endless;
    for (int step = 0; step < 400 && !crowd.is_at_rest(); ++step) {
      must(crowd.step(0.1));
      const Position at = must(crowd.agent(step % 4)).position;
      clearance = std::min(clearance, distance_to_walls(rows, layout, layout.centre({at.x, at.y})));
    }
    EXPECT_GE(clearance, 0.25 - 1e-6);
    for (const Agent& agent : crowd.agents()) {
      const Point goal = {11, 10.0 - 3 * agent.id};
      EXPECT_LT(distance({agent.position.x, agent.position.y}, goal), 0.4) << agent.id;
    }
    EXPECT_FALSE(crowd.add({0, 0}, {.radius = 0.4}));
  }
}

TEST(CrowdMaps, ALayoutConvertsBothWays) {
  Random random(1);
  for (std::uint8_t number = 0; number <= 8; ++number) {
    const GridLayout layout(static_cast<Topology>(number));
    const Point between = {9 * random.fraction() - 2, 9 * random.fraction() - 2};
    EXPECT_LT(distance(layout.to_cells(layout.centre(between)), between), 1e-12);
    for (const Point corner : layout.outline()) {
      EXPECT_EQ(layout.cell_at(layout.centre({3, -1}) + corner * 0.99), (Cell{3, -1}));
    }
  }
}

/// Twenty agents that go from one sealed room to one point in another.
void expect_passage_by_link(Crowd& crowd) {
  for (int agent = 0; agent < 20; ++agent) {
    const int row = agent / 4;
    must(crowd.add({agent % 4 * 1.0, row * 1.0}, {16, 4}, {}));
  }
  for (int step = 0; step < 600 && !crowd.is_at_rest(); ++step) {
    must(crowd.step(0.1));
  }
  EXPECT_EQ(crowd.summary().arrived, 20);
  for (const Agent& agent : crowd.agents()) {
    EXPECT_LT(distance({agent.position.x, agent.position.y}, {16, 4}), 3.5);
  }
}

TEST(CrowdMaps, LinksCarryAGroup) {
  GridMap grid(must(Grid::from_rows(std::vector<std::string>(9, "........#............"))));
  MeshMap mesh(must(mesh_from_grid(grid)));
  must(grid.set_links({{{6, 7}, {10, 1}, 1}}));
  Crowd on_grid = must(Crowd::create(grid));
  expect_passage_by_link(on_grid);
  EXPECT_EQ(on_grid.summary().flow_fields, 1);
  EXPECT_EQ(on_grid.summary().paths, 0);

  must(mesh.set_links({{{6, 7}, {10, 1}}}));
  Crowd on_mesh = must(Crowd::create(mesh));
  expect_passage_by_link(on_mesh);
}

}  // namespace
}  // namespace cairnway::testing
