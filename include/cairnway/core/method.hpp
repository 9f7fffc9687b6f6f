#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// A way to search. Each kind of map offers some of these and refuses the rest by name.
enum class Method : std::uint8_t {
  automatic,       ///< The fastest method at hand that gives the optimal answer.
  bfs,             ///< The fewest steps, whatever they cost.
  dfs,             ///< Any route, found depth first.
  dijkstra,        ///< No estimate. A path on a graph is searched from both ends.
  astar_list,      ///< On grids: A* with an open list that is scanned, for teaching.
  astar_heap,      ///< On grids: A* with a binary heap, for teaching.
  astar,           ///< On grids, and on graphs whose nodes have coordinates.
  bstar,           ///< On grids: heads for the goal and follows walls. Seldom the cheapest.
  jps,             ///< Jump point search, on grids of one cost without links or hexagons.
  hpa,             ///< On grids without links: from cluster to cluster, and nearly the cheapest.
  dstar_lite,      ///< On grids: a search that is kept, and repaired after edits.
  any_angle,       ///< The shortest path in any direction, on grids and flat meshes of one cost.
  indexed,         ///< With an exact index, which is built if there is none.
  bellman_ford,    ///< On graphs with any weights, in rounds. It can keep to a number of stops.
  spfa,            ///< On graphs with any weights, from a queue.
  floyd_warshall,  ///< For matrices of dense graphs.
  johnson,         ///< Shifts a graph's negative weights once, and then searches as Dijkstra does.
  corridor,        ///< On any mesh: A* over polygons, pulled taut. Not always the cheapest.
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
