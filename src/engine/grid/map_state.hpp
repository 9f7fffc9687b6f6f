#pragma once

#include "cairnway/core/pool.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "engine/grid/rules_cache.hpp"

namespace cairnway {

struct GridMap::State {
  explicit State(Grid tiles) : grid(std::move(tiles)) {}

  Grid grid;
  RulesCache rules;
  Pool<GridSearch> workspaces;
};

}  // namespace cairnway
