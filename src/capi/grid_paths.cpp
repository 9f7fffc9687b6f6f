#include "cairnway/engine/grid_matrix.hpp"
#include "capi/grid_options.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

/// Finds one path, with the caller's search if the options name one, and hands it to `write`.
void find_grid_path(Call& call, const GridMap& grid, Cell start, std::span<const Cell> goals,
                    const cairnway_grid_options& given, FunctionRef<void(const GridPath&)> write) {
  if (given.search == nullptr) {
    PathOptions options;
    read_path_options(call, given, options);
    if (call.ok()) {
      write(grid.find_path_to_nearest(start, goals, options));
    }
    return;
  }
  with_scratch(given.search->grid, [&](GridScratch& scratch) {
    read_path_options(call, given, scratch.options);
    if (call.ok()) {
      grid.find_path_to_nearest(start, goals, scratch.options, scratch.search, scratch.path);
      write(scratch.path);
    }
  });
}

/// Answers a question about a line or a path that is given.
cairnway_status ask_passage(
    const cairnway_map* map, const cairnway_grid_options* options, cairnway_passage* passage,
    FunctionRef<Passage(Call&, const GridMap&, const FieldOptions&)> question) {
  clear(passage);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const FieldOptions rules = read_field_options(call, or_default(options));
    call.refuse(rules.max_cost != FieldOptions().max_cost, "max_cost");
    const Passage found = call.ok() ? question(call, grid, rules) : Passage();
    if (call.ok()) {
      put(passage, {found.cost, to_c(found.hit.value_or(Cell())), found.hit ? 1 : 0,
                    static_cast<std::uint32_t>(found.clear_points)});
      call.end(found.status, found.message);
    }
  });
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_grid_find_path(const cairnway_map* map, cairnway_cell start,
                                        cairnway_cell goal, const cairnway_grid_options* options,
                                        cairnway_path* path, cairnway_cells* cells,
                                        cairnway_points* points) {
  return cairnway_grid_find_path_to_nearest(map, start, &goal, 1, options, path, cells, points);
}

cairnway_status cairnway_grid_find_path_to_nearest(const cairnway_map* map, cairnway_cell start,
                                                   const cairnway_cell* goals,
                                                   std::size_t goal_count,
                                                   const cairnway_grid_options* options,
                                                   cairnway_path* path, cairnway_cells* cells,
                                                   cairnway_points* points) {
  const cairnway_grid_options given = or_default(options);
  clear(path, cells, points, given.trace);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const auto write = [&](const GridPath& found) {
      call.write(given.trace, found.expanded_cells, "trace");
      write_grid_path(call, found, path, cells, points);
    };
    if (goal_count == 1 && goals != nullptr) {
      const Cell goal = from_c(*goals);
      find_grid_path(call, grid, from_c(start), {&goal, 1}, given, write);
    } else {
      const auto all = call.copy<Cell>(goals, goal_count, "goals");
      find_grid_path(call, grid, from_c(start), all, given, write);
    }
  });
}

cairnway_status cairnway_grid_find_paths(const cairnway_map* map, const cairnway_cell* starts,
                                         const cairnway_cell* goals, std::size_t count,
                                         const cairnway_grid_options* options,
                                         const cairnway_job* job, cairnway_paths* paths,
                                         cairnway_cells* cells, cairnway_points* points) {
  clear(paths, cells, points);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const PathOptions how = read_batch_options(call, or_default(options));
    const auto trips = read_trips<Trip>(call, starts, goals, count);
    if (!call.ok()) {
      return;
    }
    const std::vector<GridPath> found = grid.find_paths(trips, how, job_of(job));
    write_each(call, paths, found, grid_summary, "paths");
    write_joined(call, cells, std::span(found), &GridPath::cells, "cells");
    write_joined(call, points, std::span(found), &GridPath::points, "points");
    end_batch(call, found);
  });
}

cairnway_status cairnway_grid_matrix(const cairnway_map* map, const cairnway_cell* starts,
                                     std::size_t start_count, const cairnway_cell* goals,
                                     std::size_t goal_count, const cairnway_grid_options* options,
                                     const cairnway_job* job, cairnway_doubles* costs) {
  clear(costs);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const PathOptions how = read_batch_options(call, or_default(options));
    write_matrix<Cell>(call, grid, starts, start_count, goals, goal_count, how, job, costs);
  });
}

cairnway_status cairnway_grid_start(const cairnway_map* map, cairnway_cell start,
                                    const cairnway_cell* goals, std::size_t goal_count,
                                    const cairnway_grid_options* options, cairnway_search* search) {
  if (search != nullptr && search->grid) {
    search->grid->sliced_map.reset();
  }
  return on_grid(map, [&](Call& call, GridMap& grid) {
    cairnway_grid_options given = or_default(options);
    given.search = given.search == search ? nullptr : given.search;
    const PathOptions how = read_batch_options(call, given);
    const auto all = call.copy<Cell>(goals, goal_count, "goals");
    if (call.require(search, "search") && call.ok()) {
      with_scratch(search->grid, [&](GridScratch& scratch) {
        scratch.search.start(grid, from_c(start), all, how);
        scratch.sliced_map = *map;
      });
    }
  });
}

cairnway_status cairnway_grid_run(cairnway_search* search, std::uint64_t budget,
                                  cairnway_path* path, cairnway_cells* cells,
                                  cairnway_points* points) {
  clear(path, cells, points);
  if (search == nullptr || !search->grid || !search->grid->sliced_map) {
    return guard([&](Call& call) {
      call.require(search, "search");
      call.fail("no search has been started");
    });
  }
  // The scratch is dropped if memory runs out, and this copy outlasts it.
  const cairnway_map map = *search->grid->sliced_map;
  return on_map(&map, [&](Call& call) {
    with_scratch(search->grid, [&](GridScratch& scratch) {
      scratch.search.run(budget);
      write_grid_path(call, scratch.search.path(), path, cells, points);
    });
  });
}

cairnway_status cairnway_grid_line(const cairnway_map* map, cairnway_point start,
                                   cairnway_point goal, const cairnway_grid_options* options,
                                   cairnway_passage* passage) {
  return ask_passage(map, options, passage,
                     [&](Call&, const GridMap& grid, const FieldOptions& rules) {
                       return grid.line(from_c(start), from_c(goal), rules.movement, rules.blocked);
                     });
}

cairnway_status cairnway_grid_check_path(const cairnway_map* map, const cairnway_cell* cells,
                                         std::size_t count, const cairnway_grid_options* options,
                                         cairnway_passage* passage) {
  return ask_passage(map, options, passage,
                     [&](Call& call, const GridMap& grid, const FieldOptions& rules) {
                       return grid.check_path(call.copy<Cell>(cells, count, "cells"),
                                              rules.movement, rules.blocked);
                     });
}

cairnway_status cairnway_grid_check_points(const cairnway_map* map, const cairnway_point* points,
                                           std::size_t count, const cairnway_grid_options* options,
                                           cairnway_passage* passage) {
  return ask_passage(map, options, passage,
                     [&](Call& call, const GridMap& grid, const FieldOptions& rules) {
                       return grid.check_path(call.copy<Point>(points, count, "points"),
                                              rules.movement, rules.blocked);
                     });
}

cairnway_status cairnway_grid_would_seal(const cairnway_map* map, const cairnway_cell* building,
                                         std::size_t count, cairnway_cell start, cairnway_cell goal,
                                         const cairnway_movement* movement,
                                         std::int32_t* would_seal) {
  clear(would_seal);
  return on_grid(map, [&](Call& call, GridMap& grid) {
    const auto walls = call.copy<Cell>(building, count, "building");
    const Movement rules = read_movement(call, movement);
    if (!call.ok()) {
      return;
    }
    const Result<bool> seals = grid.would_seal(walls, from_c(start), from_c(goal), rules);
    put(would_seal, call.check(seals) && *seals ? 1 : 0);
  });
}
