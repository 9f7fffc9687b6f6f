#include "capi/host.hpp"

namespace cairnway::testing {
namespace {

TEST(CGraphs, ANegativeCycleIsFoundAnywhere) {
  const CMap map = c_diamond();
  Grown<cairnway_ids> cycle;
  cairnway_cost cost;
  EXPECT_TRUE(is_ok(cairnway_graph_negative_cycle(map, {}, &cycle, &cost)));
  const cairnway_edge back{{.whole = -4, .is_whole = 1}, 3, 1};
  ASSERT_TRUE(is_ok(cairnway_graph_edit(map, &back, 1)));
  EXPECT_EQ(cairnway_graph_negative_cycle(map, {}, &cycle, &cost), CAIRNWAY_NEGATIVE_CYCLE);
  EXPECT_TRUE(cycle.list() == (Ids{1, 3, 1}) || cycle.list() == (Ids{3, 1, 3}));
  EXPECT_EQ(cost.whole, -2);
}

TEST(CGraphs, NodesHaveNamesAndPathsHaveSteps) {
  const CMap map = c_diamond();
  std::uint32_t goal = 0;
  Grown<cairnway_text> name;
  ASSERT_TRUE(is_ok(cairnway_graph_find_node(map, "d", &goal)));
  EXPECT_TRUE(is_refused(cairnway_graph_find_node(map, "z", {}), "'z'", CAIRNWAY_INVALID_NODE));
  ASSERT_TRUE(is_ok(cairnway_graph_node_name(map, goal, &name)));
  EXPECT_STREQ(name.items, "d");
  EXPECT_EQ(cairnway_graph_node_name(map, 5, &name), CAIRNWAY_INVALID_NODE);

  Grown<cairnway_paths> paths;
  Grown<cairnway_ids> nodes;
  Grown<cairnway_steps> steps;
  ASSERT_TRUE(is_ok(cairnway_graph_k_shortest(map, 0, goal, 5, {}, &paths, &nodes, &steps)));
  ASSERT_EQ(paths.count, 2U);
  EXPECT_EQ(paths.items[1].cost.whole, 5);
  EXPECT_TRUE(paths.items[0].optimal && !paths.items[1].optimal);
  EXPECT_EQ(nodes.list(), (Ids{0, 1, 3, 0, 2, 3}));
  EXPECT_EQ(steps.list().at(3).edge, 3U);
  EXPECT_EQ(steps.list().at(3).weight.whole, 3);

  const Ids starts = {0, 0, 2};
  const Ids goals = {1, 4, 3};
  ASSERT_TRUE(is_ok(cairnway_graph_find_paths(map, starts.data(), goals.data(), 3, {}, {}, &paths,
                                              &nodes, &steps)));
  EXPECT_EQ(paths.items[1].status, CAIRNWAY_UNREACHABLE);
  EXPECT_EQ(nodes.list(), (Ids{0, 1, 2, 3}));
  EXPECT_EQ(steps.count, 2U);
}

TEST(CGraphs, EditsAndWeightsReachAnIndex) {
  const CMap map = c_diamond();
  ASSERT_TRUE(is_ok(cairnway_map_prepare(map, {}, {})));
  cairnway_cost cost;
  const cairnway_edge closure{{INFINITY}, 0, 1};
  ASSERT_TRUE(is_ok(cairnway_graph_edit(map, &closure, 1)));
  ASSERT_TRUE(is_ok(cairnway_graph_cost(map, 0, 3, &cost)));
  EXPECT_EQ(cost.whole, 5);
  const std::int64_t vast = (std::int64_t{1} << 60) + 1;
  const std::int64_t weights[] = {1, 1, vast, 2};
  ASSERT_TRUE(is_ok(cairnway_graph_set_weights(map, weights, 4, CAIRNWAY_INT64, {})));
  ASSERT_TRUE(is_ok(cairnway_graph_cost(map, 0, 3, &cost)));
  EXPECT_EQ(cost.whole, vast + 2);
  EXPECT_EQ(cairnway_graph_cost(map, 0, 4, &cost), CAIRNWAY_UNREACHABLE);
  Grown<cairnway_edges> edges;
  ASSERT_TRUE(is_ok(cairnway_graph_read(map, &edges, {})));
  EXPECT_EQ(edges.list().at(0).weight.value, INFINITY);
}

TEST(CGraphs, WeightsKeepTheirValuesAndWholesAreNeverRounded) {
  const std::uint32_t from = 0;
  const std::uint32_t to = 1;
  const std::uint32_t large = UINT32_MAX;
  const float half = 0.5F;
  cairnway_graph_data data{&from, &to, &large, 1, 0, {}, {}, CAIRNWAY_UINT32};
  CMap map;
  Grown<cairnway_wholes> wholes;
  ASSERT_TRUE(is_ok(cairnway_graph_create(&data, map.out())));
  ASSERT_TRUE(is_ok(cairnway_graph_matrix(map, {}, 0, {}, 0, {}, {}, {}, &wholes, {})));
  EXPECT_EQ(wholes.list(), (std::vector<std::int64_t>{0, large, INT64_MAX, 0}));
  data.weights = &half;
  data.weight_type = CAIRNWAY_FLOAT;
  ASSERT_TRUE(is_ok(cairnway_graph_create(&data, map.out())));
  EXPECT_TRUE(
      is_refused(cairnway_graph_distances(map, &from, 1, {}, {}, {}, &wholes, {}), "whole"));
  const char* const twins[] = {"x", "x"};
  data.names = twins;
  data.node_count = 2;
  EXPECT_TRUE(is_refused(cairnway_graph_create(&data, map.out()), "two nodes are called 'x'"));
}

TEST(CGraphs, AStreamGivesTheRowsOfTheMatrixUntilItsSinkObjects) {
  const CMap map = c_diamond();
  struct Rows {
    Grown<cairnway_doubles> block;
    Doubles all;
  } rows;
  const auto keep = [](void* user, std::size_t first_row, std::size_t) -> cairnway_status {
    auto& [block, all] = *static_cast<Rows*>(user);
    EXPECT_EQ(first_row * 5, all.size());
    all.insert(all.end(), block.items, block.items + block.count);
    return CAIRNWAY_OK;
  };
  const auto object = [](void*, std::size_t, std::size_t) -> cairnway_status {
    cairnway_set_last_error("the disk is full");
    return CAIRNWAY_CANCELLED;
  };
  const auto stream = [&](cairnway_row_sink sink) {
    return cairnway_graph_stream_matrix(map, {}, 0, {}, 0, {}, {}, &rows.block, {}, {}, sink,
                                        &rows);
  };
  ASSERT_TRUE(is_ok(stream(keep)));
  ASSERT_TRUE(is_ok(cairnway_graph_matrix(map, {}, 0, {}, 0, {}, {}, &rows.block, {}, {})));
  EXPECT_EQ(rows.all, rows.block.list());
  EXPECT_TRUE(is_refused(stream(object), "the disk is full", CAIRNWAY_CANCELLED));
}

TEST(CGraphs, AnImplicitGraphIsSearchedThroughCallbacks) {
  cairnway_implicit_graph graph{};
  graph.neighbours = [](void*, std::int64_t node, cairnway_moves* moves) {
    cairnway_moves_add(moves, node + 1, 1);
    cairnway_moves_add(moves, node * 2, 1.5);
  };
  graph.is_goal = [](void*, std::int64_t node) { return node == 13 ? 1 : 0; };
  cairnway_path path;
  Grown<cairnway_wholes> nodes;
  ASSERT_TRUE(is_ok(cairnway_find_implicit_path(&graph, 1, CAIRNWAY_UNLIMITED, &path, &nodes)));
  EXPECT_EQ(nodes.list(), (std::vector<std::int64_t>{1, 2, 3, 6, 12, 13}));
  EXPECT_EQ(path.cost.value, 6);
  EXPECT_EQ(cairnway_find_implicit_path(&graph, 14, 20, &path, &nodes), CAIRNWAY_OUT_OF_BUDGET);
  graph.is_goal = [](void*, std::int64_t) -> std::int32_t { throw std::runtime_error("thrown"); };
  EXPECT_TRUE(is_refused(cairnway_find_implicit_path(&graph, 1, 9, &path, &nodes), "thrown"));
}

}  // namespace
}  // namespace cairnway::testing
