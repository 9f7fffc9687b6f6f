#include "record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "recorded_run.h"

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014) serves the hash and the generator.
static const uint64_t golden_gamma = UINT64_C(0x9e3779b97f4a7c15);

static uint64_t mixed(uint64_t word) {
  word = (word ^ (word >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  word = (word ^ (word >> 27)) * UINT64_C(0x94d049bb133111eb);
  return word ^ (word >> 31);
}

static uint64_t next_random(Record* record) {
  record->random += golden_gamma;
  return mixed(record->random);
}

int32_t below(Record* record, int32_t bound) {
  return (int32_t)(next_random(record) % (uint64_t)bound);
}

double up_to(Record* record, double most) {
  return (double)(next_random(record) >> 11) * 0x1p-53 * most;
}

void note(Record* record, uint64_t word) {
  record->hash = mixed(record->hash + golden_gamma + word);
}

void note_double(Record* record, double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof(bits));
  note(record, bits);
}

void note_position(Record* record, cairnway_position position) {
  note_double(record, position.x);
  note_double(record, position.y);
  note_double(record, position.z);
}

void note_path(Record* record, const cairnway_path* path) {
  note_double(record, path->cost.value);
  note(record, (uint64_t)path->cost.whole);
  note(record, path->expanded);
  note(record, (uint64_t)path->status);
  note(record, (uint64_t)path->method);
  note(record, path->node_count);
  note(record, path->point_count);
}

/// For items without padding. Every platform that is tested is little-endian.
static void note_items(Record* record, const void* items, size_t* count, size_t item_bytes) {
  const size_t size = *count * item_bytes;
  note(record, *count);
  for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, (const char*)items + done,
           size - done < sizeof(word) ? size - done : sizeof(word));
    note(record, word);
  }
  *count = 0;
}

void note_bytes(Record* record, const cairnway_bytes* bytes) {
  size_t count = bytes->count;
  note_items(record, bytes->items, &count, 1);
}

void must(cairnway_status status) {
  if (status != CAIRNWAY_OK) {
    fprintf(stderr, "The recorded run was refused: %s\n", cairnway_last_error());
    exit(EXIT_FAILURE);
  }
}

void note_call(Record* record, cairnway_status status) {
  must(status < CAIRNWAY_OVERFLOW ? CAIRNWAY_OK : status);
  record->calls += 1;
  record->calls_ok += status == CAIRNWAY_OK;
  note(record, (uint64_t)status);
  for (size_t index = 0; index < record->paths.count; ++index) {
    note_path(record, &record->paths.items[index]);
  }
  for (size_t index = 0; index < record->steps.count; ++index) {
    note_double(record, record->steps.items[index].weight.value);
    note(record, record->steps.items[index].edge);
  }
  record->paths.count = 0;
  record->steps.count = 0;
  note_items(record, record->cells.items, &record->cells.count, sizeof(cairnway_cell));
  note_items(record, record->points.items, &record->points.count, sizeof(cairnway_point));
  note_items(record, record->positions.items, &record->positions.count, sizeof(cairnway_position));
  note_items(record, record->ids.items, &record->ids.count, sizeof(uint32_t));
  note_items(record, record->more_ids.items, &record->more_ids.count, sizeof(uint32_t));
  note_items(record, record->costs.items, &record->costs.count, sizeof(double));
}

void save_and_restore(Record* record, cairnway_map** map) {
  cairnway_bytes bytes = {0};
  must(cairnway_map_save(*map, &bytes));
  note_bytes(record, &bytes);
  cairnway_map_free(*map);
  must(cairnway_map_restore(bytes.items, bytes.count, map));
  cairnway_release(&bytes);
}

static const struct {
  const char* name;
  void (*run)(Record* record);
} stages[] = {
    {"grid-methods", grid_methods}, {"grid-options", grid_options}, {"grid-edits", grid_edits},
    {"grid-indexes", grid_indexes}, {"flow-fields", flow_fields},   {"graph-paths", graph_paths},
    {"graph-costs", graph_costs},   {"graph-index", graph_index},   {"mesh-paths", mesh_paths},
    {"mesh-edits", mesh_edits},     {"mesh-index", mesh_index},     {"geography", geography},
    {"grid-crowd", grid_crowd},     {"mesh-crowd", mesh_crowd},
};

static int write_hash(char* line, const char* name, uint64_t hash) {
  return sprintf(line, "%-13s %08lx%08lx", name, (unsigned long)(hash >> 32),
                 (unsigned long)(hash & UINT32_MAX));
}

void recorded_run(const cairnway_job* job, char report[recorded_run_report_bytes]) {
  Record whole = {0};
  for (size_t stage = 0; stage < COUNT_OF(stages); ++stage) {
    Record record = {.job = job, .random = stage};
    stages[stage].run(&record);
    note(&whole, record.hash);
    report += write_hash(report, stages[stage].name, record.hash);
    report += sprintf(report, " %u/%u\n", record.calls_ok, record.calls);
    void* const buffers[] = {&record.paths, &record.cells,    &record.points, &record.positions,
                             &record.ids,   &record.more_ids, &record.costs,  &record.steps};
    for (size_t index = 0; index < COUNT_OF(buffers); ++index) {
      cairnway_release(buffers[index]);
    }
  }
  report += write_hash(report, "all", whole.hash);
  sprintf(report, "\n");
}
