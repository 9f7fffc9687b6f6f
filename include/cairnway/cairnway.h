/// @file
/// Cairnway's C interface: pathfinding on grids, graphs and navigation meshes, and crowds.
/// docs/c.md is its manual; a name means what it does in C++ and in the requests.
///
/// - A call returns a status. After any but CAIRNWAY_OK, cairnway_last_error() names the cause.
/// - Nothing throws. A null or wrong argument is a status, and so is running out of memory.
/// - Null `options` are the defaults, and a null `job` runs on the calling thread. Any other output
///   than a new handle may be null if it is not wanted. Text is UTF-8 and ends with a zero byte.
/// - Handles may be freed in any order, and freeing null does nothing. Arguments are not kept.
/// - Any number of threads may use a `const` handle at once; other calls need it to themselves.
#ifndef CAIRNWAY_H
#define CAIRNWAY_H

#include <stddef.h>
#include <stdint.h>

#ifndef CAIRNWAY_API
/// Precedes every function. A build may define it, to export or import them.
#define CAIRNWAY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-*, readability-identifier-naming, bugprone-macro-parentheses): this is C.
// clang-format off

// ---- Basics -------------------------------------------------------------------------------------

/// How a call ended. Only CAIRNWAY_OK means that the answer is complete.
typedef int32_t cairnway_status;
/// The values of cairnway_status.
enum {
  CAIRNWAY_OK, CAIRNWAY_PARTIAL, CAIRNWAY_UNREACHABLE, CAIRNWAY_START_BLOCKED,
  CAIRNWAY_GOAL_BLOCKED, CAIRNWAY_OUT_OF_BOUNDS, CAIRNWAY_INVALID_NODE, CAIRNWAY_OUT_OF_BUDGET,
  CAIRNWAY_CANCELLED, CAIRNWAY_NEGATIVE_CYCLE, CAIRNWAY_OVERFLOW, CAIRNWAY_ERROR,
  CAIRNWAY_BUFFER_TOO_SMALL, CAIRNWAY_OUT_OF_MEMORY
};
/// A way to search. AUTO is the fastest at hand that gives the optimal answer.
enum {
  CAIRNWAY_METHOD_AUTO, CAIRNWAY_METHOD_BFS, CAIRNWAY_METHOD_DFS, CAIRNWAY_METHOD_DIJKSTRA,
  CAIRNWAY_METHOD_ASTAR_LIST, CAIRNWAY_METHOD_ASTAR_HEAP, CAIRNWAY_METHOD_ASTAR,
  CAIRNWAY_METHOD_BSTAR, CAIRNWAY_METHOD_JPS, CAIRNWAY_METHOD_HPA, CAIRNWAY_METHOD_DSTAR_LITE,
  CAIRNWAY_METHOD_ANY_ANGLE, CAIRNWAY_METHOD_INDEXED, CAIRNWAY_METHOD_BELLMAN_FORD,
  CAIRNWAY_METHOD_SPFA, CAIRNWAY_METHOD_FLOYD_WARSHALL, CAIRNWAY_METHOD_JOHNSON,
  CAIRNWAY_METHOD_CORRIDOR
};
/// The type of the numbers in an array.
enum {
  CAIRNWAY_INT8, CAIRNWAY_UINT8, CAIRNWAY_INT16, CAIRNWAY_UINT16, CAIRNWAY_INT32, CAIRNWAY_UINT32,
  CAIRNWAY_INT64, CAIRNWAY_FLOAT, CAIRNWAY_DOUBLE
};
/// The enumerations whose values have names.
enum {
  CAIRNWAY_ENUM_STATUS, CAIRNWAY_ENUM_METHOD, CAIRNWAY_ENUM_MAP_KIND, CAIRNWAY_ENUM_TOPOLOGY,
  CAIRNWAY_ENUM_DIAGONAL, CAIRNWAY_ENUM_METRIC, CAIRNWAY_ENUM_SMOOTH, CAIRNWAY_ENUM_INDEX_KIND,
  CAIRNWAY_ENUM_COORDINATES, CAIRNWAY_ENUM_AGENT_STATE
};
/// No node, edge, link or source.
#define CAIRNWAY_NO_ID UINT32_MAX
/// No limit on a count. A limit or a cost that is a double uses INFINITY; such a cost is a wall.
#define CAIRNWAY_UNLIMITED UINT64_MAX

/// A grid cell: column, then row, from the top left.
typedef struct cairnway_cell {
  int32_t x;  ///< The column, from 0.
  int32_t y;  ///< The row, from 0.
} cairnway_cell;
/// A point in the plane. On a grid a whole number is a cell's centre.
typedef struct cairnway_point {
  double x;  ///< On a grid, along a row; in degrees, the longitude.
  double y;  ///< On a grid, down a column; in degrees, the latitude.
} cairnway_point;
/// A point of a mesh or a crowd. On a 3D level y is up; elsewhere z is 0.
typedef struct cairnway_position {
  double x;  ///< In degrees, the longitude.
  double y;  ///< In degrees, the latitude; on a 3D level, the height.
  double z;  ///< The second horizontal axis of a 3D level.
} cairnway_position;
/// `whole` exactly if `is_whole`, and otherwise `value`. Answers always fill `value`: INFINITY
/// without a route, and -INFINITY where a route can take in a negative cycle.
typedef struct cairnway_cost {
  double value;      ///< Rounded, for a whole cost beyond 2^53.
  int64_t whole;     ///< Exact to 64 bits.
  int32_t is_whole;  ///< Whether `whole` holds the cost.
} cairnway_cost;
/// The multiplier of every tile, area or kind of link that is called `name`.
typedef struct cairnway_terrain {
  double cost;       ///< INFINITY shuts it.
  const char* name;  ///< Where several entries match, the last wins.
} cairnway_terrain;
/// What a search says of a path. A batch or a list of routes puts the paths' items end to end.
typedef struct cairnway_path {
  cairnway_cost cost;      ///< On a grid, that of its points if it has any.
  uint64_t expanded;       ///< The search's work, in the units of the budget.
  uint32_t node_count;     ///< Its cells or nodes.
  uint32_t point_count;    ///< Its points on a mesh, or on a grid with `smooth` or any-angle.
  cairnway_status status;  ///< There is a path with OK and with PARTIAL.
  int32_t method;          ///< The one that ran.
  int32_t optimal;         ///< Whether that promises the cheapest path.
} cairnway_path;

/// A list that a call fills. Point `items` at `capacity` items of your own: if they are too few,
/// the status is CAIRNWAY_BUFFER_TOO_SMALL and `count` says how many are needed. Or start with all
/// zeros: then it grows as needed, can be used again, and is freed by cairnway_release.
#define CAIRNWAY_BUFFER(name, item) \
  typedef struct name { item* items; size_t capacity; size_t count; int32_t grows; } name
CAIRNWAY_BUFFER(cairnway_bytes, uint8_t);  ///< A saved map or crowd.
CAIRNWAY_BUFFER(cairnway_text, char);  ///< `count` includes the zero byte at the end.
CAIRNWAY_BUFFER(cairnway_ids, uint32_t);  ///< Numbers of nodes, tiles and the like, or counts.
CAIRNWAY_BUFFER(cairnway_wholes, int64_t);  ///< Exact costs, or the nodes of an implicit graph.
CAIRNWAY_BUFFER(cairnway_doubles, double);  ///< Costs.
CAIRNWAY_BUFFER(cairnway_cells, cairnway_cell);  ///< Of a grid.
CAIRNWAY_BUFFER(cairnway_points, cairnway_point);  ///< In the plane.
CAIRNWAY_BUFFER(cairnway_positions, cairnway_position);  ///< Of a mesh.
CAIRNWAY_BUFFER(cairnway_paths, cairnway_path);  ///< One for each query of a batch.
/// Takes the address of any buffer, frees what it has grown, and zeroes it.
CAIRNWAY_API void cairnway_release(void* buffer);

/// The library's version, such as "1.2.3".
CAIRNWAY_API const char* cairnway_version(void);
/// One line on why this thread's latest call that did not return CAIRNWAY_OK did not.
CAIRNWAY_API const char* cairnway_last_error(void);
/// Sets that line, for a callback that ends a call or a library that builds on this one.
CAIRNWAY_API void cairnway_set_last_error(const char* message);
/// The name that a value of a CAIRNWAY_ENUM has in every interface, or null if there is none.
CAIRNWAY_API const char* cairnway_name_of(int32_t enumeration, int32_t value);
/// The value that has a name. The error for a wrong one suggests the nearest.
CAIRNWAY_API cairnway_status cairnway_parse_name(int32_t enumeration, const char* name, int32_t* value);

// ---- Jobs: the threads, progress and cancelling of long calls. Answers never depend on them -----

/// The threads, progress and cancelling of long calls.
typedef struct cairnway_job cairnway_job;
/// One task. No two that run at once may be given the same `worker`, which is below `worker_count`.
typedef void (*cairnway_task)(void* context, size_t task, uint32_t worker);
/// A host's job system: calls `task` for each number below `task_count`, and waits for them all.
typedef void (*cairnway_executor)(void* user, size_t task_count, cairnway_task task, void* context);
/// Told, by one worker at a time, the stage and the fraction of it that is done.
typedef void (*cairnway_progress)(void* user, const char* stage, double fraction);
/// A job with threads of its own. `threads` counts the caller; 0 is one for each core.
CAIRNWAY_API cairnway_status cairnway_job_create(uint32_t threads, cairnway_job** job);
/// A job that starts no thread, and hands its tasks to `executor`.
CAIRNWAY_API cairnway_status cairnway_job_create_hosted(uint32_t worker_count, cairnway_executor executor, void* user, cairnway_job** job);
/// Sets what later calls with the job report to.
CAIRNWAY_API cairnway_status cairnway_job_set_progress(cairnway_job* job, cairnway_progress progress, void* user);
/// While `cancelled` is set, calls with the job soon return CAIRNWAY_CANCELLED. For any thread.
CAIRNWAY_API cairnway_status cairnway_job_set_cancelled(const cairnway_job* job, int32_t cancelled);
/// No call may be using the job.
CAIRNWAY_API void cairnway_job_free(cairnway_job* job);

// ---- Maps of any kind. A call that is meant for another kind is an error ------------------------

/// A grid, a graph or a mesh, with its edits and indexes.
typedef struct cairnway_map cairnway_map;
/// The three kinds of map.
enum { CAIRNWAY_MAP_GRID, CAIRNWAY_MAP_GRAPH, CAIRNWAY_MAP_MESH };
/// What a map is. Members for other kinds are 0.
typedef struct cairnway_info {
  uint64_t revision;       ///< The number of edits since it was made.
  int32_t kind;            ///< A CAIRNWAY_MAP value.
  int32_t width;           ///< Of a grid, in cells.
  int32_t height;          ///< Of a grid, in cells.
  int32_t topology;        ///< Of a grid: a CAIRNWAY_TOPOLOGY value.
  uint32_t tile_kinds;     ///< The size of a grid's palette.
  uint32_t node_count;     ///< Of a graph.
  uint32_t edge_count;     ///< Of a graph.
  int32_t directed;        ///< Whether a graph's edges run one way.
  int32_t whole_weights;   ///< Whether a graph's weights are all whole.
  int32_t naming;          ///< 0: nodes are counted; 1: they have numbers; 2: texts.
  uint32_t polygon_count;  ///< Of a mesh.
  uint32_t area_count;     ///< Of a mesh.
  int32_t coordinates;     ///< Of a mesh: a CAIRNWAY_COORDINATES value.
  uint32_t link_count;     ///< Of a grid or a mesh.
} cairnway_info;
enum { CAIRNWAY_INDEX_BLOCK_LABELS, CAIRNWAY_INDEX_CORE_LABELS, CAIRNWAY_INDEX_HIERARCHY, CAIRNWAY_INDEX_LANDMARKS, CAIRNWAY_INDEX_SEARCH, CAIRNWAY_INDEX_CLUSTERS };
/// What cairnway_map_prepare or cairnway_grid_prepare has built.
typedef struct cairnway_index {
  uint64_t bytes;             ///< The memory that it takes.
  uint32_t rebuilt_clusters;  ///< For hpa on a grid.
  int32_t kind;               ///< On a grid, a CAIRNWAY_INDEX; otherwise -1.
} cairnway_index;
/// Its kind, its size and its revision.
CAIRNWAY_API cairnway_status cairnway_map_info(const cairnway_map* map, cairnway_info* info);
/// The number of connected parts; on a grid, for the default movement.
CAIRNWAY_API cairnway_status cairnway_map_part_count(const cairnway_map* map, size_t* count);
/// Builds the exact index, which AUTO then uses; on a grid, for the default movement.
CAIRNWAY_API cairnway_status cairnway_map_prepare(cairnway_map* map, const cairnway_job* job, cairnway_index* index);
/// The map with its edits and indexes, as bytes that cairnway_map_restore checks and reads on any
/// platform. They suit saved games; a .cairn file adds a checksum and what the map's file said.
CAIRNWAY_API cairnway_status cairnway_map_save(const cairnway_map* map, cairnway_bytes* bytes);
/// A new map from what cairnway_map_save gave. Damaged bytes are an error.
CAIRNWAY_API cairnway_status cairnway_map_restore(const void* bytes, size_t size, cairnway_map** map);
/// Crowds, walks and searches that use the map stay valid.
CAIRNWAY_API void cairnway_map_free(cairnway_map* map);

/// One thread's search state, for any map. Named in a path's options, it spares a warm call every
/// allocation, and with DSTAR_LITE it keeps the plan and repairs it after edits.
typedef struct cairnway_search cairnway_search;
/// It grows to fit the maps that it is used with.
CAIRNWAY_API cairnway_status cairnway_search_create(cairnway_search** search);
/// Gives back the memory that it has grown.
CAIRNWAY_API void cairnway_search_free(cairnway_search* search);

// ---- Grids --------------------------------------------------------------------------------------

/// How the cells lie. ODD_ROWS shifts the odd rows by half a cell, and so on.
enum {
  CAIRNWAY_TOPOLOGY_SQUARE, CAIRNWAY_TOPOLOGY_HEX_ODD_ROWS, CAIRNWAY_TOPOLOGY_HEX_EVEN_ROWS,
  CAIRNWAY_TOPOLOGY_HEX_ODD_COLUMNS, CAIRNWAY_TOPOLOGY_HEX_EVEN_COLUMNS,
  CAIRNWAY_TOPOLOGY_STAGGERED_ODD_ROWS, CAIRNWAY_TOPOLOGY_STAGGERED_EVEN_ROWS,
  CAIRNWAY_TOPOLOGY_STAGGERED_ODD_COLUMNS, CAIRNWAY_TOPOLOGY_STAGGERED_EVEN_COLUMNS
};
/// When a unit may step diagonally.
enum { CAIRNWAY_DIAGONAL_NEVER, CAIRNWAY_DIAGONAL_NO_CORNER_CUTTING, CAIRNWAY_DIAGONAL_ONE_SIDE_OPEN, CAIRNWAY_DIAGONAL_ALWAYS };
/// The lengths of a straight and a diagonal step: 1 and the root of 2, 10 and 14, or 1 and 1.
enum { CAIRNWAY_METRIC_OCTILE, CAIRNWAY_METRIC_10_14, CAIRNWAY_METRIC_UNIFORM };
/// TAUT pulls a path into straight segments, and CURVE rounds their corners too.
enum { CAIRNWAY_SMOOTH_NONE, CAIRNWAY_SMOOTH_TAUT, CAIRNWAY_SMOOTH_CURVE };

/// A kind of tile. With a `cost` of NAN, a search's terrain must supply one.
typedef struct cairnway_tile {
  double cost;               ///< Its multiplier; INFINITY is a wall.
  const char* const* names;  ///< What edits and terrains call it.
  size_t name_count;         ///< The length of `names`.
} cairnway_tile;
/// A new tile for a cell: the one called `name` or, if that is null, the multiplier `cost`.
typedef struct cairnway_tile_edit {
  double cost;         ///< Used only without a `name`.
  cairnway_cell cell;  ///< It must be on the grid.
  const char* name;    ///< Null, or a name in the palette.
} cairnway_tile_edit;
/// A way between any two cells: stairs, a ladder, a teleporter.
typedef struct cairnway_link {
  double cost;         ///< What taking it adds to a path's cost, whatever the terrain.
  cairnway_cell from;  ///< Where it is entered.
  cairnway_cell to;    ///< Where it comes out.
  int32_t two_way;     ///< Whether it also leads back, at the same cost.
} cairnway_link;
CAIRNWAY_BUFFER(cairnway_links, cairnway_link);  ///< Of a grid.

/// The rules of one kind of unit.
typedef struct cairnway_movement {
  double radius;  ///< Of a round unit, in cells.
  const cairnway_terrain* terrain;  ///< Null, or overrides of the multipliers that it names.
  size_t terrain_count;  ///< The length of `terrain`.
  int32_t diagonal;  ///< A CAIRNWAY_DIAGONAL value.
  int32_t metric;  ///< A CAIRNWAY_METRIC value.
  int32_t size;  ///< The side of a square unit, whose position is its top-left cell.
} cairnway_movement;
/// How to answer a question on a grid. A call refuses a member that is set but of no use to it.
typedef struct cairnway_grid_options {
  /// By default one cell that moves in eight directions and cuts no corner.
  cairnway_movement movement;
  uint64_t budget;  ///< The most nodes to expand.
  double max_cost;  ///< For fields: cells that cost more are left out.
  const cairnway_cell* blocked;  ///< Walls for this call only.
  size_t blocked_count;  ///< The length of `blocked`.
  cairnway_search* search;  ///< For single paths.
  cairnway_cells* trace;  ///< For single paths: receives the cells that were expanded.
  int32_t method;  ///< A CAIRNWAY_METHOD value.
  int32_t smooth;  ///< A CAIRNWAY_SMOOTH value, for square grids.
  int32_t closest;  ///< For a blocked or sealed goal, go as near as possible: PARTIAL.
  int32_t turns_only;  ///< List only the ends and the cells where the path may turn.
} cairnway_grid_options;
/// What null options mean. Start from these, since zeros are not the defaults.
CAIRNWAY_API cairnway_grid_options cairnway_default_grid_options(void);
/// Whether a line or a path can be followed (OK) or not (UNREACHABLE).
typedef struct cairnway_passage {
  double cost;            ///< Of the segments that are clear, up to the first that is not.
  cairnway_cell hit;      ///< The first cell that is in the way.
  int32_t has_hit;        ///< Whether `hit` is set.
  uint32_t clear_points;  ///< How many of the path's points can still be reached.
} cairnway_passage;

/// From text: '.' is open, '#' is a wall and '1' to '9' are multipliers.
CAIRNWAY_API cairnway_status cairnway_grid_from_rows(const char* const* rows, size_t row_count, int32_t topology, cairnway_map** map);
/// From width * height numbers, row after row: 0 is open and 1 is a wall.
CAIRNWAY_API cairnway_status cairnway_grid_from_occupancy(int32_t width, int32_t height, int32_t topology, const void* values, int32_t type, cairnway_map** map);
/// The same, where each is its cell's multiplier; a negative or infinite one is a wall.
CAIRNWAY_API cairnway_status cairnway_grid_from_costs(int32_t width, int32_t height, int32_t topology, const void* values, int32_t type, cairnway_map** map);
/// The same, where each is a position in `palette`.
CAIRNWAY_API cairnway_status cairnway_grid_from_tiles(int32_t width, int32_t height, int32_t topology, const uint32_t* tiles, const cairnway_tile* palette, size_t tile_kinds, cairnway_map** map);
/// The kind of each cell, row after row, and the links.
CAIRNWAY_API cairnway_status cairnway_grid_read(const cairnway_map* map, cairnway_ids* tiles, cairnway_links* links);
/// The cost and the name of one kind.
CAIRNWAY_API cairnway_status cairnway_grid_tile(const cairnway_map* map, uint32_t tile, double* cost, cairnway_text* name);
/// The kind that an edit to `name` gives, or CAIRNWAY_NO_ID if no tile is called that.
CAIRNWAY_API cairnway_status cairnway_grid_find_tile(const cairnway_map* map, const char* name, uint32_t* tile);
/// Applies every edit or none.
CAIRNWAY_API cairnway_status cairnway_grid_edit(cairnway_map* map, const cairnway_tile_edit* edits, size_t count);
/// Replaces all the links.
CAIRNWAY_API cairnway_status cairnway_grid_set_links(cairnway_map* map, const cairnway_link* links, size_t count);

/// The path to `goal`. `points` are those of `smooth` or ANY_ANGLE.
CAIRNWAY_API cairnway_status cairnway_grid_find_path(const cairnway_map* map, cairnway_cell start, cairnway_cell goal, const cairnway_grid_options* options, cairnway_path* path, cairnway_cells* cells, cairnway_points* points);
/// The same to the cheapest of `goals`.
CAIRNWAY_API cairnway_status cairnway_grid_find_path_to_nearest(const cairnway_map* map, cairnway_cell start, const cairnway_cell* goals, size_t goal_count, const cairnway_grid_options* options, cairnway_path* path, cairnway_cells* cells, cairnway_points* points);
/// The path from each start to the goal at the same position. Each has a status of its own.
CAIRNWAY_API cairnway_status cairnway_grid_find_paths(const cairnway_map* map, const cairnway_cell* starts, const cairnway_cell* goals, size_t count, const cairnway_grid_options* options, const cairnway_job* job, cairnway_paths* paths, cairnway_cells* cells, cairnway_points* points);
/// The cost from each start to each goal, a row for each start.
CAIRNWAY_API cairnway_status cairnway_grid_matrix(const cairnway_map* map, const cairnway_cell* starts, size_t start_count, const cairnway_cell* goals, size_t goal_count, const cairnway_grid_options* options, const cairnway_job* job, cairnway_doubles* costs);
/// Sets up in `search` a search for the cheapest of `goals`, which cairnway_grid_run takes on.
CAIRNWAY_API cairnway_status cairnway_grid_start(const cairnway_map* map, cairnway_cell start, const cairnway_cell* goals, size_t goal_count, const cairnway_grid_options* options, cairnway_search* search);
/// Goes on by `budget` nodes, across edits too, and returns OUT_OF_BUDGET until it is done. Running
/// it again then gives the same answer.
CAIRNWAY_API cairnway_status cairnway_grid_run(cairnway_search* search, uint64_t budget, cairnway_path* path, cairnway_cells* cells, cairnway_points* points);

/// Whether a unit can walk straight from `start` to `goal`.
CAIRNWAY_API cairnway_status cairnway_grid_line(const cairnway_map* map, cairnway_point start, cairnway_point goal, const cairnway_grid_options* options, cairnway_passage* passage);
/// Whether a path that was found earlier can still be followed, and what it costs now.
CAIRNWAY_API cairnway_status cairnway_grid_check_path(const cairnway_map* map, const cairnway_cell* cells, size_t count, const cairnway_grid_options* options, cairnway_passage* passage);
/// The same for a path of straight segments.
CAIRNWAY_API cairnway_status cairnway_grid_check_points(const cairnway_map* map, const cairnway_point* points, size_t count, const cairnway_grid_options* options, cairnway_passage* passage);
/// Whether there is a route now, and would be none if `building` were walls.
CAIRNWAY_API cairnway_status cairnway_grid_would_seal(const cairnway_map* map, const cairnway_cell* building, size_t count, cairnway_cell start, cairnway_cell goal, const cairnway_movement* movement, int32_t* would_seal);
/// The number of connected parts for `movement`.
CAIRNWAY_API cairnway_status cairnway_grid_part_count(const cairnway_map* map, const cairnway_movement* movement, size_t* count);
/// Does now the set-up of the first query with `movement`, and tells the bytes that it keeps.
CAIRNWAY_API cairnway_status cairnway_grid_compile(const cairnway_map* map, const cairnway_movement* movement, size_t* bytes);
/// Builds the index of INDEXED or the clusters of HPA. A limit of 0 leaves it to the engine.
CAIRNWAY_API cairnway_status cairnway_grid_prepare(cairnway_map* map, int32_t method, const cairnway_movement* movement, uint64_t max_bytes, uint64_t max_work, const cairnway_job* job, cairnway_index* index);
/// Whether there is an exact index for `movement`.
CAIRNWAY_API cairnway_status cairnway_grid_has_index(const cairnway_map* map, const cairnway_movement* movement, int32_t* has_index);
/// Frees every index, after which AUTO searches the cells again.
CAIRNWAY_API cairnway_status cairnway_grid_drop_indexes(cairnway_map* map);

/// The cheapest cost between each cell and the nearest of some sources, when it was made.
typedef struct cairnway_field cairnway_field;
/// The costs from every cell to the nearest of `goals`.
CAIRNWAY_API cairnway_status cairnway_grid_flow_field(const cairnway_map* map, const cairnway_cell* goals, size_t count, const cairnway_grid_options* options, cairnway_field** field);
/// The costs from the nearest of `starts` to every cell.
CAIRNWAY_API cairnway_status cairnway_grid_distances(const cairnway_map* map, const cairnway_cell* starts, size_t count, const cairnway_grid_options* options, cairnway_field** field);
/// A cell's cost, the cell one step nearer to the source (itself, if none is) and which source
/// that is. Where the field does not reach, the status is UNREACHABLE and the cost INFINITY.
CAIRNWAY_API cairnway_status cairnway_field_at(const cairnway_field* field, cairnway_cell cell, double* cost, cairnway_cell* next, uint32_t* nearest);
/// The same for every cell, row after row.
CAIRNWAY_API cairnway_status cairnway_field_read(const cairnway_field* field, cairnway_doubles* costs, cairnway_cells* next, cairnway_ids* nearest);
/// Only the cells that were reached, with their costs.
CAIRNWAY_API cairnway_status cairnway_field_reached(const cairnway_field* field, cairnway_cells* cells, cairnway_doubles* costs);
/// Gives back its memory.
CAIRNWAY_API void cairnway_field_free(cairnway_field* field);

/// One unit's journey by HPA, which is spelled out a piece at a time and planned again after edits.
typedef struct cairnway_walk cairnway_walk;
/// Nothing is searched until the first piece is asked for.
CAIRNWAY_API cairnway_status cairnway_walk_create(const cairnway_map* map, cairnway_cell start, cairnway_cell goal, const cairnway_movement* movement, cairnway_walk** walk);
/// The path to the next waypoint. A piece that does not fit `cells` is given again by the next call.
CAIRNWAY_API cairnway_status cairnway_walk_next_piece(cairnway_walk* walk, cairnway_path* path, cairnway_cells* cells);
/// Where the last piece ended, whether that is the goal, and the waypoints.
CAIRNWAY_API cairnway_status cairnway_walk_state(const cairnway_walk* walk, cairnway_cell* position, int32_t* has_arrived, cairnway_cells* waypoints);
/// The walk need not have arrived.
CAIRNWAY_API void cairnway_walk_free(cairnway_walk* walk);

// ---- Graphs. Nodes and edges are numbered from 0 ------------------------------------------------

/// A graph's edges as parallel arrays, and what else describes it. Zeros are the defaults.
typedef struct cairnway_graph_data {
  const uint32_t* from;  ///< The node where each edge starts.
  const uint32_t* to;  ///< The node where each edge ends.
  const void* weights;  ///< Of `weight_type`. If null, every edge weighs 1.
  size_t edge_count;  ///< The length of those three arrays.
  size_t node_count;  ///< 0 is one more than the highest node of an edge.
  const char* const* names;  ///< Null, or `node_count` different names.
  const cairnway_point* coordinates;  ///< Null, or `node_count` points, which guide ASTAR.
  int32_t weight_type;  ///< CAIRNWAY_DOUBLE or another type of numbers.
  int32_t undirected;  ///< Whether every edge runs both ways.
  int32_t geographic;  ///< Whether the coordinates are longitude and latitude.
  uint32_t zone_count;  ///< Routes may start or end at, but not pass, nodes below this.
} cairnway_graph_data;
/// An edge. A weight of INFINITY is a closed edge.
typedef struct cairnway_edge {
  cairnway_cost weight;  ///< It may be negative.
  uint32_t from;         ///< The node where it starts.
  uint32_t to;           ///< The node where it ends.
} cairnway_edge;
/// The edge that a path takes from one node to the next.
typedef struct cairnway_step {
  cairnway_cost weight;  ///< That edge's present weight.
  uint32_t edge;         ///< Its number, which tells parallel edges apart.
} cairnway_step;
CAIRNWAY_BUFFER(cairnway_edges, cairnway_edge);  ///< In the order of their numbers.
CAIRNWAY_BUFFER(cairnway_steps, cairnway_step);  ///< In the path's order.
/// How to answer a question on a graph. A call refuses a member that is set but of no use to it.
typedef struct cairnway_graph_options {
  cairnway_cost max_cost;   ///< A node that costs more has no route.
  uint64_t max_stops;       ///< For paths: the most nodes between the ends.
  uint64_t budget;          ///< For paths: the most nodes to expand.
  cairnway_search* search;  ///< For a path between two nodes, and distances.
  cairnway_ids* trace;      ///< For single paths: receives the nodes that were expanded.
  cairnway_ids* cycle;      ///< With NEGATIVE_CYCLE, receives one; its first node is also its last.
  int32_t method;           ///< A CAIRNWAY_METHOD value.
} cairnway_graph_options;
/// What null options mean. Start from these, since zeros are not the defaults.
CAIRNWAY_API cairnway_graph_options cairnway_default_graph_options(void);

/// Checks and copies the arrays.
CAIRNWAY_API cairnway_status cairnway_graph_create(const cairnway_graph_data* data, cairnway_map** map);
/// Every edge with its present weight, and the nodes' coordinates if it has any.
CAIRNWAY_API cairnway_status cairnway_graph_read(const cairnway_map* map, cairnway_edges* edges, cairnway_points* coordinates);
/// From what the graph or its file calls a node to its number.
CAIRNWAY_API cairnway_status cairnway_graph_find_node(const cairnway_map* map, const char* name, uint32_t* node);
/// From its number to what it is called.
CAIRNWAY_API cairnway_status cairnway_graph_node_name(const cairnway_map* map, uint32_t node, cairnway_text* name);
/// Gives each weight to the edges between its nodes, or to a new one. Applies every edit or none.
CAIRNWAY_API cairnway_status cairnway_graph_edit(cairnway_map* map, const cairnway_edge* edits, size_t count);
/// Gives every edge a new weight, and brings an index up to date.
CAIRNWAY_API cairnway_status cairnway_graph_set_weights(cairnway_map* map, const void* weights, size_t count, int32_t type, const cairnway_job* job);

/// The path to `goal`. It has one step fewer than nodes.
CAIRNWAY_API cairnway_status cairnway_graph_find_path(const cairnway_map* map, uint32_t start, uint32_t goal, const cairnway_graph_options* options, cairnway_path* path, cairnway_ids* nodes, cairnway_steps* steps);
/// The cheapest path from any of `starts` to any of `goals`.
CAIRNWAY_API cairnway_status cairnway_graph_find_path_to_nearest(const cairnway_map* map, const uint32_t* starts, size_t start_count, const uint32_t* goals, size_t goal_count, const cairnway_graph_options* options, cairnway_path* path, cairnway_ids* nodes, cairnway_steps* steps);
/// The path from each start to the goal at the same position. Each has a status of its own.
CAIRNWAY_API cairnway_status cairnway_graph_find_paths(const cairnway_map* map, const uint32_t* starts, const uint32_t* goals, size_t count, const cairnway_graph_options* options, const cairnway_job* job, cairnway_paths* paths, cairnway_ids* nodes, cairnway_steps* steps);
/// The cost alone, which an index gives several times sooner than the path.
CAIRNWAY_API cairnway_status cairnway_graph_cost(const cairnway_map* map, uint32_t start, uint32_t goal, cairnway_cost* cost);
/// Up to `count` of the cheapest paths that repeat no node. Only the first is marked `optimal`.
CAIRNWAY_API cairnway_status cairnway_graph_k_shortest(const cairnway_map* map, uint32_t start, uint32_t goal, size_t count, const cairnway_job* job, cairnway_paths* paths, cairnway_ids* nodes, cairnway_steps* steps);
/// The path whose weights, read as probabilities, have the largest product, which is its cost.
CAIRNWAY_API cairnway_status cairnway_graph_most_probable(const cairnway_map* map, uint32_t start, uint32_t goal, cairnway_path* path, double* log10_probability, cairnway_ids* nodes, cairnway_steps* steps);
/// The costs from the nearest of `starts` to every node. `wholes` has them exactly, if the weights
/// are whole, with INT64_MAX for INFINITY and INT64_MIN for -INFINITY.
CAIRNWAY_API cairnway_status cairnway_graph_distances(const cairnway_map* map, const uint32_t* starts, size_t count, const cairnway_graph_options* options, const cairnway_job* job, cairnway_doubles* costs, cairnway_wholes* wholes, cairnway_ids* predecessors);
/// The same for each start, row by row; null `starts` or `goals`, with a count of 0, are all nodes.
/// A row of predecessors has an entry for every node.
CAIRNWAY_API cairnway_status cairnway_graph_matrix(const cairnway_map* map, const uint32_t* starts, size_t start_count, const uint32_t* goals, size_t goal_count, const cairnway_graph_options* options, const cairnway_job* job, cairnway_doubles* costs, cairnway_wholes* wholes, cairnway_ids* predecessors);
/// Called whenever the buffers hold the next block. Anything but CAIRNWAY_OK ends the call.
typedef cairnway_status (*cairnway_row_sink)(void* user, size_t first_row, size_t row_count);
/// A matrix of any size, handed to `sink` a block of rows at a time.
CAIRNWAY_API cairnway_status cairnway_graph_stream_matrix(const cairnway_map* map, const uint32_t* starts, size_t start_count, const uint32_t* goals, size_t goal_count, const cairnway_graph_options* options, const cairnway_job* job, cairnway_doubles* costs, cairnway_wholes* wholes, cairnway_ids* predecessors, cairnway_row_sink sink, void* user);
/// When the last node hears a signal from `starts`, and which it is; or the first that never does.
CAIRNWAY_API cairnway_status cairnway_graph_network_delay(const cairnway_map* map, const uint32_t* starts, size_t count, const cairnway_graph_options* options, cairnway_cost* cost, uint32_t* node);
/// NEGATIVE_CYCLE, with the nodes of one anywhere in the graph and the cost of one turn; or else OK.
CAIRNWAY_API cairnway_status cairnway_graph_negative_cycle(const cairnway_map* map, const cairnway_job* job, cairnway_ids* cycle, cairnway_cost* cost);
/// How many others each node reaches within `threshold`, and the node with the fewest.
CAIRNWAY_API cairnway_status cairnway_graph_fewest_neighbours(const cairnway_map* map, cairnway_cost threshold, const cairnway_graph_options* options, const cairnway_job* job, uint32_t* node, cairnway_ids* counts);

/// The moves from one node, valid only during a call of `neighbours`.
typedef struct cairnway_moves cairnway_moves;
/// A graph that exists only as functions, such as a puzzle or a voxel world.
typedef struct cairnway_implicit_graph {
  void* user;  ///< Passed to each function.
  void (*neighbours)(void* user, int64_t node, cairnway_moves* moves);  ///< Adds each move.
  int32_t (*is_goal)(void* user, int64_t node);  ///< Whether the search may end at the node.
  /// Null, or never more than the cost that remains.
  double (*estimate)(void* user, int64_t node);
} cairnway_implicit_graph;
/// Offers a move to `next`. Its cost must not be negative.
CAIRNWAY_API cairnway_status cairnway_moves_add(cairnway_moves* moves, int64_t next, double cost);
/// The cheapest path to a goal, expanding at most `budget` nodes.
CAIRNWAY_API cairnway_status cairnway_find_implicit_path(const cairnway_implicit_graph* graph, int64_t start, uint64_t budget, cairnway_path* path, cairnway_wholes* nodes);

// ---- Navigation meshes. A member that is NAN takes its default ----------------------------------

/// What a mesh's points are: in a plane, a grid's cells, degrees, or on a 3D level.
enum { CAIRNWAY_COORDINATES_PLANAR, CAIRNWAY_COORDINATES_CELLS, CAIRNWAY_COORDINATES_GEOGRAPHIC, CAIRNWAY_COORDINATES_LEVEL };
/// Walkable ground: an outline and then its holes, as `ring_count` rings whose points lie end to
/// end. Where shapes overlap the last gives the area (null is "ground"); a cost of INFINITY cuts out.
typedef struct cairnway_shape {
  double cost;                   ///< The multiplier of its area.
  const char* area;              ///< What a terrain calls it.
  const cairnway_point* points;  ///< Those of all the rings.
  const uint32_t* ring_sizes;    ///< The number of points in each ring.
  size_t ring_count;             ///< The length of `ring_sizes`.
} cairnway_shape;
/// Any simple polygon, grown by `radius`: one point is a disc, and two are a capsule.
typedef struct cairnway_obstacle {
  double radius;                     ///< How far it reaches beyond the outline.
  double height;                     ///< On a 3D level, how far it reaches above its highest point.
  const cairnway_position* outline;  ///< Its corners in order.
  size_t point_count;                ///< The length of `outline`.
} cairnway_obstacle;
/// A jump, a door or a lift. `kind` is its name in a terrain; null is "link".
typedef struct cairnway_mesh_link {
  cairnway_position from;  ///< It must be on the mesh, if only under an obstacle.
  cairnway_position to;    ///< Likewise.
  double cost;             ///< By default the distance between its ends.
  const char* kind;        ///< Null, or its name in a terrain.
  int32_t two_way;         ///< Whether it also leads back, at the same cost.
} cairnway_mesh_link;
/// Changes that are made together. Links replace the mesh's; to give it none, set `set_links`.
typedef struct cairnway_mesh_changes {
  const uint32_t* remove;           ///< Obstacles that stand. They go first.
  size_t remove_count;              ///< The length of `remove`.
  const cairnway_obstacle* add;     ///< Their numbers are returned in this order.
  size_t add_count;                 ///< The length of `add`.
  const cairnway_mesh_link* links;  ///< All the links that the mesh is to have.
  size_t link_count;                ///< The length of `links`.
  int32_t set_links;                ///< With a `link_count` of 0, it removes them all.
} cairnway_mesh_changes;
/// How to answer a question on a mesh. Calls other than paths and matrices take only the first four.
typedef struct cairnway_mesh_options {
  double radius;  ///< The distance that the agent keeps from walls.
  double snap;  ///< How far a given point may be from where it can stand, and be moved there.
  const cairnway_terrain* terrain;  ///< Null, or overrides of the multipliers that it names.
  size_t terrain_count;  ///< The length of `terrain`.
  uint64_t budget;  ///< The most nodes to expand.
  cairnway_search* search;  ///< For a path to one goal.
  int32_t method;  ///< AUTO, ANY_ANGLE, INDEXED or CORRIDOR.
  /// For a goal that is off the mesh or cut off, go as near as possible: PARTIAL.
  int32_t closest;
} cairnway_mesh_options;
/// What null options mean. Start from these, since zeros are not the defaults.
CAIRNWAY_API cairnway_mesh_options cairnway_default_mesh_options(void);
/// A point that a query has found, and how far it is from the one that was asked for.
typedef struct cairnway_place {
  cairnway_position position;  ///< In the mesh's own coordinates.
  double distance;             ///< In a straight line.
} cairnway_place;
/// The cost of the clear part of a line, where a wall stops it, and that wall's unit normal.
typedef struct cairnway_ray {
  double cost;               ///< Up to `hit`, if there is one.
  cairnway_position hit;     ///< Where the agent is stopped.
  cairnway_position normal;  ///< From the wall towards the agent; 0 if no wall stopped it.
  int32_t has_hit;           ///< Whether `hit` is set.
} cairnway_ray;

/// The ground that the shapes cover. `coordinates` is a CAIRNWAY_COORDINATES value.
CAIRNWAY_API cairnway_status cairnway_mesh_from_shapes(const cairnway_shape* shapes, size_t count, int32_t coordinates, cairnway_map** map);
/// From polygons whose corners, end to end, are positions in `points`. Two that share a side are
/// neighbours, unless `wall_follows` is given and is set for the corner where that side starts.
CAIRNWAY_API cairnway_status cairnway_mesh_from_polygons(const cairnway_point* points, size_t point_count, const uint32_t* corners, const uint8_t* wall_follows, const uint32_t* polygon_sizes, size_t polygon_count, cairnway_map** map);
/// The mesh of where a unit can stand on a square grid.
CAIRNWAY_API cairnway_status cairnway_mesh_from_grid(const cairnway_map* grid, const cairnway_movement* movement, cairnway_map** map);
/// The walkable polygons, for drawing: their corners end to end, their sizes and their areas.
CAIRNWAY_API cairnway_status cairnway_mesh_read(const cairnway_map* map, cairnway_positions* corners, cairnway_ids* polygon_sizes, cairnway_ids* areas);
/// The cost and the name of one area.
CAIRNWAY_API cairnway_status cairnway_mesh_area(const cairnway_map* map, uint32_t area, double* cost, cairnway_text* name);
/// Applies every change or none. `obstacles` receives the numbers of those that are added.
CAIRNWAY_API cairnway_status cairnway_mesh_edit(cairnway_map* map, const cairnway_mesh_changes* changes, cairnway_ids* obstacles);

/// `links` has an entry for each point: the link that the path takes from it, or CAIRNWAY_NO_ID.
CAIRNWAY_API cairnway_status cairnway_mesh_find_path(const cairnway_map* map, cairnway_position start, cairnway_position goal, const cairnway_mesh_options* options, cairnway_path* path, cairnway_positions* points, cairnway_ids* links);
/// The same to the cheapest of `goals`. Blocked goals are passed over.
CAIRNWAY_API cairnway_status cairnway_mesh_find_path_to_nearest(const cairnway_map* map, cairnway_position start, const cairnway_position* goals, size_t goal_count, const cairnway_mesh_options* options, cairnway_path* path, cairnway_positions* points, cairnway_ids* links);
/// The path from each start to the goal at the same position. Each has a status of its own.
CAIRNWAY_API cairnway_status cairnway_mesh_find_paths(const cairnway_map* map, const cairnway_position* starts, const cairnway_position* goals, size_t count, const cairnway_mesh_options* options, const cairnway_job* job, cairnway_paths* paths, cairnway_positions* points, cairnway_ids* links);
/// The cost from each start to each goal, a row for each start.
CAIRNWAY_API cairnway_status cairnway_mesh_matrix(const cairnway_map* map, const cairnway_position* starts, size_t start_count, const cairnway_position* goals, size_t goal_count, const cairnway_mesh_options* options, const cairnway_job* job, cairnway_doubles* costs);
/// The nearest point where the agent can stand.
CAIRNWAY_API cairnway_status cairnway_mesh_nearest(const cairnway_map* map, cairnway_position position, const cairnway_mesh_options* options, cairnway_place* place);
/// The floor straight above or below a point.
CAIRNWAY_API cairnway_status cairnway_mesh_height(const cairnway_map* map, cairnway_position position, const cairnway_mesh_options* options, cairnway_place* place);
/// A straight walk that stops at the first wall (UNREACHABLE).
CAIRNWAY_API cairnway_status cairnway_mesh_line(const cairnway_map* map, cairnway_position start, cairnway_position goal, const cairnway_mesh_options* options, cairnway_ray* ray);
/// Where a move towards `goal` ends if it slides along the walls in its way.
CAIRNWAY_API cairnway_status cairnway_mesh_slide(const cairnway_map* map, cairnway_position start, cairnway_position goal, const cairnway_mesh_options* options, cairnway_place* place);
/// A point within `range` of `start` that can be reached from it. The same seed gives the same one.
CAIRNWAY_API cairnway_status cairnway_mesh_random_point(const cairnway_map* map, cairnway_position start, uint64_t seed, double range, const cairnway_mesh_options* options, cairnway_place* place);

// ---- Crowds, on a grid or a mesh. A member that is NAN takes its default ------------------------

/// Round agents that find their ways across a map, and round each other.
typedef struct cairnway_crowd cairnway_crowd;
/// What an agent is doing.
enum { CAIRNWAY_AGENT_IDLE, CAIRNWAY_AGENT_PLANNING, CAIRNWAY_AGENT_MOVING, CAIRNWAY_AGENT_ARRIVED, CAIRNWAY_AGENT_UNREACHABLE, CAIRNWAY_AGENT_OBSTACLE };
/// What is the same for a whole crowd.
typedef struct cairnway_crowd_options {
  double horizon;            ///< How far ahead agents avoid each other, in units of time.
  double sight;              ///< The widest gap across which they do.
  uint64_t budget;           ///< The nodes that planning may expand for each step.
  uint32_t neighbours;       ///< How many of its nearest neighbours an agent steers round.
  uint32_t flow_field_from;  ///< On a grid, this many agents with one goal share a flow field.
} cairnway_crowd_options;
/// One kind of agent.
typedef struct cairnway_agent_options {
  double radius;  ///< By default 0.4, or the radius that a 3D level was baked for.
  double speed;  ///< Its top speed, in lengths for each unit of time.
  double acceleration;  ///< By default it reaches its speed in an eighth of a unit of time.
  double priority;  ///< An agent gives way to those with a higher one.
  const cairnway_terrain* terrain;  ///< Null, or overrides of the multipliers that it names.
  size_t terrain_count;  ///< The length of `terrain`.
  int32_t slow_down;  ///< Whether it brakes so as to stop on its goal.
} cairnway_agent_options;
/// What null options mean. Start from these, since zeros are not the defaults.
CAIRNWAY_API cairnway_crowd_options cairnway_default_crowd_options(void);
/// The same for an agent.
CAIRNWAY_API cairnway_agent_options cairnway_default_agent_options(void);
/// An agent or a moving obstacle, as it is now. On a 3D level the velocity is along x and z.
typedef struct cairnway_agent {
  cairnway_position position;  ///< Of its centre.
  cairnway_point velocity;     ///< On a map in degrees it is in metres, east and north.
  double radius;               ///< With its default filled in.
  uint32_t id;                 ///< As it was given when it was added.
  int32_t state;               ///< A CAIRNWAY_AGENT value.
} cairnway_agent;
CAIRNWAY_BUFFER(cairnway_agents, cairnway_agent);  ///< In the order of their ids.
/// What planning has done so far, and how many agents there are in each state.
typedef struct cairnway_crowd_counts {
  uint64_t paths;        ///< Single routes searched for since the crowd was made.
  uint64_t flow_fields;  ///< Shared fields built since then.
  uint64_t expanded;     ///< The work of both, in the units of the budget.
  uint32_t agents;       ///< Without the obstacles.
  uint32_t planning;     ///< Waiting for their first route to a goal.
  uint32_t moving;       ///< On their way.
  uint32_t arrived;      ///< On their goal, or at rest beside those who got there first.
  uint32_t unreachable;  ///< With no route to their goal.
  int32_t is_at_rest;    ///< Whether nobody has anywhere to go.
} cairnway_crowd_counts;

/// The map may be edited between calls on the crowd.
CAIRNWAY_API cairnway_status cairnway_crowd_create(const cairnway_map* map, const cairnway_crowd_options* options, cairnway_crowd** crowd);
/// Adds an agent, which is idle if `goal` is null.
CAIRNWAY_API cairnway_status cairnway_crowd_add(cairnway_crowd* crowd, cairnway_position start, const cairnway_position* goal, const cairnway_agent_options* options, uint32_t* id);
/// The same with `closest`: the agent accepts goals in walls or off a mesh, and goes as near as it can.
CAIRNWAY_API cairnway_status cairnway_crowd_add_closest(cairnway_crowd* crowd, cairnway_position start, const cairnway_position* goal, const cairnway_agent_options* options, uint32_t* id);
/// Adds a disc that keeps its velocity, through walls too, and gives way to nobody.
CAIRNWAY_API cairnway_status cairnway_crowd_add_obstacle(cairnway_crowd* crowd, cairnway_position position, double radius, cairnway_point velocity, uint32_t* id);
/// Takes out an agent or an obstacle. Its id is never used again.
CAIRNWAY_API cairnway_status cairnway_crowd_remove(cairnway_crowd* crowd, uint32_t id);
/// Sends an agent to a goal by the cheapest route.
CAIRNWAY_API cairnway_status cairnway_crowd_set_goal(cairnway_crowd* crowd, uint32_t id, cairnway_position goal);
/// Sends it through these points in straight lines. Nothing is planned.
CAIRNWAY_API cairnway_status cairnway_crowd_follow(cairnway_crowd* crowd, uint32_t id, const cairnway_position* path, size_t count);
/// Sets an obstacle's velocity, or the one that an agent keeps as well as it can.
CAIRNWAY_API cairnway_status cairnway_crowd_set_velocity(cairnway_crowd* crowd, uint32_t id, cairnway_point velocity);
/// Makes an agent idle, or halts an obstacle.
CAIRNWAY_API cairnway_status cairnway_crowd_stop(cairnway_crowd* crowd, uint32_t id);
/// Puts an agent or an obstacle somewhere else at once. An agent keeps its orders.
CAIRNWAY_API cairnway_status cairnway_crowd_place(cairnway_crowd* crowd, uint32_t id, cairnway_position position);
/// Changes an agent's top speed, and its acceleration in proportion.
CAIRNWAY_API cairnway_status cairnway_crowd_set_speed(cairnway_crowd* crowd, uint32_t id, double speed);
/// Plans within the budget and moves everybody.
CAIRNWAY_API cairnway_status cairnway_crowd_step(cairnway_crowd* crowd, double dt, const cairnway_job* job);
/// One agent or obstacle. An unknown id is an error.
CAIRNWAY_API cairnway_status cairnway_crowd_agent(const cairnway_crowd* crowd, uint32_t id, cairnway_agent* agent);
/// All the agents and obstacles, in the order of their ids.
CAIRNWAY_API cairnway_status cairnway_crowd_agents(cairnway_crowd* crowd, cairnway_agents* agents);
/// It visits every agent to count the states.
CAIRNWAY_API cairnway_status cairnway_crowd_summary(const cairnway_crowd* crowd, cairnway_crowd_counts* counts);
/// Everything that later steps depend on, apart from the map.
CAIRNWAY_API cairnway_status cairnway_crowd_save(const cairnway_crowd* crowd, cairnway_bytes* bytes);
/// On an equal map, the crowd goes on exactly as the saved one does.
CAIRNWAY_API cairnway_status cairnway_crowd_restore(const cairnway_map* map, const void* bytes, size_t size, cairnway_crowd** crowd);
/// The map is freed separately.
CAIRNWAY_API void cairnway_crowd_free(cairnway_crowd* crowd);

// ---- Files, baking and requests: the library cairnway_files -------------------------------------

/// Reads any map that the command line reads. `options` is null, or a JSON object with the fields
/// of a `load` request, such as {"weight": "minutes"}.
CAIRNWAY_API cairnway_status cairnway_load_map(const char* path, const char* options, const cairnway_job* job, cairnway_map** map);
/// The same for bytes in memory, whose `name` gives the format.
CAIRNWAY_API cairnway_status cairnway_parse_map(const void* bytes, size_t size, const char* name, const char* options, const cairnway_job* job, cairnway_map** map);
/// A file in memory.
typedef struct cairnway_file {
  const char* name;   ///< What the other files call it. Its extension gives the format.
  const void* bytes;  ///< Read only during the call.
  size_t size;        ///< In bytes.
} cairnway_file;
/// Reads a map that refers to other files. It is the first of them, unless `find_main` is set.
CAIRNWAY_API cairnway_status cairnway_parse_files(const cairnway_file* files, size_t count, int32_t find_main, const char* options, const cairnway_job* job, cairnway_map** map);
/// Writes a .cairn file, with the indexes.
CAIRNWAY_API cairnway_status cairnway_save_cairn(const cairnway_map* map, const char* path);
/// The bytes that it would write.
CAIRNWAY_API cairnway_status cairnway_cairn_bytes(const cairnway_map* map, cairnway_bytes* bytes);
/// Grid calls take cells. This finds the one that holds a point in the coordinates of the file.
CAIRNWAY_API cairnway_status cairnway_grid_cell_at(const cairnway_map* map, cairnway_point point, cairnway_cell* cell);
/// From cells to the coordinates of the grid's file, if it has its own.
CAIRNWAY_API cairnway_status cairnway_grid_to_file(const cairnway_map* map, cairnway_point cells, cairnway_point* point);
/// What the file's reader found or decided, as JSON: a list of objects with a `topic` and a `text`.
CAIRNWAY_API cairnway_status cairnway_map_notes(const cairnway_map* map, cairnway_text* notes);
/// A place that the map's file names.
CAIRNWAY_API cairnway_status cairnway_map_find_place(const cairnway_map* map, const char* name, cairnway_point* point);

/// The triangles of a 3D level, with y up, and the agent to bake it for. NAN takes the default.
typedef struct cairnway_level {
  double agent_height;  ///< The headroom that it needs: 2.
  double agent_radius;  ///< Its distance from walls and ledges: 0.3 of its height.
  double agent_step;  ///< The highest step that it climbs: 0.45 of its height.
  double agent_slope;  ///< The steepest slope that it walks on, in degrees: 45.
  double voxel_size;  ///< The side of a voxel. The default resolves the radius and the slope.
  double voxel_height;  ///< The default resolves the step.
  const cairnway_position* points;  ///< In the level's own units.
  size_t point_count;  ///< The length of `points`.
  /// Positions in `points`: three for each triangle, anticlockwise from above.
  const uint32_t* corners;
  size_t triangle_count;  ///< A third of the length of `corners`.
  const uint32_t* materials;  ///< Null, or a position in the names for each triangle.
  const char* const* material_names;  ///< Those that can be walked on become the mesh's areas.
  size_t material_count;  ///< The length of `material_names`.
} cairnway_level;
/// A level without triangles, and the default agent.
CAIRNWAY_API cairnway_level cairnway_default_level(void);
/// The mesh of where the agent's centre can be.
CAIRNWAY_API cairnway_status cairnway_bake(const cairnway_level* level, const cairnway_job* job, cairnway_map** map);

/// Named maps that answer the requests of docs/requests.md, from any number of threads.
typedef struct cairnway_session cairnway_session;
/// Without `allow_files`, no request may name a file.
CAIRNWAY_API cairnway_status cairnway_session_create(int32_t allow_files, const cairnway_job* job, cairnway_session** session);
/// Shares a map with the session. Do not use the handle while a request might edit the map.
CAIRNWAY_API cairnway_status cairnway_session_add_map(const cairnway_session* session, const char* name, cairnway_map* map);
/// Answers one JSON request, and returns the answer's status. A request that edits has taken effect
/// even if its answer did not fit, so use a buffer that grows.
CAIRNWAY_API cairnway_status cairnway_session_answer(const cairnway_session* session, const char* request, cairnway_text* answer);
/// No request may be running.
CAIRNWAY_API void cairnway_session_free(cairnway_session* session);

// clang-format on
// NOLINTEND(modernize-*, readability-identifier-naming, bugprone-macro-parentheses)

#ifdef __cplusplus
}
#endif

#endif
