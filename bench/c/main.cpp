// What a call costs through the shared C library, over the same call in C++.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cairnway/cairnway.h"
#include "cairnway/core/bytes.hpp"
#include "cairnway/core/random.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_bytes.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "support/bench.hpp"

namespace cairnway::bench {
namespace {

constexpr int side = 256;
constexpr std::size_t trip_count = 256;
constexpr int passes = 15;

void require(bool holds) {
  if (!holds) {
    std::fprintf(stderr, "The answers differ, or a call failed: %s\n", cairnway_last_error());
    std::exit(1);
  }
}

/// Each side answers every trip with its cost. They take turns, and the quickest pass counts.
void compare(const std::string& what, FunctionRef<double(std::size_t)> in_cpp,
             FunctionRef<double(std::size_t)> in_c) {
  const auto time = [](FunctionRef<double(std::size_t)> answer) {
    const auto answer_all = [&] {
      for (std::size_t trip = 0; trip < trip_count; ++trip) {
        answer(trip);
      }
    };
    return best_seconds(2, answer_all) * 1e6 / trip_count;
  };
  for (std::size_t trip = 0; trip < trip_count; ++trip) {
    require(in_cpp(trip) == in_c(trip));
  }
  double cpp = wall;
  double c = wall;
  for (int pass = 0; pass < passes; ++pass) {
    cpp = std::min(cpp, time(in_cpp));
    c = std::min(c, time(in_c));
  }
  std::printf("| %s | %.3f | %.3f | %+.3f |\n", what.c_str(), cpp, c, c - cpp);
}

/// The same map behind a C handle, with its index.
cairnway_map* handle_of(std::string_view tag, FunctionRef<void(ByteWriter&)> save) {
  ByteWriter writer;
  writer.write_section(tag, [&] { save(writer); });
  cairnway_map* map = nullptr;
  require(cairnway_map_restore(writer.bytes().data(), writer.bytes().size(), &map) == CAIRNWAY_OK);
  return map;
}

/// Pillars on every eighth row and column, so that trips between odd cells are never blocked.
GridMap pillared_grid(Random& random) {
  std::vector<std::uint8_t> walls(std::size_t{side} * side);
  for (std::size_t cell = 0; cell < walls.size(); ++cell) {
    walls[cell] = cell % 8 == 0 && cell / side % 8 == 0 && random.below(2) == 0 ? 1 : 0;
  }
  return GridMap(*Grid::from_occupancy({side, side}, walls));
}

std::vector<Trip> trips_within(Random& random, int reach) {
  std::vector<Trip> trips(trip_count);
  for (auto& [start, goal] : trips) {
    start = {random.below(side - reach) | 1, random.below(side - reach) | 1};
    goal = {(start.x + random.below(reach)) | 1, (start.y + reach - 1) | 1};
  }
  return trips;
}

void compare_grids(const GridMap& map, const std::vector<Trip>& trips, const std::string& what,
                   cairnway_search* c_search) {
  cairnway_map* const handle =
      handle_of("GRID", [&](ByteWriter& writer) { require(bool(save_grid(map, writer))); });
  cairnway_grid_options options = cairnway_default_grid_options();
  cairnway_cells cells{};
  const auto in_c = [&](std::size_t trip) {
    const auto [start, goal] = trips[trip];
    cairnway_path path;
    cairnway_grid_find_path(handle, {start.x, start.y}, {goal.x, goal.y}, &options, &path, &cells,
                            nullptr);
    return path.cost.value;
  };
  const auto in_one_call = [&](std::size_t trip) {
    return map.find_path(trips[trip].start, trips[trip].goal).cost;
  };
  compare(what, in_one_call, in_c);

  GridSearch search;
  GridPath path;
  const PathOptions defaults;
  const auto with_search = [&](std::size_t trip) {
    map.find_path(trips[trip].start, trips[trip].goal, defaults, search, path);
    return path.cost;
  };
  options.search = c_search;
  compare(what + ", own search", with_search, in_c);
  cairnway_release(&cells);
  cairnway_map_free(handle);
}

void compare_meshes(const GridMap& grid, const std::vector<Trip>& trips) {
  const MeshMap map(*mesh_from_grid(grid));
  cairnway_map* const handle = handle_of("MESH", [&](ByteWriter& writer) { map.save(writer); });
  cairnway_positions points{};
  const auto in_cpp = [&](std::size_t trip) {
    const Point start = centre_of(trips[trip].start);
    const Point goal = centre_of(trips[trip].goal);
    return map.find_path({start.x, start.y}, {goal.x, goal.y}).cost;
  };
  const auto in_c = [&](std::size_t trip) {
    const Point start = centre_of(trips[trip].start);
    const Point goal = centre_of(trips[trip].goal);
    cairnway_path path;
    cairnway_mesh_find_path(handle, {start.x, start.y, 0}, {goal.x, goal.y, 0}, nullptr, &path,
                            &points, nullptr);
    return path.cost.value;
  };
  compare("mesh, short path", in_cpp, in_c);
  cairnway_release(&points);
  cairnway_map_free(handle);
}

/// On a ring, a path has as many nodes as its ends are apart.
void compare_graphs(NodeId length, bool is_prepared) {
  constexpr NodeId node_count = 4096;
  EdgeList edges;
  for (NodeId node = 0; node < node_count; ++node) {
    edges.add(node, (node + 1) % node_count, 1 + node % 7);
  }
  const GraphMap map(*Graph::build(std::move(edges)));
  require(!is_prepared || map.prepare());
  cairnway_map* const handle = handle_of("GRPH", [&](ByteWriter& writer) { map.save(writer); });
  cairnway_ids nodes{};
  cairnway_steps steps{};
  const auto in_cpp = [&](std::size_t trip) {
    return map.find_path(trip, trip + length - 1).cost.value();
  };
  const auto in_c = [&](std::size_t trip) {
    cairnway_path path;
    cairnway_graph_find_path(handle, trip, trip + length - 1, nullptr, &path, &nodes, &steps);
    return path.cost.value;
  };
  const std::string kind = is_prepared ? "prepared graph" : "graph";
  compare(kind + ", path of " + std::to_string(length) + " nodes with its steps", in_cpp, in_c);
  cairnway_release(&nodes);
  cairnway_release(&steps);
  cairnway_map_free(handle);
}

}  // namespace
}  // namespace cairnway::bench

int main(int count, char** words) {
  using namespace cairnway;
  using namespace cairnway::bench;
  parse_arguments(count, words);
  Random random(1);
  GridMap grid = pillared_grid(random);
  const std::vector<Trip> near = trips_within(random, 4);
  const std::vector<Trip> far = trips_within(random, 200);
  cairnway_search* search = nullptr;
  require(cairnway_search_create(&search) == CAIRNWAY_OK);

  std::printf("| call | C++, us | C, us | difference |\n| --- | ---: | ---: | ---: |\n");
  compare_grids(grid, near, "grid, short path", search);
  require(bool(grid.prepare()));
  compare_grids(grid, far, "prepared grid, path of 200 cells", search);
  compare_meshes(grid, near);
  compare_graphs(4, false);
  compare_graphs(200, false);
  compare_graphs(200, true);
  cairnway_search_free(search);
}
