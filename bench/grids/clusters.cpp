#include <array>

#include "grids/tables.hpp"

namespace cairnway::bench {
namespace {

constexpr int world_side = 4096;
constexpr std::size_t trip_count = 16;
constexpr int edit_count = 200;

/// Terrain of multipliers 1 to 8 in patches of at most `patch` cells, among walls of at most
/// `block`.
struct Landscape {
  std::string_view name;
  std::string_view ground;
  int patch;
  int block;
};

constexpr std::array<Landscape, 4> landscapes = {{{"large patches", "1358", 200, 60},
                                                  {"mostly cheap ground", "1111358", 100, 60},
                                                  {"small patches and walls", "1358", 12, 4},
                                                  {"a cost for each cell", "1358", 1, 60}}};

testing::Rows make_rows(const Landscape& landscape, Random& random) {
  const int blocks = world_side * world_side / (2 * landscape.block * landscape.block);
  testing::Rows rows = testing::block_rows(random, world_side, world_side, blocks, landscape.block);
  testing::paint_ground(random, rows, landscape.ground, landscape.patch);
  return rows;
}

/// The mean time to change one cell and bring the clusters up to date.
double edit_seconds(GridMap& map, const testing::Rows& rows, Random& random) {
  const double seconds = best_seconds(1, [&] {
    for (int edit = 0; edit < edit_count; ++edit) {
      (void)map.edit({{testing::random_open_cell(random, rows), edit % 2 == 0 ? "#" : "8"}});
      (void)map.prepare({.method = Method::hpa});
    }
  });
  return seconds / edit_count;
}

void add_row(Table& table, std::string_view name, const testing::Rows& rows, Random& random) {
  GridMap map(*Grid::from_rows(rows));
  std::size_t bytes = 0;
  const double build_s =
      best_seconds(1, [&] { bytes = map.prepare({.method = Method::hpa})->bytes; });
  GridSearch search;
  GridPath path;
  double excess = 0;
  std::array<double, 2> seconds{};
  // The first trip only warms the workspace.
  for (std::size_t done = 0; done <= trip_count;) {
    const Cell start = testing::random_open_cell(random, rows);
    const Cell goal = testing::random_open_cell(random, rows);
    const auto time = [&](Method method) {
      return best_seconds(1, [&] { map.find_path(start, goal, {.method = method}, search, path); });
    };
    const double astar_s = time(Method::astar);
    const double optimum = path.cost;
    const double hpa_s = time(Method::hpa);
    if (path && done++ > 0) {
      seconds = {seconds[0] + hpa_s, seconds[1] + astar_s};
      excess += path.cost / optimum - 1;
    }
  }
  const double edit_s = edit_seconds(map, rows, random);
  table.add(name,
            {build_s, static_cast<double>(bytes) / 1e6, 1e3 * edit_s, build_s / edit_s,
             100 * excess / trip_count, 1e3 * seconds[0] / trip_count,
             1e3 * seconds[1] / trip_count, seconds[1] / seconds[0]},
            "generated");
}

}  // namespace

void time_clusters(const Arguments& arguments) {
  Table table("hpa on 4,096 x 4,096 with terrain, listing every cell of each path",
              {"map", "build, s", "MB", "edit, ms", "edits to a build", "excess, %", "hpa, ms",
               "astar, ms", "ratio"});
  for (const Landscape& landscape : landscapes) {
    if (arguments.wants("hpa/" + std::string(landscape.name))) {
      Random random(landscape.patch);
      add_row(table, landscape.name, make_rows(landscape, random), random);
    }
  }
}

}  // namespace cairnway::bench
