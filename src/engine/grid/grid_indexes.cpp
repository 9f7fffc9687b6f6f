#include "engine/grid/grid_indexes.hpp"

#include <mutex>

namespace cairnway {
namespace {

/// An index adds up routes all over the map, and does not watch for overflow.
Result<> check_cost_range(const CompiledGrid& grid, Method method) {
  if (grid.costs().may_overflow()) {
    return Error{std::string(name_of(method)) +
                     " cannot serve costs this far apart; use astar, or make the dearest a wall",
                 Status::overflow};
  }
  return {};
}

}  // namespace

GridIndexes& GridIndexes::of(GridRules& rules) {
  if (!rules.has_indexes.load(std::memory_order_acquire)) {
    const std::lock_guard lock(rules.mutex);
    if (!rules.indexes) {
      rules.indexes = std::make_shared<GridIndexes>();
      rules.has_indexes.store(true, std::memory_order_release);
    }
  }
  return *rules.indexes;
}

void GridIndexes::count_bytes(GridRules& rules) const {
  rules.index_bytes =
      (exact.index ? exact.index->bytes() : 0) + (clusters.index ? clusters.index->bytes() : 0);
}

Result<const ExactIndex*> current_exact_index(GridRules& rules, const Job& job) {
  const CompiledGrid& grid = rules.compiled;
  CAIRNWAY_TRY(check_cost_range(grid, Method::indexed));
  GridIndexes& indexes = GridIndexes::of(rules);
  auto& [index, revision] = indexes.exact;
  if (indexes.exact.is_current(grid)) {
    return &*index;
  }
  const std::lock_guard lock(rules.mutex);
  if (!indexes.exact.is_current(grid)) {
    if (!index || !index->repair(grid, revision, job)) {
      index.reset();
      auto built = ExactIndex::build(grid, indexes.limits, job);
      CAIRNWAY_TRY(built);
      index = *std::move(built);
    }
    indexes.count_bytes(rules);
    revision.store(grid.revision(), std::memory_order_release);
  }
  return &*index;
}

Result<const ClusterGraph*> current_clusters(GridRules& rules, const Job& job) {
  const CompiledGrid& grid = rules.compiled;
  CAIRNWAY_TRY(check_cost_range(grid, Method::hpa));
  if (grid.has_links()) {
    return Error{"hpa cannot serve a grid with links; use astar or indexed"};
  }
  GridIndexes& indexes = GridIndexes::of(rules);
  auto& [graph, revision] = indexes.clusters;
  if (indexes.clusters.is_current(grid)) {
    return &*graph;
  }
  const std::lock_guard lock(rules.mutex);
  if (graph) {
    CAIRNWAY_TRY(graph->catch_up(grid, job));
  } else {
    auto built = ClusterGraph::build(grid, job);
    CAIRNWAY_TRY(built);
    graph = *std::move(built);
  }
  indexes.count_bytes(rules);
  revision.store(grid.revision(), std::memory_order_release);
  return &*graph;
}

Result<const ClusterGraph*> plan_by_clusters(GridWorkspace& workspace, Site start, Site goal,
                                             ClusterPlan& plan, std::uint64_t& expanded) {
  auto graph = current_clusters(workspace.rules());
  CAIRNWAY_TRY(graph);
  auto& planner = IndexScratch::of(workspace).planner;
  if (!planner) {
    planner = std::make_unique<ClusterPlanner>();
  }
  const Status status = planner->plan(workspace.grid(), **graph, start, goal, workspace.steps,
                                      workspace.memory, plan, expanded);
  // The ends are in one part, and without links that proves that there is a route.
  if (status != Status::ok) {
    return forged_index();
  }
  return graph;
}

Error forged_index() {
  return {"the index that was loaded does not fit its map; prepare the map again"};
}

}  // namespace cairnway
