#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// A way to search. Each kind of map offers some of these and refuses the rest by name.
enum class Method : std::uint8_t {
  automatic,  ///< The fastest method at hand that gives the optimal answer.
  bfs,
  dfs,
  dijkstra,
  astar_list,
  astar_heap,
  astar,
  bstar,
  jps,
  hpa,
  dstar_lite,
  any_angle,
  indexed,
  bellman_ford,
  spfa,
  floyd_warshall,
  johnson,
  corridor,
};

template <>
struct EnumNames<Method> {
  static constexpr std::string_view what = "method";
  static constexpr auto values = std::to_array<std::string_view>(
      {"auto", "bfs", "dfs", "dijkstra", "astar-list", "astar-heap", "astar", "bstar", "jps", "hpa",
       "dstar-lite", "any-angle", "indexed", "bellman-ford", "spfa", "floyd-warshall", "johnson",
       "corridor"});
};

}  // namespace cairnway
