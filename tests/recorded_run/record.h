// What the stages of the recorded run share. C leaves the order of arguments open, so no expression
// here draws two random numbers.
#ifndef CAIRNWAY_TESTS_RECORD_H
#define CAIRNWAY_TESTS_RECORD_H

#include "cairnway/cairnway.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// The state of one stage, and buffers that its calls reuse.
typedef struct Record {
  const cairnway_job* job;
  uint64_t hash;
  uint64_t random;
  unsigned calls;
  unsigned calls_ok;
  cairnway_paths paths;
  cairnway_cells cells;
  cairnway_points points;
  cairnway_positions positions;
  cairnway_ids ids;
  cairnway_ids more_ids;
  cairnway_doubles costs;
  cairnway_steps steps;
} Record;

/// A whole number from 0 up to, but not including, `bound`.
int32_t below(Record* record, int32_t bound);
/// A number between 0 and `most` that uses every bit of a double.
double up_to(Record* record, double most);

void note(Record* record, uint64_t word);
void note_double(Record* record, double number);
void note_position(Record* record, cairnway_position position);
void note_path(Record* record, const cairnway_path* path);
/// Notes the status of a call and what it left in the record's buffers, and empties those.
void note_call(Record* record, cairnway_status status);
/// Ends the program unless a call was answered `ok`.
void must(cairnway_status status);
/// Notes the saved bytes of a map, and replaces it with what they restore.
void save_and_restore(Record* record, cairnway_map** map);
void note_bytes(Record* record, const cairnway_bytes* bytes);

enum { grid_width = 150, grid_height = 90 };
/// Scattered walls, on even ground or among patches of terrain.
cairnway_map* random_grid(Record* record, int has_terrain, int32_t topology);
cairnway_cell random_cell(Record* record);
/// A yard of 100 by 60 with pillars, and perhaps with mud.
cairnway_map* random_mesh(Record* record, int has_mud);
cairnway_position random_position(Record* record);

void grid_methods(Record* record);
void grid_options(Record* record);
void grid_edits(Record* record);
void grid_indexes(Record* record);
void flow_fields(Record* record);
void graph_paths(Record* record);
void graph_costs(Record* record);
void graph_index(Record* record);
void mesh_paths(Record* record);
void mesh_edits(Record* record);
void mesh_index(Record* record);
void geography(Record* record);
void grid_crowd(Record* record);
void mesh_crowd(Record* record);

#endif
