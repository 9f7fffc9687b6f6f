#include <math.h>

#include "record.h"

enum { trip_count = 12 };

cairnway_cell random_cell(Record* record) {
  cairnway_cell cell;
  cell.x = below(record, grid_width);
  cell.y = below(record, grid_height);
  return cell;
}

static void paint_patches(Record* record, double* costs, int count, int32_t side, double cost) {
  for (int patch = 0; patch < count; ++patch) {
    const cairnway_cell corner = random_cell(record);
    const int32_t right = corner.x + 1 + below(record, side);
    const int32_t bottom = corner.y + 1 + below(record, side);
    for (int32_t y = corner.y; y < bottom && y < grid_height; ++y) {
      for (int32_t x = corner.x; x < right && x < grid_width; ++x) {
        costs[y * grid_width + x] = cost;
      }
    }
  }
}

cairnway_map* random_grid(Record* record, int has_terrain, int32_t topology) {
  static double costs[grid_width * grid_height];
  for (size_t cell = 0; cell < COUNT_OF(costs); ++cell) {
    costs[cell] = 1;
  }
  if (has_terrain) {
    paint_patches(record, costs, 30, 20, 3);
    paint_patches(record, costs, 20, 16, 1.7);
    paint_patches(record, costs, 10, 12, 2 + up_to(record, 7));
  }
  paint_patches(record, costs, 90, 7, -1);
  paint_patches(record, costs, 60, 1, -1);
  cairnway_map* map = NULL;
  must(cairnway_grid_from_costs(grid_width, grid_height, topology, costs, CAIRNWAY_DOUBLE, &map));
  return map;
}

static void find_grid_paths(Record* record, const cairnway_map* map,
                            const cairnway_grid_options* options) {
  cairnway_cell starts[trip_count];
  cairnway_cell goals[trip_count];
  for (int trip = 0; trip < trip_count; ++trip) {
    starts[trip] = random_cell(record);
    goals[trip] = random_cell(record);
  }
  note_call(record, cairnway_grid_find_paths(map, starts, goals, trip_count, options, record->job,
                                             &record->paths, &record->cells, &record->points));
}

static void find_by_method(Record* record, const cairnway_map* map, int32_t method) {
  cairnway_grid_options options = cairnway_default_grid_options();
  options.method = method;
  find_grid_paths(record, map, &options);
}

static void edit_cells(Record* record, cairnway_map* map) {
  cairnway_tile_edit edits[40];
  for (size_t index = 0; index < COUNT_OF(edits); ++index) {
    edits[index] = (cairnway_tile_edit){index % 3 == 0 ? 1 : INFINITY, random_cell(record), NULL};
  }
  must(cairnway_grid_edit(map, edits, COUNT_OF(edits)));
}

static void link_cells(Record* record, cairnway_map* map) {
  cairnway_link links[6];
  for (size_t index = 0; index < COUNT_OF(links); ++index) {
    links[index].from = random_cell(record);
    links[index].to = random_cell(record);
    links[index].cost = below(record, 20);
    links[index].two_way = index % 2 == 0;
  }
  must(cairnway_grid_set_links(map, links, COUNT_OF(links)));
}

void grid_methods(Record* record) {
  for (int has_terrain = 0; has_terrain < 2; ++has_terrain) {
    cairnway_map* const map = random_grid(record, has_terrain, CAIRNWAY_TOPOLOGY_SQUARE);
    for (int32_t method = CAIRNWAY_METHOD_AUTO; method <= CAIRNWAY_METHOD_ANY_ANGLE; ++method) {
      const int needs_even_ground =
          method == CAIRNWAY_METHOD_JPS || method == CAIRNWAY_METHOD_ANY_ANGLE;
      if (!has_terrain || !needs_even_ground) {
        find_by_method(record, map, method);
      }
    }
    cairnway_map_free(map);
  }
}

static void vary_movement(Record* record, const cairnway_map* map) {
  const cairnway_terrain shut[] = {{INFINITY, "wall"}};
  for (int32_t variant = 0; variant < 12; ++variant) {
    cairnway_grid_options options = cairnway_default_grid_options();
    options.movement.diagonal = variant % 4;
    options.movement.metric = variant % 3;
    options.movement.size = variant == 5 ? 2 : 1;
    options.movement.radius = variant == 9 ? 1.5 : 0;
    options.movement.terrain = shut;
    options.movement.terrain_count = variant == 2;
    options.closest = variant % 2;
    options.smooth = variant % 3 == 0 ? variant / 3 % 3 : CAIRNWAY_SMOOTH_NONE;
    find_grid_paths(record, map, &options);
  }
}

void grid_options(Record* record) {
  for (int has_terrain = 0; has_terrain < 2; ++has_terrain) {
    cairnway_map* const map = random_grid(record, has_terrain, CAIRNWAY_TOPOLOGY_SQUARE);
    vary_movement(record, map);
    link_cells(record, map);
    find_grid_paths(record, map, NULL);
    cairnway_map_free(map);
  }
  for (int32_t topology = 1; topology <= CAIRNWAY_TOPOLOGY_STAGGERED_EVEN_COLUMNS; ++topology) {
    cairnway_map* const map = random_grid(record, topology % 2, topology);
    find_grid_paths(record, map, NULL);
    cairnway_map_free(map);
  }
}

/// Runs a search in slices, whose number must not differ either, with an edit on the way.
static void search_in_slices(Record* record, cairnway_map* map, cairnway_search* search) {
  const cairnway_cell start = random_cell(record);
  const cairnway_cell goal = random_cell(record);
  cairnway_path path;
  must(cairnway_grid_start(map, start, &goal, 1, NULL, search));
  note_call(record, cairnway_grid_run(search, 20, &path, &record->cells, NULL));
  edit_cells(record, map);
  do {
    note_call(record, cairnway_grid_run(search, 400, &path, &record->cells, NULL));
    note_path(record, &path);
  } while (path.status == CAIRNWAY_OUT_OF_BUDGET);
}

void grid_edits(Record* record) {
  for (int has_terrain = 0; has_terrain < 2; ++has_terrain) {
    cairnway_map* const map = random_grid(record, has_terrain, CAIRNWAY_TOPOLOGY_SQUARE);
    cairnway_search* sliced = NULL;
    cairnway_grid_options planner = cairnway_default_grid_options();
    planner.method = CAIRNWAY_METHOD_DSTAR_LITE;
    planner.closest = 1;
    must(cairnway_search_create(&planner.search));
    must(cairnway_search_create(&sliced));
    const cairnway_cell goal = random_cell(record);
    for (int round = 0; round < 10; ++round) {
      const cairnway_cell start = {round * 3, round};
      cairnway_path path;
      search_in_slices(record, map, sliced);
      note_call(record,
                cairnway_grid_find_path(map, start, goal, &planner, &path, &record->cells, NULL));
      note_path(record, &path);
      find_by_method(record, map, round % 2 == 0 ? CAIRNWAY_METHOD_AUTO : CAIRNWAY_METHOD_HPA);
    }
    cairnway_search_free(sliced);
    cairnway_search_free(planner.search);
    cairnway_map_free(map);
  }
}

/// Falling limits on the size choose each kind of index in turn.
void grid_indexes(Record* record) {
  const uint64_t most_bytes[] = {0, 600000, 250000};
  for (size_t round = 0; round < 2 * COUNT_OF(most_bytes); ++round) {
    cairnway_map* map = random_grid(record, round % 2 != 0, CAIRNWAY_TOPOLOGY_SQUARE);
    cairnway_index index;
    must(cairnway_grid_prepare(map, CAIRNWAY_METHOD_INDEXED, NULL, most_bytes[round / 2], 0,
                               record->job, &index));
    note(record, (uint64_t)index.kind);
    must(cairnway_grid_prepare(map, CAIRNWAY_METHOD_HPA, NULL, 0, 0, record->job, NULL));
    find_grid_paths(record, map, NULL);
    save_and_restore(record, &map);
    find_by_method(record, map, CAIRNWAY_METHOD_INDEXED);
    find_by_method(record, map, CAIRNWAY_METHOD_HPA);
    cairnway_map_free(map);
  }
}

void flow_fields(Record* record) {
  for (int round = 0; round < 6; ++round) {
    cairnway_map* const map = random_grid(record, round % 2, round < 4 ? 0 : round);
    cairnway_grid_options options = cairnway_default_grid_options();
    cairnway_cell ends[4];
    for (size_t index = 0; index < COUNT_OF(ends); ++index) {
      ends[index] = random_cell(record);
    }
    if (round == 3) {
      link_cells(record, map);
    }
    note_call(record, cairnway_grid_matrix(map, ends, COUNT_OF(ends), ends, COUNT_OF(ends), NULL,
                                           record->job, &record->costs));
    cairnway_field* field = NULL;
    must(cairnway_grid_flow_field(map, ends, COUNT_OF(ends), NULL, &field));
    note_call(record, cairnway_field_read(field, &record->costs, &record->cells, &record->ids));
    cairnway_field_free(field);
    options.max_cost = 25;
    must(cairnway_grid_distances(map, ends, COUNT_OF(ends), &options, &field));
    note_call(record, cairnway_field_reached(field, &record->cells, &record->costs));
    cairnway_field_free(field);
    cairnway_map_free(map);
  }
}
