// A program of its own, because it replaces the global allocator.

#include <gtest/gtest.h>

#include <cstdlib>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"
#include "support/plain_graph.hpp"
#include "support/random_grid.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace cairnway::testing {
namespace {

TEST(WarmQuery, AllocatesNothing) {
  Random random(1);
  const Rows rows = block_rows(random, 120, 90, 80, 10);
  const GridMap map(*Grid::from_rows(rows));
  for (const Method method :
       {Method::automatic, Method::astar, Method::astar_heap, Method::dijkstra, Method::bfs,
        Method::bstar, Method::dstar_lite, Method::indexed, Method::hpa}) {
    const PathOptions options = {.method = method, .smooth = Smooth::taut, .closest = true};
    GridSearch search;
    GridPath path;
    const auto allocations_in_a_pass = [&] {
      const std::size_t before = allocations;
      Random ends(2);
      for (int query = 0; query < 30; ++query) {
        const Cell start = random_open_cell(ends, rows);
        map.find_path(start, random_cell(ends, rows), options, search, path);
      }
      return allocations - before;
    };
    EXPECT_GT(allocations_in_a_pass(), 0U);
    EXPECT_EQ(allocations_in_a_pass(), 0U) << name_of(method);
  }
}

TEST(WarmMeshQuery, AllocatesNothing) {
  Random random(1);
  const Rows rows = block_rows(random, 60, 50, 40, 6);
  const MeshMap map(*mesh_from_grid(GridMap(*Grid::from_rows(rows))));
  for (const MeshPathOptions& options : std::vector<MeshPathOptions>{{Method::any_angle},
                                                                     {Method::indexed},
                                                                     {Method::corridor},
                                                                     {Method::any_angle, {0.4}},
                                                                     {Method::corridor, {0.4}}}) {
    MeshSearch search;
    MeshPath path;
    const auto allocations_in_a_pass = [&] {
      const std::size_t before = allocations;
      Random ends(2);
      for (int query = 0; query < 20; ++query) {
        const Point start = centre_of(random_open_cell(ends, rows));
        const Point goal = centre_of(random_open_cell(ends, rows));
        map.find_path({start.x, start.y}, {goal.x, goal.y}, options, search, path);
      }
      return allocations - before;
    };
    EXPECT_GT(allocations_in_a_pass(), 0U);
    EXPECT_EQ(allocations_in_a_pass(), 0U) << name_of(options.method);
  }
}

TEST(WarmGraphQuery, AllocatesNothing) {
  Random random(1);
  EdgeList edges;
  for (const auto [from, to, weight] : street_graph(random, 60, 50, 1, 99).edges) {
    edges.add(from, to, weight);
  }
  const GraphMap map(*Graph::build(std::move(edges)));
  for (const Method method : {Method::automatic, Method::bfs, Method::dfs}) {
    GraphSearch search;
    GraphPath path;
    std::size_t before = 0;
    for (int pass = 0; pass < 3; ++pass) {
      before = allocations;
      for (NodeId start = 0; start < 2900; start += 97) {
        map.find_path(start, 2900 - start, {method}, search, path);
      }
    }
    EXPECT_EQ(allocations, before) << name_of(method);
  }
}

}  // namespace
}  // namespace cairnway::testing
