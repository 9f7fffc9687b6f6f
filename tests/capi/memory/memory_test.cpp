// A program of its own, because it replaces operator new.
#include <functional>

#include "capi/host.hpp"
#include "support/failing_allocations.hpp"

namespace cairnway::testing {
namespace {

using Use = std::function<cairnway_status(cairnway_map*, cairnway_job*)>;

CMap small_grid() {
  return c_grid({".#..3", ".#.#.", "...#."});
}

/// Lets `use` have one allocation more each time, until it has enough.
void starve(CMap (*make)(), const Use& use) {
  CJob job;
  ASSERT_TRUE(is_ok(cairnway_job_create(2, job.out())));
  for (std::int64_t allowed = 0;; ++allowed) {
    const CMap map = make();
    first_to_fail = allocations + allowed;
    const cairnway_status status = use(map, job);
    first_to_fail = INT64_MAX;
    if (status == CAIRNWAY_OK) {
      EXPECT_GT(allowed, 0);
      return;
    }
    ASSERT_TRUE(is_refused(status, "not enough memory", CAIRNWAY_OUT_OF_MEMORY));
    ASSERT_TRUE(is_refused(cairnway_map_info(map, {}), "free it", CAIRNWAY_OUT_OF_MEMORY));
  }
}

cairnway_status prepare(cairnway_map* map, cairnway_job* job) {
  return cairnway_map_prepare(map, job, {});
}

cairnway_status move_crowd(cairnway_map* map, cairnway_job* job) {
  CCrowd crowd;
  const cairnway_position goal{2, 2};
  cairnway_status status = cairnway_crowd_create(map, {}, crowd.out());
  status = status != CAIRNWAY_OK ? status : cairnway_crowd_add(crowd, {0, 0}, &goal, {}, {});
  return status != CAIRNWAY_OK ? status : cairnway_crowd_step(crowd, 0.1, job);
}

TEST(CMemory, RunningOutAnywhereOnAGridIsAStatus) {
  starve(small_grid, prepare);
  starve(small_grid, move_crowd);
  starve(small_grid, [](cairnway_map* map, cairnway_job* job) {
    const cairnway_cell ends[] = {{0, 0}, {4, 2}, {2, 0}, {0, 2}};
    return cairnway_grid_find_paths(map, ends, &ends[1], 3, {}, job, {}, {}, {});
  });
}

TEST(CMemory, RunningOutAnywhereOnAGraphIsAStatus) {
  starve(c_diamond, prepare);
  starve(c_diamond, [](cairnway_map* map, cairnway_job* job) {
    return cairnway_graph_matrix(map, {}, 0, {}, 0, {}, job, {}, {}, {});
  });
}

TEST(CMemory, RunningOutAnywhereOnAMeshIsAStatus) {
  starve(c_courtyard, prepare);
  starve(c_courtyard, move_crowd);
  starve(c_courtyard, [](cairnway_map* map, cairnway_job*) {
    const cairnway_position centre{2, 2};
    const cairnway_obstacle barrel{1, NAN, &centre, 1};
    const cairnway_mesh_changes changes{.add = &barrel, .add_count = 1};
    return cairnway_mesh_edit(map, &changes, {});
  });
}

TEST(CMemory, AWarmSearchAllocatesNothing) {
  const CMap maps[] = {small_grid(), c_diamond(), c_courtyard()};
  CSearch search;
  ASSERT_TRUE(is_ok(cairnway_search_create(search.out())));
  auto on_grid = cairnway_default_grid_options();
  auto on_graph = cairnway_default_graph_options();
  auto on_mesh = cairnway_default_mesh_options();
  on_grid.search = on_graph.search = on_mesh.search = search;
  Grown<cairnway_cells> cells;
  Grown<cairnway_ids> nodes;
  Grown<cairnway_positions> points;
  std::int64_t before = 0;
  for (int round = 0; round < 3; ++round) {
    before = allocations;
    ASSERT_EQ(cairnway_grid_find_path(maps[0], {0, 0}, {4, 2}, &on_grid, {}, &cells, {}), 0);
    ASSERT_EQ(cairnway_graph_find_path(maps[1], 0, 3, &on_graph, {}, &nodes, {}), 0);
    ASSERT_EQ(cairnway_mesh_find_path(maps[2], {1, 5}, {9, 5}, &on_mesh, {}, &points, {}), 0);
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace cairnway::testing
