#include <math.h>

#include "record.h"

enum { most_side = 48, most_nodes = most_side * most_side, most_edges = 4 * most_nodes };

/// Few small weights make many ties, which every platform must break alike.
typedef enum Weights { tied, wide, decimal, negative, probable } Weights;

static double random_weight(Record* record, Weights kind, uint32_t from, uint32_t to) {
  switch (kind) {
    case tied:
      return 1 + below(record, 3);
    case wide:
      return 1e12 * (1 + below(record, 1000));
    case decimal:
      return 1 + up_to(record, 9);
    case negative:
      // Heights make many weights negative, but no cycle.
      return 1.0 + below(record, 9) + (from * 7 % 11) - (to * 7 % 11);
    default:
      return 0.5 + up_to(record, 0.5);
  }
}

/// The streets of a square town, some of which are one-way.
static cairnway_map* random_streets(Record* record, uint32_t side, Weights kind, int geographic) {
  static uint32_t from[most_edges];
  static uint32_t to[most_edges];
  static double weights[most_edges];
  static int64_t wholes[most_edges];
  static cairnway_point places[most_nodes];
  cairnway_graph_data data = {from, to, .node_count = side * side, .coordinates = places};
  for (uint32_t node = 0; node < side * side; ++node) {
    const uint32_t column = node % side;
    const uint32_t row = node / side;
    const uint32_t beside[] = {node + 1, node - 1, node + side, node - side};
    const int is_there[] = {column + 1 < side, column > 0, row + 1 < side, row > 0};
    places[node] = (cairnway_point){11 + column * 0.01, 48 + row * 0.01};
    for (size_t way = 0; way < COUNT_OF(beside); ++way) {
      if (is_there[way] && below(record, 10) > 0) {
        from[data.edge_count] = node;
        to[data.edge_count] = beside[way];
        weights[data.edge_count] = random_weight(record, kind, node, beside[way]);
        wholes[data.edge_count] = (int64_t)weights[data.edge_count];
        data.edge_count += 1;
      }
    }
  }
  data.weights = kind == wide ? (const void*)wholes : (const void*)weights;
  data.weight_type = kind == wide ? CAIRNWAY_INT64 : CAIRNWAY_DOUBLE;
  data.geographic = geographic;
  cairnway_map* map = NULL;
  must(cairnway_graph_create(&data, &map));
  return map;
}

static cairnway_graph_options by_method(int32_t method) {
  cairnway_graph_options options = cairnway_default_graph_options();
  options.method = method;
  return options;
}

static void find_routes(Record* record, const cairnway_map* map, cairnway_graph_options options) {
  uint32_t ends[2][10];
  for (size_t trip = 0; trip < COUNT_OF(ends[0]); ++trip) {
    ends[0][trip] = (uint32_t)below(record, most_nodes);
    ends[1][trip] = (uint32_t)below(record, most_nodes);
  }
  note_call(record,
            cairnway_graph_find_paths(map, ends[0], ends[1], COUNT_OF(ends[0]), &options,
                                      record->job, &record->paths, &record->ids, &record->steps));
}

void graph_paths(Record* record) {
  const int32_t methods[] = {CAIRNWAY_METHOD_AUTO,  CAIRNWAY_METHOD_BELLMAN_FORD,
                             CAIRNWAY_METHOD_SPFA,  CAIRNWAY_METHOD_JOHNSON,
                             CAIRNWAY_METHOD_BFS,   CAIRNWAY_METHOD_DFS,
                             CAIRNWAY_METHOD_ASTAR, CAIRNWAY_METHOD_DIJKSTRA};
  for (Weights kind = tied; kind <= negative; ++kind) {
    cairnway_map* const map = random_streets(record, most_side, kind, kind == decimal);
    for (size_t index = 0; index < COUNT_OF(methods) - (kind == negative ? 2 : 0); ++index) {
      find_routes(record, map, by_method(methods[index]));
    }
    cairnway_graph_options few_stops = cairnway_default_graph_options();
    few_stops.max_stops = 30;
    find_routes(record, map, few_stops);
    if (kind != negative) {
      note_call(record, cairnway_graph_k_shortest(map, 100, 400, 6, record->job, &record->paths,
                                                  &record->ids, &record->steps));
    }
    cairnway_map_free(map);
  }
  cairnway_map* const map = random_streets(record, most_side, probable, 0);
  cairnway_path path;
  double logarithm = 0;
  note_call(record,
            cairnway_graph_most_probable(map, 100, 2000, &path, &logarithm, &record->ids, NULL));
  note_path(record, &path);
  note_double(record, logarithm);
  cairnway_map_free(map);
}

void graph_costs(Record* record) {
  const uint32_t starts[] = {100, 1200, 2000};
  for (Weights kind = tied; kind <= negative; ++kind) {
    cairnway_map* map = random_streets(record, most_side, kind, 0);
    for (size_t count = 1; count <= COUNT_OF(starts); ++count) {
      note_call(record, cairnway_graph_distances(map, starts, count, NULL, record->job,
                                                 &record->costs, NULL, &record->ids));
    }
    cairnway_map_free(map);
    map = random_streets(record, 13, kind, 0);
    for (int32_t method = CAIRNWAY_METHOD_FLOYD_WARSHALL; method <= CAIRNWAY_METHOD_JOHNSON;
         ++method) {
      const cairnway_graph_options options = by_method(method);
      note_call(record, cairnway_graph_matrix(map, NULL, 0, NULL, 0, &options, record->job,
                                              &record->costs, NULL, &record->ids));
    }
    const cairnway_edge shortcut = {{-500, 0, 0}, 20, 100};
    cairnway_graph_options options = cairnway_default_graph_options();
    options.cycle = &record->more_ids;
    must(cairnway_graph_edit(map, &shortcut, 1));
    note_call(record, cairnway_graph_distances(map, starts, 1, &options, record->job,
                                               &record->costs, NULL, NULL));
    cairnway_map_free(map);
  }
}

void graph_index(Record* record) {
  const uint32_t ends[] = {5, 300, 777, 1500, 2200};
  const cairnway_edge edits[] = {{{INFINITY, 0, 0}, 1000, 1001}, {{2, 0, 0}, 500, 548}};
  for (Weights kind = tied; kind <= decimal; ++kind) {
    cairnway_map* map = random_streets(record, most_side, kind, 0);
    must(cairnway_map_prepare(map, record->job, NULL));
    find_routes(record, map, by_method(CAIRNWAY_METHOD_AUTO));
    must(cairnway_graph_edit(map, edits, COUNT_OF(edits)));
    find_routes(record, map, by_method(CAIRNWAY_METHOD_INDEXED));
    save_and_restore(record, &map);
    note_call(record, cairnway_graph_matrix(map, ends, COUNT_OF(ends), ends, COUNT_OF(ends), NULL,
                                            record->job, &record->costs, NULL, NULL));
    cairnway_map_free(map);
  }
}
