#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

const double round_the_hole = 2 + 2 * std::sqrt(10.0);

double mesh_cost(const cairnway_map* map, const cairnway_mesh_options* options = nullptr) {
  cairnway_path path;
  cairnway_mesh_find_path(map, {1, 5}, {9, 5}, options, &path, {}, {});
  return path.cost.value;
}

TEST(CMeshes, PathsFollowTheOptions) {
  const CMap map = c_courtyard();
  EXPECT_NEAR(mesh_cost(map), round_the_hole, 1e-9);
  CSearch search;
  ASSERT_TRUE(is_ok(cairnway_search_create(search.out())));
  const cairnway_terrain wet{3, "lawn"};
  cairnway_mesh_options options = cairnway_default_mesh_options();
  options.search = search;
  options.radius = 0.5;
  EXPECT_GT(mesh_cost(map, &options), round_the_hole + 0.1);
  options.radius = 0;
  options.terrain = &wet;
  options.terrain_count = 1;
  EXPECT_NEAR(mesh_cost(map, &options), 3 * round_the_hole, 1e-9);

  const cairnway_position ends[] = {{1, 5}, {9, 5}, {1, 8}};
  Grown<cairnway_doubles> costs;
  cairnway_path path;
  ASSERT_TRUE(is_ok(cairnway_mesh_matrix(map, ends, 1, ends, 3, {}, {}, &costs)));
  EXPECT_EQ(costs.list(), (Doubles{0, mesh_cost(map), 3}));
  ASSERT_TRUE(
      is_ok(cairnway_mesh_find_path_to_nearest(map, ends[0], &ends[1], 2, {}, &path, {}, {})));
  EXPECT_EQ(path.cost.value, 3);
}

TEST(CMeshes, EditsAddObstaclesAndLinks) {
  const CMap map = c_courtyard();
  const cairnway_position fence[] = {{5, -1}, {5, 11}};
  const cairnway_obstacle obstacle{0.2, NAN, fence, 2};
  const cairnway_mesh_changes cut{.add = &obstacle, .add_count = 1};
  std::uint32_t number = 0;
  cairnway_ids numbers{&number, 0};
  EXPECT_EQ(cairnway_mesh_edit(map, &cut, &numbers), CAIRNWAY_BUFFER_TOO_SMALL);
  EXPECT_EQ(c_info(map).revision, 0U);
  numbers.capacity = 1;
  ASSERT_TRUE(is_ok(cairnway_mesh_edit(map, &cut, &numbers)));
  EXPECT_EQ(mesh_cost(map), INFINITY);

  const cairnway_mesh_link jump{{3, 5}, {7, 5}, NAN, "jump"};
  const cairnway_mesh_changes link{.links = &jump, .link_count = 1};
  Grown<cairnway_ids> links;
  ASSERT_TRUE(is_ok(cairnway_mesh_edit(map, &link, {})));
  ASSERT_TRUE(is_ok(cairnway_mesh_find_path(map, {1, 5}, {9, 5}, {}, {}, {}, &links)));
  EXPECT_EQ(links.list(), (Ids{CAIRNWAY_NO_ID, 0, CAIRNWAY_NO_ID, CAIRNWAY_NO_ID}));
  const cairnway_mesh_changes undo{.remove = &number, .remove_count = 1, .set_links = 1};
  ASSERT_TRUE(is_ok(cairnway_mesh_edit(map, &undo, {})));
  EXPECT_NEAR(mesh_cost(map), round_the_hole, 1e-9);
}

TEST(CMeshes, LocalQuestions) {
  const CMap map = c_courtyard();
  cairnway_place place;
  cairnway_ray ray;
  ASSERT_TRUE(is_ok(cairnway_mesh_nearest(map, {4.5, 5}, {}, &place)));
  EXPECT_EQ(place.distance, 0.5);
  EXPECT_EQ(cairnway_mesh_line(map, {1, 5}, {9, 5}, {}, &ray), CAIRNWAY_UNREACHABLE);
  EXPECT_NEAR(ray.hit.x, 4, 1e-9);
  EXPECT_EQ(ray.normal.x, -1);
  ASSERT_TRUE(is_ok(cairnway_mesh_slide(map, {1, 1}, {-2, 3}, {}, &place)));
  EXPECT_NEAR(place.position.y, 3, 1e-6);
  ASSERT_TRUE(is_ok(cairnway_mesh_random_point(map, {1, 1}, 5, 0.5, {}, &place)));
  EXPECT_LE(std::hypot(place.position.x - 1, place.position.y - 1), 0.5);
}

TEST(CMeshes, ComeFromPolygonsAndGridsAndCanBeReadBack) {
  const cairnway_point points[] = {{0, 0}, {5, 0}, {10, 0}, {10, 9}, {5, 9}, {0, 9}};
  const std::uint32_t corners[] = {0, 1, 4, 5, 1, 2, 3, 4};
  const std::uint8_t walls[] = {0, 1, 0, 0, 0, 0, 0, 1};
  const std::uint32_t sizes[] = {4, 4};
  CMap map;
  ASSERT_TRUE(is_ok(cairnway_mesh_from_polygons(points, 6, corners, {}, sizes, 2, map.out())));
  EXPECT_EQ(mesh_cost(map), 8);
  ASSERT_TRUE(is_ok(cairnway_mesh_from_polygons(points, 6, corners, walls, sizes, 2, map.out())));
  EXPECT_EQ(mesh_cost(map), INFINITY);

  ASSERT_TRUE(is_ok(cairnway_mesh_from_grid(c_grid({".3"}), {}, map.out())));
  Grown<cairnway_positions> outlines;
  Grown<cairnway_ids> lengths;
  Grown<cairnway_ids> areas;
  ASSERT_TRUE(is_ok(cairnway_mesh_read(map, &outlines, &lengths, &areas)));
  EXPECT_EQ(lengths.list(), (Ids{4, 4}));
  EXPECT_EQ(outlines.count, 8U);
  double costs[2] = {};
  for (std::size_t polygon = 0; polygon < 2; ++polygon) {
    EXPECT_TRUE(is_ok(cairnway_mesh_area(map, areas.items[polygon], &costs[polygon], {})));
  }
  EXPECT_EQ(costs[0] + costs[1], 4);
}

cairnway_agent agent_after(cairnway_crowd* crowd, std::uint32_t id, int steps) {
  for (int step = 0; step < steps; ++step) {
    EXPECT_TRUE(is_ok(cairnway_crowd_step(crowd, 0.1, {})));
  }
  cairnway_agent agent;
  EXPECT_TRUE(is_ok(cairnway_crowd_agent(crowd, id, &agent)));
  return agent;
}

TEST(CCrowds, AgentsObeyEachOrderAfterTheMapsHandleIsFreed) {
  CCrowd crowd;
  EXPECT_TRUE(is_refused(cairnway_crowd_create(c_diamond(), {}, crowd.out()), "not a graph"));
  ASSERT_TRUE(is_ok(cairnway_crowd_create(c_courtyard(), {}, crowd.out())));
  std::uint32_t id = 0;
  std::uint32_t cart = 0;
  ASSERT_TRUE(is_ok(cairnway_crowd_add_obstacle(crowd, {20, 0}, 1, {1, 0}, &cart)));
  ASSERT_TRUE(is_ok(cairnway_crowd_add(crowd, {1, 5}, {}, {}, &id)));
  ASSERT_TRUE(is_ok(cairnway_crowd_set_goal(crowd, id, {9, 5})));
  EXPECT_EQ(agent_after(crowd, id, 100).state, CAIRNWAY_AGENT_ARRIVED);
  EXPECT_NEAR(agent_after(crowd, cart, 0).position.x, 30, 1e-3);
  const cairnway_position path[] = {{9, 8}, {7, 8}};
  ASSERT_TRUE(is_ok(cairnway_crowd_follow(crowd, id, path, 2)));
  EXPECT_NEAR(agent_after(crowd, id, 60).position.x, 7, 0.1);
  ASSERT_TRUE(is_ok(cairnway_crowd_place(crowd, id, {1, 1})));
  ASSERT_TRUE(is_ok(cairnway_crowd_set_speed(crowd, id, 0.5)));
  ASSERT_TRUE(is_ok(cairnway_crowd_set_velocity(crowd, id, {2, 0})));
  EXPECT_NEAR(agent_after(crowd, id, 10).velocity.x, 0.5, 1e-3);
  ASSERT_TRUE(is_ok(cairnway_crowd_stop(crowd, id)));
  EXPECT_EQ(agent_after(crowd, id, 1).state, CAIRNWAY_AGENT_IDLE);
  ASSERT_TRUE(is_ok(cairnway_crowd_remove(crowd, cart)));
  EXPECT_NE(cairnway_crowd_remove(crowd, cart), CAIRNWAY_OK);
  cairnway_crowd_counts counts;
  ASSERT_TRUE(is_ok(cairnway_crowd_summary(crowd, &counts)));
  EXPECT_EQ(counts.agents, 1U);
  EXPECT_GT(counts.paths, 0U);
}

TEST(CCrowds, ClosestSendsAnAgentUpToAWall) {
  const CMap map = c_grid({"......", "....#.", "......"});
  CCrowd crowd;
  const cairnway_position in_wall{4, 1};
  std::uint32_t id = 0;
  ASSERT_TRUE(is_ok(cairnway_crowd_create(map, {}, crowd.out())));
  EXPECT_EQ(cairnway_crowd_add(crowd, {0, 1}, &in_wall, {}, &id), CAIRNWAY_GOAL_BLOCKED);
  ASSERT_TRUE(is_ok(cairnway_crowd_add_closest(crowd, {0, 1}, &in_wall, {}, &id)));
  const cairnway_agent agent = agent_after(crowd, id, 200);
  EXPECT_EQ(agent.state, CAIRNWAY_AGENT_UNREACHABLE);
  EXPECT_LT(std::hypot(agent.position.x - 4, agent.position.y - 1), 1.5);
}

TEST(CCrowds, ARestoredCrowdGoesOnAlike) {
  const CMap map = c_grid({"......", "..##..", "......"});
  CCrowd crowd;
  CCrowd copy;
  const cairnway_crowd_options options = cairnway_default_crowd_options();
  cairnway_agent_options kind = cairnway_default_agent_options();
  kind.radius = 0.25;
  const cairnway_position goal{5, 1};
  ASSERT_TRUE(is_ok(cairnway_crowd_create(map, &options, crowd.out())));
  ASSERT_TRUE(is_ok(cairnway_crowd_add(crowd, {0, 1}, &goal, &kind, {})));
  EXPECT_EQ(agent_after(crowd, 0, 5).radius, 0.25);
  Grown<cairnway_bytes> saved;
  ASSERT_TRUE(is_ok(cairnway_crowd_save(crowd, &saved)));
  EXPECT_EQ(cairnway_crowd_restore(map, saved.items, saved.count - 1, copy.out()), CAIRNWAY_ERROR);
  ASSERT_TRUE(is_ok(cairnway_crowd_restore(map, saved.items, saved.count, copy.out())));
  EXPECT_EQ(agent_after(copy, 0, 20).position.x, agent_after(crowd, 0, 20).position.x);
}

}  // namespace
}  // namespace cairnway::testing
