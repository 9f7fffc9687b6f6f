#pragma once

#include "engine/grid/workspace.hpp"

namespace cairnway {

/// The method that serves `options` on the workspace's rules, or why the one named cannot.
Result<Method> choose_method(GridWorkspace& workspace, const PathOptions& options);

/// Whether the method promises the cheapest path.
constexpr bool is_optimal(Method method) {
  return method != Method::bfs && method != Method::dfs && method != Method::bstar &&
         method != Method::hpa;
}

/// Whether the method reads only what was compiled or prepared, and so cannot see obstacles.
constexpr bool ignores_obstacles(Method method) {
  return method == Method::jps || method == Method::indexed || method == Method::hpa ||
         method == Method::any_angle;
}

}  // namespace cairnway
