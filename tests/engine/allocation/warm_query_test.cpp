// A program of its own, because it replaces the global allocator.

#include <gtest/gtest.h>

#include <cstdlib>

#include "cairnway/engine/grid_map.hpp"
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

}  // namespace
}  // namespace cairnway::testing
