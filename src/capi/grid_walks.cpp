#include "cairnway/engine/grid_walk.hpp"
#include "capi/grid_options.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_walk {
  cairnway_map map;
  cairnway::GridWalk walk;
  /// A piece that did not fit the caller's buffer.
  std::optional<cairnway::GridPath> undelivered;
};

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_walk_create(const cairnway_map* map, cairnway_cell start,
                                     cairnway_cell goal, const cairnway_movement* movement,
                                     cairnway_walk** walk) {
  clear(walk);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    Movement rules = read_movement(call, movement);
    if (call.require(walk, "walk") && call.ok()) {
      *walk = new cairnway_walk{*map, {grid, from_c(start), from_c(goal), std::move(rules)}};
    }
  });
}

cairnway_status cairnway_walk_next_piece(cairnway_walk* walk, cairnway_path* path,
                                         cairnway_cells* cells) {
  clear(path, cells);
  return on_map_of(walk, "walk", [&](Call& call) {
    if (!walk->undelivered) {
      walk->undelivered = walk->walk.next_piece();
    }
    write_grid_path(call, *walk->undelivered, path, cells, nullptr);
    if (call.status() == to_c(walk->undelivered->status)) {
      walk->undelivered.reset();
    }
  });
}

cairnway_status cairnway_walk_state(const cairnway_walk* walk, cairnway_cell* position,
                                    std::int32_t* has_arrived, cairnway_cells* waypoints) {
  clear(position, has_arrived, waypoints);
  return on_map_of(walk, "walk", [&](Call& call) {
    put(position, to_c(walk->walk.position()));
    put(has_arrived, walk->walk.has_arrived() && !walk->undelivered ? 1 : 0);
    if (waypoints != nullptr) {
      call.write(waypoints, walk->walk.waypoints(), "waypoints");
    }
  });
}

void cairnway_walk_free(cairnway_walk* walk) {
  delete walk;
}
