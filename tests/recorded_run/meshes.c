#include <math.h>

#include "record.h"

enum { pillar_count = 45 };

static const uint32_t four_corners[] = {4};

cairnway_position random_position(Record* record) {
  cairnway_position position = {0, 0, 0};
  position.x = up_to(record, 100);
  position.y = up_to(record, 60);
  return position;
}

static void random_quadrilateral(Record* record, double size, cairnway_point corners[4]) {
  const cairnway_position centre = random_position(record);
  for (int corner = 0; corner < 4; ++corner) {
    const double across = 0.5 + up_to(record, size);
    const double down = 0.5 + up_to(record, size);
    corners[corner].x = centre.x + (corner == 1 || corner == 2 ? across : -across);
    corners[corner].y = centre.y + (corner >= 2 ? down : -down);
  }
}

/// Scales and moves a point of the yard to somewhere in Bavaria.
static void to_degrees(double* x, double* y) {
  *x = 11.5 + *x * 1e-4;
  *y = 48.1 + *y * 1e-4;
}

static cairnway_map* random_yard(Record* record, int has_mud, int32_t coordinates) {
  cairnway_point corners[pillar_count + 1][4] = {{{0, 0}, {100, 0}, {100, 60}, {0, 60}}};
  cairnway_shape shapes[pillar_count + 1];
  for (size_t index = 0; index < COUNT_OF(shapes); ++index) {
    const int is_mud = has_mud && index > 0 && index <= 8;
    const double cost = index == 0 ? 1 : is_mud ? 2.5 : INFINITY;
    if (index > 0) {
      random_quadrilateral(record, is_mud ? 9 : 3, corners[index]);
    }
    for (int corner = 0; corner < 4 && coordinates == CAIRNWAY_COORDINATES_GEOGRAPHIC; ++corner) {
      to_degrees(&corners[index][corner].x, &corners[index][corner].y);
    }
    const char* const area = index == 0 ? NULL : is_mud ? "mud" : "pillar";
    shapes[index] = (cairnway_shape){cost, area, corners[index], four_corners, 1};
  }
  cairnway_map* map = NULL;
  must(cairnway_mesh_from_shapes(shapes, COUNT_OF(shapes), coordinates, &map));
  return map;
}

cairnway_map* random_mesh(Record* record, int has_mud) {
  return random_yard(record, has_mud, CAIRNWAY_COORDINATES_PLANAR);
}

static void find_mesh_paths(Record* record, const cairnway_map* map, int32_t method,
                            double radius) {
  cairnway_position ends[2][16];
  for (size_t trip = 0; trip < COUNT_OF(ends[0]); ++trip) {
    ends[0][trip] = random_position(record);
    ends[1][trip] = random_position(record);
  }
  cairnway_mesh_options options = cairnway_default_mesh_options();
  options.method = method;
  options.radius = radius;
  options.snap = 2;
  options.closest = 1;
  note_call(record, cairnway_mesh_find_paths(map, ends[0], ends[1], COUNT_OF(ends[0]), &options,
                                             record->job, &record->paths, &record->positions,
                                             &record->ids));
}

static void probe_mesh(Record* record, const cairnway_map* map, double radius) {
  const cairnway_position start = random_position(record);
  const cairnway_position goal = random_position(record);
  cairnway_mesh_options options = cairnway_default_mesh_options();
  options.radius = radius;
  cairnway_place place;
  cairnway_ray ray;
  note_call(record, cairnway_mesh_nearest(map, start, &options, &place));
  note_position(record, place.position);
  note_call(record, cairnway_mesh_slide(map, start, goal, &options, &place));
  note_position(record, place.position);
  note_call(record, cairnway_mesh_random_point(map, start, 7, 20, &options, &place));
  note_position(record, place.position);
  note_call(record, cairnway_mesh_line(map, start, goal, &options, &ray));
  note_position(record, ray.hit);
  note_position(record, ray.normal);
}

static void note_polygons(Record* record, const cairnway_map* map) {
  note_call(record, cairnway_mesh_read(map, &record->positions, &record->ids, &record->more_ids));
}

/// A grid's mesh is full of corners that lie on one line.
static cairnway_map* mesh_of_a_grid(Record* record) {
  cairnway_map* const grid = random_grid(record, 0, CAIRNWAY_TOPOLOGY_SQUARE);
  cairnway_map* map = NULL;
  must(cairnway_mesh_from_grid(grid, NULL, &map));
  cairnway_map_free(grid);
  return map;
}

void mesh_paths(Record* record) {
  for (int kind = 0; kind < 3; ++kind) {
    cairnway_map* const map = kind < 2 ? random_mesh(record, kind) : mesh_of_a_grid(record);
    note_polygons(record, map);
    for (int is_wide = 0; is_wide < 2; ++is_wide) {
      find_mesh_paths(record, map, CAIRNWAY_METHOD_AUTO, is_wide * 0.6);
      find_mesh_paths(record, map, CAIRNWAY_METHOD_CORRIDOR, is_wide * 0.6);
      for (int round = 0; round < 5; ++round) {
        probe_mesh(record, map, is_wide * 0.6);
      }
    }
    cairnway_map_free(map);
  }
}

static cairnway_position place_on(Record* record, const cairnway_map* map) {
  cairnway_place place;
  must(cairnway_mesh_nearest(map, random_position(record), NULL, &place));
  return place.position;
}

void mesh_edits(Record* record) {
  cairnway_map* const map = random_mesh(record, 0);
  for (uint32_t round = 1; round <= 12; ++round) {
    cairnway_position outline[2];
    outline[0] = random_position(record);
    outline[1] = (cairnway_position){outline[0].x + up_to(record, 15), outline[0].y + 4, 0};
    const cairnway_obstacle obstacle = {1.25, NAN, outline, 1 + round % 2};
    const uint32_t earlier = round / 3;
    cairnway_mesh_link link = {.from = place_on(record, map), .cost = 3, .two_way = 1};
    link.to = place_on(record, map);
    const cairnway_mesh_changes changes = {&earlier, round % 3 == 0, &obstacle, 1,
                                           &link,    round == 6,     0};
    note_call(record, cairnway_mesh_edit(map, &changes, &record->ids));
    find_mesh_paths(record, map, CAIRNWAY_METHOD_AUTO, 0);
  }
  note_polygons(record, map);
  cairnway_map_free(map);
}

void mesh_index(Record* record) {
  for (int kind = 0; kind < 2; ++kind) {
    cairnway_map* map = kind == 0 ? random_mesh(record, 0) : mesh_of_a_grid(record);
    must(cairnway_map_prepare(map, record->job, NULL));
    find_mesh_paths(record, map, CAIRNWAY_METHOD_AUTO, 0);
    save_and_restore(record, &map);
    find_mesh_paths(record, map, CAIRNWAY_METHOD_INDEXED, 0);
    cairnway_map_free(map);
  }
}

/// Degrees need sines, which differ between C libraries.
void geography(Record* record) {
  cairnway_map* const map = random_yard(record, 0, CAIRNWAY_COORDINATES_GEOGRAPHIC);
  for (int trip = 0; trip < 20; ++trip) {
    cairnway_position start = random_position(record);
    cairnway_position goal = random_position(record);
    cairnway_path path;
    to_degrees(&start.x, &start.y);
    to_degrees(&goal.x, &goal.y);
    note_call(record,
              cairnway_mesh_find_path(map, start, goal, NULL, &path, &record->positions, NULL));
    note_path(record, &path);
  }
  cairnway_map_free(map);
}
