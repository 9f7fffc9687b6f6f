#include "engine/grid/random_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairnway::testing {
namespace {

constexpr double tolerance = 1e-8;

std::vector<TerrainCost> random_terrain(Random& random) {
  switch (random.below(6)) {
    case 0:
      return {{"3", 0.25}, {"5", 1.1}};
    case 1:
      return {{"3", 1.0 / 3}, {"8", wall}};
    case 2:
      return {{"5", 0.001}, {"8", 4000}};
    case 3:
      // Costs that stand for "only if there is no other way".
      return {{"5", std::ldexp(1, 1 + random.below(20)) - 1},
              {"8", std::ldexp(1, 8 + random.below(20)) - random.below(2)}};
    default:
      return {};
  }
}

ReferenceGrid random_reference(Random& random, Features features) {
  ReferenceGrid grid;
  int width = 1 + random.below(features.longest_side);
  int height = 1 + random.below(features.longest_side);
  if (features.is_thin) {
    width = 1 + random.below(7);
    height = 120 + random.below(200);
    if (random.below(2) == 0) {
      std::swap(width, height);
    }
  }
  const bool has_terrain = features.terrain && random.below(3) > 0;
  grid.rows = random_rows(random, width, height, has_terrain ? ".358" : ".");
  if (has_terrain) {
    grid.movement.terrain = random_terrain(random);
  } else if (random.below(4) == 0) {
    grid.movement.terrain = {{".", 0.3}};
  }
  if (features.is_thin || (features.topologies && random.below(3) == 0)) {
    grid.topology = static_cast<Topology>(1 + random.below(8));
  }
  if (!is_hexagonal(grid.topology)) {
    grid.movement.diagonal = static_cast<Diagonal>(random.below(4));
  }
  grid.movement.metric = static_cast<Metric>(random.below(3));
  if (features.sizes && grid.topology == Topology::square && random.below(3) == 0) {
    grid.movement.size = 2 + random.below(2);
  }
  for (int count = features.links && random.below(3) == 0 ? 1 + random.below(8) : 0; count > 0;
       --count) {
    const Cell from = grid.links.empty() || random.below(3) > 0 ? random_cell(random, grid.rows)
                                                                : grid.links.back().to;
    const Cell beside = {std::min(from.x + 1, width - 1), from.y};
    const Cell to = random.below(4) == 0 ? beside : random_cell(random, grid.rows);
    grid.links.push_back({from, to, 1.5 * random.below(4), random.below(2) == 0});
  }
  return grid;
}

}  // namespace

RandomWorld::RandomWorld(std::uint64_t seed, Features features)
    : random(seed),
      reference(random_reference(random, features)),
      map(*Grid::from_rows(reference.rows, reference.topology)),
      ground_(features.terrain && random.below(2) == 0 ? "..####358" : ".#") {
  EXPECT_TRUE(map.set_links(reference.links));
}

Cell RandomWorld::usual_cell() {
  Cell cell = any_cell();
  for (int draw = 0; draw < 6 && !reference.is_open(cell); ++draw) {
    cell = any_cell();
  }
  return cell;
}

void RandomWorld::edit() {
  std::vector<TileEdit> edits;
  const bool is_line = random.below(2) == 0;
  const bool is_upright = random.below(2) == 0;
  Cell cell = any_cell();
  std::string_view tile = ground_.substr(random.below(ground_.size()), 1);
  for (int count = 1 + random.below(5); count > 0 && map.grid().contains(cell); --count) {
    edits.push_back({cell, tile});
    reference.rows[cell.y][cell.x] = tile[0];
    if (is_line) {
      ++(is_upright ? cell.y : cell.x);
    } else {
      cell = any_cell();
      tile = ground_.substr(random.below(ground_.size()), 1);
    }
  }
  ASSERT_TRUE(map.edit(edits));
}

std::vector<Cell> RandomWorld::block_some(Cell start) {
  std::vector<Cell> cells(random.below(3) == 0 ? 1 + random.below(12) : 0);
  std::generate(cells.begin(), cells.end(), [&] { return any_cell(); });
  reference.blocked = cells;
  std::erase_if(reference.blocked, [&](Cell cell) {
    const int size = reference.movement.size;
    return cell.x >= start.x && cell.x < start.x + size && cell.y >= start.y &&
           cell.y < start.y + size;
  });
  return cells;
}

void RandomWorld::expect_right(const GridPath& path, Cell start, std::span<const Cell> goals,
                               const PathOptions& options) const {
  if (!reference.is_open(start)) {
    ASSERT_EQ(path.status, Status::start_blocked) << path.message;
    return;
  }
  // The right ends are the reachable cells that are nearest to a goal: with luck, goals.
  const ReferenceGrid::Costs costs = reference.costs({&start, 1});
  const auto remoteness = [&](Cell cell) {
    double nearest = wall;
    for (const Cell goal : goals) {
      nearest = std::min(nearest, distance(reference.position(cell), reference.position(goal)));
    }
    return nearest;
  };
  double nearest = wall;
  double cheapest = wall;
  for (int y = 0; y < reference.height(); ++y) {
    for (int x = 0; x < reference.width(); ++x) {
      const double away = costs[y][x] < wall ? remoteness({x, y}) : wall;
      if (away < nearest + tolerance) {
        cheapest = away < nearest - tolerance ? costs[y][x] : std::min(cheapest, costs[y][x]);
        nearest = away;
      }
    }
  }
  if (nearest > 0 && !options.closest) {
    const bool any_is_open =
        std::ranges::any_of(goals, [&](Cell goal) { return reference.is_open(goal); });
    ASSERT_EQ(path.status, any_is_open ? Status::unreachable : Status::goal_blocked)
        << path.message;
    return;
  }
  ASSERT_EQ(path.status, nearest > 0 ? Status::partial : Status::ok) << path.message;
  ASSERT_EQ(path.cells.front(), start);
  ASSERT_NEAR(remoteness(path.cells.back()), nearest, tolerance);
  const std::optional<double> price = reference.price(path.cells);
  ASSERT_TRUE(price);
  if (path.optimal) {
    ASSERT_NEAR(*price, cheapest, tolerance * (1 + cheapest));
  }
  if (options.smooth != Smooth::none) {
    expect_right_points(path, options);
  } else {
    ASSERT_NEAR(path.cost, *price, 1e-12 * (1 + *price));
  }
}

void RandomWorld::expect_right_points(const GridPath& path, const PathOptions& options) const {
  ASSERT_EQ(path.points.front(), centre_of(path.cells.front()));
  ASSERT_EQ(path.points.back(), centre_of(path.cells.back()));
  ASSERT_TRUE(map.check_path(path.points, options.movement, options.blocked));
  if (!reference.links.empty()) {
    return;
  }
  double smoothed = 0;
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    const auto cost = reference.price_segment(path.points[index - 1], path.points[index]);
    ASSERT_TRUE(cost) << "segment " << index << " is blocked";
    smoothed += *cost;
  }
  double unsmoothed = 0;
  for (std::size_t index = 1; index < path.cells.size(); ++index) {
    unsmoothed +=
        *reference.price_segment(centre_of(path.cells[index - 1]), centre_of(path.cells[index]));
  }
  ASSERT_NEAR(path.cost, smoothed, 1e-9 * (1 + smoothed));
  ASSERT_LE(smoothed, unsmoothed * (1 + 1e-9));
}

}  // namespace cairnway::testing
