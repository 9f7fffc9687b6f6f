#include <math.h>

#include "record.h"

enum { agent_count = 160, step_count = 150 };

typedef void Edit(cairnway_map* map);

/// A point near the middle of the yard, so that agents meet.
static cairnway_position in_the_middle(Record* record) {
  const cairnway_position anywhere = random_position(record);
  return (cairnway_position){35 + anywhere.x * 0.3, 20 + anywhere.y * 0.3, 0};
}

/// Half of the agents share a goal. Those that would start in a wall are left out.
static void add_agents(Record* record, cairnway_crowd* crowd) {
  const cairnway_position meeting = in_the_middle(record);
  for (int index = 0; index < agent_count; ++index) {
    cairnway_agent_options options = cairnway_default_agent_options();
    options.radius = 0.25 + 0.1 * (index % 3);
    options.speed = 1 + up_to(record, 1.5);
    options.priority = index % 7 == 0;
    const cairnway_position start = in_the_middle(record);
    const cairnway_position goal = index % 2 == 0 ? meeting : in_the_middle(record);
    note(record, (uint64_t)cairnway_crowd_add(crowd, start, &goal, &options, NULL));
  }
  const cairnway_point velocity = {1.5, 0.2};
  must(cairnway_crowd_add_obstacle(crowd, (cairnway_position){34, 28, 0}, 1, velocity, NULL));
}

static void note_agents(Record* record, cairnway_crowd* crowd) {
  cairnway_agents agents = {0};
  must(cairnway_crowd_agents(crowd, &agents));
  for (size_t index = 0; index < agents.count; ++index) {
    const cairnway_agent* const agent = &agents.items[index];
    note_position(record, agent->position);
    note_double(record, agent->velocity.x);
    note_double(record, agent->velocity.y);
    note(record, (uint64_t)agent->state);
    note_call(record,
              agent->state == CAIRNWAY_AGENT_UNREACHABLE ? CAIRNWAY_UNREACHABLE : CAIRNWAY_OK);
  }
  cairnway_release(&agents);
}

static void save_and_restore_crowd(Record* record, const cairnway_map* map,
                                   cairnway_crowd** crowd) {
  cairnway_bytes bytes = {0};
  must(cairnway_crowd_save(*crowd, &bytes));
  note_bytes(record, &bytes);
  cairnway_crowd_free(*crowd);
  must(cairnway_crowd_restore(map, bytes.items, bytes.count, crowd));
  cairnway_release(&bytes);
}

static void run_crowd(Record* record, cairnway_map* map, Edit* edit) {
  cairnway_crowd* crowd = NULL;
  must(cairnway_crowd_create(map, NULL, &crowd));
  add_agents(record, crowd);
  for (int step = 1; step <= step_count; ++step) {
    must(cairnway_crowd_step(crowd, 0.1, record->job));
    if (step == step_count / 3) {
      edit(map);
    } else if (step == step_count / 2) {
      save_and_restore_crowd(record, map, &crowd);
    } else if (step % 30 == 0) {
      note_agents(record, crowd);
    }
  }
  cairnway_crowd_free(crowd);
  cairnway_map_free(map);
}

static void build_wall(cairnway_map* map) {
  for (int32_t y = 24; y < 32; ++y) {
    const cairnway_tile_edit edit = {INFINITY, {50, y}, NULL};
    must(cairnway_grid_edit(map, &edit, 1));
  }
}

static void drop_log(cairnway_map* map) {
  const cairnway_position ends[] = {{50, 24, 0}, {51, 31, 0}};
  const cairnway_obstacle obstacle = {0.5, NAN, ends, COUNT_OF(ends)};
  const cairnway_mesh_changes changes = {.add = &obstacle, .add_count = 1};
  must(cairnway_mesh_edit(map, &changes, NULL));
}

void grid_crowd(Record* record) {
  run_crowd(record, random_grid(record, 1, CAIRNWAY_TOPOLOGY_SQUARE), build_wall);
}

void mesh_crowd(Record* record) {
  run_crowd(record, random_mesh(record, 1), drop_log);
}
