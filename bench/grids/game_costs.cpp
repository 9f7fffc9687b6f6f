#include <algorithm>

#include "grids/tables.hpp"

namespace cairnway::bench {
namespace {

using testing::Rows;

constexpr int side = 1024;

struct NamedRows {
  std::string name;
  Rows rows;
};

std::vector<NamedRows> generated_maps() {
  Random random(1);
  Rows terrain = testing::block_rows(random, side, side, 1500, 20);
  testing::paint_ground(random, terrain, "1358", 30);
  return {{"blocks", testing::block_rows(random, side, side, 1500, 20)},
          {"few blocks", testing::block_rows(random, side, side, 40, 60)},
          {"rooms", testing::room_rows(random, side, side, 15)},
          {"maze", testing::maze_rows(random, side, side, 7)},
          {"noise", testing::noise_rows(random, side, side, 0.25)},
          {"terrain", terrain}};
}

std::vector<Trip> connected_trips(const GridMap& map, const Rows& rows, std::size_t count,
                                  const Movement& movement = {}) {
  Random random(2);
  std::vector<Trip> trips;
  for (int draw = 0; draw < 100000 && trips.size() < count; ++draw) {
    const Trip trip = {testing::random_cell(random, rows), testing::random_cell(random, rows)};
    const PathOptions no_search = {.movement = movement, .budget = 0};
    if (map.find_path(trip.start, trip.goal, no_search).status == Status::out_of_budget) {
      trips.push_back(trip);
    }
  }
  return trips;
}

double best_query_us(const GridMap& map, std::span<const Trip> trips, const PathOptions& options) {
  double best = wall;
  for (int pass = 0; pass < passes; ++pass) {
    best = std::min(best, time_queries(map, trips, options).mean_us);
  }
  return best;
}

/// Scattered walls, with the same 64 x 64 cells in the middle, among them a sealed cell.
GridMap map_around_middle(int map_side) {
  Random random(3);
  const Rows middle = testing::block_rows(random, 64, 64, 25, 4);
  Rows rows = testing::block_rows(random, map_side, map_side, map_side * map_side / 2000, 4);
  const int corner = map_side / 2 - 32;
  for (int y = 0; y < 64; ++y) {
    rows[corner + y].replace(corner, 64, middle[y]);
  }
  for (int y = 0; y < 3; ++y) {
    rows[corner + 10 + y].replace(corner + 10, 3, y == 1 ? "#.#" : "###");
  }
  return GridMap(*Grid::from_rows(rows));
}

std::array<double, 3> local_times(int map_side) {
  const GridMap map = map_around_middle(map_side);
  const int corner = map_side / 2 - 32;
  Random random(4);
  std::vector<Trip> near(2000);
  std::vector<Trip> sealed;
  for (Trip& trip : near) {
    const Cell start = {corner + 16 + random.below(24), corner + 16 + random.below(32)};
    trip = {start, {start.x + 10, start.y - 5 + random.below(11)}};
    sealed.push_back({start, {corner + 11, corner + 11}});
  }
  const double range_s = best_seconds(passes, [&] {
    for (const Trip& trip : near) {
      map.distances({&trip.start, 1}, {.max_cost = 10}).reached();
    }
  });
  return {best_query_us(map, near, {}), best_query_us(map, sealed, {}), 1e6 * range_s / 2000};
}

/// Walks to the goal on a map that shows no walls until they are two cells away, and returns the
/// seconds spent on edits and on planning again.
double walk_and_discover(const Rows& world, const Rows& known, Trip trip, Method method) {
  GridMap map(*Grid::from_rows(known));
  (void)map.compile();
  GridSearch search;
  GridPath path;
  const auto plan = [&] { map.find_path(trip.start, trip.goal, {.method = method}, search, path); };
  double seconds = best_seconds(1, plan);
  for (std::size_t step = 1; path && trip.start != trip.goal; ++step) {
    std::vector<TileEdit> seen;
    for (int y = trip.start.y - 2; y <= trip.start.y + 2; ++y) {
      for (int x = trip.start.x - 2; x <= trip.start.x + 2; ++x) {
        const Grid& grid = map.grid();
        if (grid.contains({x, y}) && world[y][x] == '#' &&
            grid.palette().cost(grid.tile_at({x, y})) != wall) {
          seen.push_back({{x, y}, "#"});
        }
      }
    }
    if (!seen.empty()) {
      seconds += best_seconds(1, [&] {
        (void)map.edit(seen);
        plan();
      });
      step = 1;
    }
    trip.start = path ? path.cells[step] : trip.start;
  }
  return seconds;
}

}  // namespace

void time_local_queries(const Arguments& arguments) {
  if (!arguments.wants("local")) {
    return;
  }
  Table table("Local queries, microseconds", {"query", "64 x 64", "4,096 x 4,096", "ratio"});
  const std::array names = {"a goal ten cells away", "a sealed goal", "a movement range of 10"};
  const auto small = local_times(64);
  const auto large = local_times(4096);
  for (std::size_t row = 0; row < names.size(); ++row) {
    table.add(names[row], {small[row], large[row], large[row] / small[row]});
  }
}

void time_edits(const Arguments& arguments) {
  if (!arguments.wants("edits")) {
    return;
  }
  Table table("Changing one cell of 1,024 x 1,024, microseconds",
              {"map", "edit and repair", "default query", "queries an edit"});
  std::vector<NamedRows> inputs = generated_maps();
  for (GridWorkload& workload : load_grid_workloads(arguments, "edits")) {
    if (workload.rows.size() == side) {
      inputs.push_back({workload.family + "/" + workload.name, std::move(workload.rows)});
    }
  }
  for (const NamedRows& input : inputs) {
    GridMap map(*Grid::from_rows(input.rows));
    const double query_us = best_query_us(map, connected_trips(map, input.rows, 20), {});
    constexpr int cells = 1000;
    const double seconds = best_seconds(passes, [&] {
      Random random(5);
      for (int edit = 0; edit < cells; ++edit) {
        const Cell cell = testing::random_cell(random, input.rows);
        const std::string_view old_tile(&input.rows[cell.y][cell.x], 1);
        for (const std::string_view tile :
             {std::string_view(old_tile == "#" ? "." : "#"), old_tile}) {
          (void)map.edit({{cell, tile}});
          (void)map.compile();
        }
      }
    });
    const double edit_us = 1e6 * seconds / (2 * cells);
    table.add(input.name, {edit_us, query_us, edit_us / query_us});
  }
}

void time_replanning(const Arguments& arguments) {
  if (!arguments.wants("replanning")) {
    return;
  }
  Table table("A walk through terrain that discovers walls, milliseconds of planning",
              {"map", "dstar-lite", "astar", "ratio"});
  for (const int map_side : {64, 256, 512}) {
    Random random(map_side);
    Rows known(map_side, std::string(map_side, '.'));
    testing::paint_ground(random, known, "1358", 12);
    const Rows world =
        testing::block_rows(random, map_side, map_side, map_side * map_side / 150, 8);
    std::array<double, 2> ms{};
    for (const Trip& trip : connected_trips(GridMap(*Grid::from_rows(world)), world, 10)) {
      ms[0] += 1e3 * walk_and_discover(world, known, trip, Method::dstar_lite);
      ms[1] += 1e3 * walk_and_discover(world, known, trip, Method::astar);
    }
    table.add(std::to_string(map_side) + " x " + std::to_string(map_side),
              {ms[0], ms[1], ms[1] / ms[0]});
  }
}

void time_options(const Arguments& arguments) {
  Table table("The time of a query with an option, over its time without",
              {"map", "size 2", "closest", "taut"});
  for (const GridWorkload& workload : load_grid_workloads(arguments, "options")) {
    const GridMap map(*Grid::from_rows(workload.rows));
    if (map.grid().width() > side || workload.family == "random") {
      continue;
    }
    const auto ratio = [&](std::span<const Trip> trips, const PathOptions& options,
                           std::span<const Trip> plain_trips) {
      return trips.empty()
                 ? wall
                 : best_query_us(map, trips, options) / best_query_us(map, plain_trips, {});
    };
    const std::vector<Trip> trips = sample(workload.trips, 300);
    const std::vector<Trip> wide_trips = connected_trips(map, workload.rows, 300, {.size = 2});
    Random random(6);
    std::vector<Trip> to_walls;
    std::vector<Trip> to_picked;
    while (to_walls.size() < trips.size()) {
      const Trip trip = {trips[to_walls.size()].start, testing::random_cell(random, workload.rows)};
      const GridPath path = map.find_path(trip.start, trip.goal, {.closest = true});
      if (path.status == Status::partial) {
        to_walls.push_back(trip);
        to_picked.push_back({trip.start, path.cells.back()});
      }
    }
    table.add(workload.family + "/" + workload.name,
              {ratio(wide_trips, {.movement = {.size = 2}}, wide_trips),
               ratio(to_walls, {.closest = true}, to_picked),
               ratio(trips, {.smooth = Smooth::taut}, trips)},
              "taut");
  }
}

}  // namespace cairnway::bench
