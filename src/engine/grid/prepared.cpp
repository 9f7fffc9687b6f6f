#include "engine/grid/prepared.hpp"

#include "engine/grid/grid_indexes.hpp"

namespace cairnway {
namespace {

Result<> find_route_by_clusters(GridWorkspace& workspace, Site start, Site goal, Route& route,
                                std::uint64_t& expanded) {
  ClusterPlan& plan = IndexScratch::of(workspace).plan;
  const auto graph = plan_by_clusters(workspace, start, goal, plan, expanded);
  CAIRNWAY_TRY(graph);
  route.clear();
  route.turns.push_back(workspace.grid().lattice().coordinates_of(start));
  for (std::size_t piece = 0; piece < plan.pieces.size(); ++piece) {
    if (!plan.extend(piece, **graph, route)) {
      return forged_index();
    }
  }
  return {};
}

bool has_exact_index(GridRules& rules) {
  return rules.has_indexes.load(std::memory_order_acquire) &&
         rules.indexes->exact.is_current(rules.compiled);
}

Result<GridIndexInfo> prepare_exact_index(GridRules& rules, IndexLimits limits, const Job& job) {
  GridIndexes& indexes = GridIndexes::of(rules);
  if (limits != IndexLimits() && limits != indexes.limits) {
    indexes.limits = limits;
    indexes.exact.revision = Revised<ExactIndex>::never;
    indexes.exact.index.reset();
  }
  const auto index = current_exact_index(rules, job);
  CAIRNWAY_TRY(index);
  return GridIndexInfo{(*index)->kind(), (*index)->bytes()};
}

Result<GridIndexInfo> prepare_clusters(GridRules& rules, IndexLimits limits, const Job& job) {
  if (limits != IndexLimits()) {
    return Error{std::string(limits.bytes ? "max_bytes" : "max_work") +
                 " applies to indexed, and not to hpa"};
  }
  const bool was_current = GridIndexes::of(rules).clusters.is_current(rules.compiled);
  const auto graph = current_clusters(rules, job);
  CAIRNWAY_TRY(graph);
  return GridIndexInfo{GridIndexKind::clusters, (*graph)->bytes(),
                       was_current ? 0 : (*graph)->last_rebuilt()};
}

}  // namespace

bool has_index(GridWorkspace& workspace) {
  return has_exact_index(workspace.rules());
}

Result<> build_index_for(Method method, GridRules& rules, const Job& job) {
  if (method == Method::hpa) {
    CAIRNWAY_TRY(current_clusters(rules, job));
  } else if (method == Method::indexed) {
    CAIRNWAY_TRY(current_exact_index(rules, job));
  }
  return {};
}

Result<> find_prepared_route(Method method, GridWorkspace& workspace, Site start, Site goal,
                             Route& route, std::uint64_t& expanded) {
  if (method == Method::hpa) {
    return find_route_by_clusters(workspace, start, goal, route, expanded);
  }
  GridRules& rules = workspace.rules();
  if (!has_exact_index(rules)) {
    CAIRNWAY_TRY(current_exact_index(rules));
  }
  const Status status =
      rules.indexes->exact.index->find_route(workspace, start, goal, route, expanded);
  if (status == Status::ok) {
    return {};
  }
  return status == Status::unreachable ? Error{{}, status} : forged_index();
}

Result<GridIndexInfo> GridMap::prepare(const GridPrepareOptions& options, const Job& job) {
  const Method method = options.method;
  if (method != Method::automatic && method != Method::indexed && method != Method::hpa) {
    return Error{std::string(name_of(method)) + " has nothing to prepare; use indexed or hpa"};
  }
  const auto rules = state_->rules.get(grid(), options.movement);
  CAIRNWAY_TRY(rules);
  const IndexLimits limits = {options.max_bytes, options.max_work};
  auto info = method == Method::hpa ? prepare_clusters(**rules, limits, job)
                                    : prepare_exact_index(**rules, limits, job);
  CAIRNWAY_TRY(info);
  (*rules)->is_kept = true;
  info->bytes += (*rules)->compiled.bytes();
  return info;
}

bool GridMap::has_index(const Movement& movement) const {
  const auto rules = state_->rules.get(grid(), movement);
  return rules && has_exact_index(**rules);
}

void GridMap::drop_indexes() {
  for (const auto& rules : state_->rules.all()) {
    rules->has_indexes = false;
    rules->indexes.reset();
    rules->index_bytes = 0;
    rules->is_kept = false;
  }
}

}  // namespace cairnway
