#include "engine/graph/row_solver.hpp"

#include <algorithm>

#include "engine/graph/checks.hpp"
#include "graph/search/traversal.hpp"

namespace cairnway::graphs {
namespace {

void copy_row(const CostArray& table, std::size_t row, std::size_t size, CostArray& costs) {
  const auto copy = [&]<class Number>(const LargeVector<Number>& entries) {
    costs.as<Number>().assign(entries.data() + row * size, entries.data() + (row + 1) * size);
  };
  std::visit(copy, table.storage());
}

/// Whether an arc leads from a node with a cost to one whose cost has rounded to infinity.
bool lost_a_cost(const Adjacency& arcs, const CostArray& costs) {
  for (NodeId node = 0; node < arcs.node_count(); ++node) {
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      if (costs[node].is_finite() && costs[arcs.heads[arc]].is_unreachable()) {
        return true;
      }
    }
  }
  return false;
}

std::vector<NodeId>& departures(const Graph& graph, Nodes starts, std::vector<NodeId>& rows) {
  rows.clear();
  for (const NodeId start : starts) {
    rows.push_back(graph.departure(start));
  }
  return rows;
}

}  // namespace

RowSolver::RowSolver(GraphMap::State& map, const DistanceOptions& options)
    : map_(&map), options_(options), method_(options.method) {}

Result<RowSolver> RowSolver::make(GraphMap::State& map, const DistanceOptions& options, Use use,
                                  const Job& job) {
  const Method method = options.method;
  CAIRNWAY_TRY(check_method(map.graph, map.network(), method));
  CAIRNWAY_TRY(check_limit(options.max_cost, "max_cost"));
  if (method == Method::astar) {
    return Error{"method 'astar' needs one goal; use auto or dijkstra"};
  }
  if (use != Use::matrix && (method == Method::floyd_warshall || method == Method::indexed)) {
    return Error{method_text(method) + " does not serve distances; use auto or dijkstra"};
  }
  RowSolver solver(map, options);
  if (solver.counts_edges() || method == Method::bellman_ford || method == Method::spfa) {
    return solver;
  }
  if (map.graph.has_negative_weight()) {
    CAIRNWAY_TRY(solver.choose_for_negative_weights(use, job));
    return solver;
  }
  solver.searched_ = &map.network();
  if (method == Method::automatic) {
    solver.method_ = use == Use::matrix ? Method::johnson : Method::dijkstra;
  }
  return solver;
}

Result<> RowSolver::choose_for_negative_weights(Use use, const Job& job) {
  // A graph that is in order needs no more than a sweep. Doubles take one more pass after the
  // shift, which pays where a queue scans nodes many times: on large, sparse graphs.
  const Adjacency& arcs = map_->graph.adjacency();
  const bool shift_pays = arcs.has_whole_weights() ||
                          (arcs.node_count() >= 1024 && arcs.arc_count() / 4 < arcs.node_count());
  const bool suits_one_start =
      method_ == Method::johnson || (shift_pays && !is_nearly_in_order(arcs));
  const bool worthwhile = use == Use::matrix || (use == Use::one_start && suits_one_start);
  const Reweighting* const reweighting =
      worthwhile ? map_->reweighting(use == Use::matrix, job) : nullptr;
  if (job.cancelled()) {
    return cancelled_error();
  }
  const bool needs_shift = method_ == Method::floyd_warshall;
  if (reweighting != nullptr &&
      (needs_shift ? reweighting->is_usable() : reweighting->is_precise())) {
    reweighting_ = reweighting;
    adds_up_again_ = use == Use::one_start && !arcs.has_whole_weights();
    searched_ = &reweighting->network();
    method_ = method_ == Method::automatic ? Method::johnson : method_;
  } else if (needs_shift) {
    return Error{
        "method 'floyd-warshall' cannot keep negative weights of such different sizes "
        "exact; use auto or johnson",
        reweighting == nullptr ? Status::overflow : Status::error};
  } else if (method_ == Method::automatic) {
    method_ = Method::spfa;
  }
  return {};
}

Result<> RowSolver::solve(Nodes starts, Nodes goals, RowScratch& scratch, GraphDistances& row,
                          const Job& job) const {
  const Nodes rows = departures(map_->graph, starts, scratch.search.departures);
  row.predecessors.clear();
  if (counts_edges()) {
    solve_by_edges(rows, scratch, row);
  } else {
    const bool doubtful = may_overflow_doubles(map_->network());
    const bool needs_all = options_.predecessors || reweighting_ != nullptr || doubtful;
    CAIRNWAY_TRY(searched_ != nullptr
                     ? solve_by_searching(rows, needs_all ? Nodes() : goals, scratch, row, job)
                     : solve_by_correcting(rows, scratch, row, job));
    if (doubtful && options_.max_cost.is_unreachable() &&
        lost_a_cost(map_->graph.adjacency(), row.distances)) {
      return overflow_error(map_->graph);
    }
  }
  finish(starts, row);
  return {};
}

void RowSolver::solve_by_edges(Nodes rows, RowScratch& scratch, GraphDistances& row) const {
  const DistanceQuery query{rows, options_.max_cost};
  auto& depths = row.distances.as<std::int32_t>();
  if (method_ == Method::bfs && !options_.predecessors) {
    count_edges(map_->network(), query, scratch.search.workspace, depths);
    return;
  }
  traverse_all(map_->network(), method_ == Method::bfs ? Order::breadth_first : Order::depth_first,
               query, scratch.search.workspace, depths, row.predecessors);
  row.predecessors.resize(options_.predecessors ? depths.size() : 0);
}

Result<> RowSolver::solve_by_searching(Nodes rows, Nodes goals, RowScratch& scratch,
                                       GraphDistances& row, const Job& job) const {
  Workspace& workspace = scratch.search.workspace;
  CostArray& costs = reweighting_ != nullptr ? scratch.reduced : row.distances;
  const GraphCost limit = reweighting_ != nullptr ? GraphCost() : options_.max_cost;
  if (table_ != nullptr) {
    copy_row(*table_, rows.front(), searched_->node_count(), costs);
    drop_beyond(costs, limit);
  } else if (!find_distances(*searched_, {rows, limit, goals}, workspace, costs, job)) {
    return cancelled_error();
  }
  if (adds_up_again_) {
    reweighting_->add_up(map_->graph.adjacency(), rows.front(), costs.as<double>(),
                         row.distances.as<double>(), row.predecessors, workspace.nodes);
    row.predecessors.resize(options_.predecessors ? row.predecessors.size() : 0);
    drop_beyond(row.distances, options_.max_cost);
    return {};
  }
  if (options_.predecessors) {
    find_parents(*searched_, rows, costs, table_ != nullptr, workspace, row.predecessors);
  }
  if (reweighting_ != nullptr) {
    reweighting_->restore(rows.front(), costs, row.distances);
    drop_beyond(row.distances, options_.max_cost);
  }
  return {};
}

Result<> RowSolver::solve_by_correcting(Nodes rows, RowScratch& scratch, GraphDistances& row,
                                        const Job& job) const {
  const Schedule schedule = options_.method == Method::bellman_ford ? Schedule::rounds
                            : options_.method == Method::spfa       ? Schedule::queue
                                                                    : Schedule::adaptive;
  Corrected& found = scratch.corrected;
  std::swap(found.costs, row.distances);
  const Status status = correct_labels(
      map_->network(),
      {.starts = rows, .schedule = schedule, .needs_parents = options_.predecessors}, found, job);
  std::swap(found.costs, row.distances);
  if (status != Status::ok) {
    return cancelled_error();
  }
  drop_beyond(row.distances, options_.max_cost);
  if (options_.predecessors) {
    row.predecessors.swap(found.parents);
  }
  return {};
}

/// Turns a row for each row of the adjacency into one for each node.
void RowSolver::finish(Nodes starts, GraphDistances& row) const {
  const Graph& graph = map_->graph;
  if (graph.header().zone_count == 0 && (!graph.has_negative_weight() || !options_.predecessors)) {
    return;
  }
  const auto shorten = [&]<class Number>(LargeVector<Number>& costs) {
    costs.resize(graph.node_count());
    row.predecessors.resize(options_.predecessors ? costs.size() : 0);
    for (NodeId node = 0; node < row.predecessors.size(); ++node) {
      NodeId& before = row.predecessors[node];
      before = before == no_node || costs[node] == unbounded<Number> ? no_node
                                                                     : graph.node_of_row(before);
    }
    for (const NodeId start : starts) {
      if (start < graph.header().zone_count && !(options_.max_cost < 0)) {
        costs[start] = 0;
        if (options_.predecessors) {
          row.predecessors[start] = no_node;
        }
      }
    }
  };
  std::visit(shorten, row.distances.storage());
}

Result<Cycle> RowSolver::cycle_between(Nodes starts, NodeId goal, const Job& job) const {
  std::vector<NodeId> rows;
  Corrected found;
  if (correct_labels(map_->network(), {.starts = departures(map_->graph, starts, rows)}, found,
                     job) != Status::ok) {
    return cancelled_error();
  }
  // The two searches can disagree on a cycle of doubles at the very edge of its rounding bound.
  return found.costs[goal].is_finite() ? reweighting_->cycles().front() : found.cycle_before(goal);
}

Result<> check_fit(const Graph& graph, const CostArray& costs) {
  const auto* const wide = std::get_if<LargeVector<Int128>>(&costs.storage());
  const auto fits = [](Int128 cost) {
    return cost.fits_64_bits() || cost == no_route<Int128> || cost == unbounded<Int128>;
  };
  return wide == nullptr || std::ranges::all_of(*wide, fits) ? Result<>() : overflow_error(graph);
}

std::size_t first_unbounded(const CostArray& costs) {
  const auto find = []<class Number>(const LargeVector<Number>& entries) {
    return static_cast<std::size_t>(std::ranges::find(entries, unbounded<Number>) -
                                    entries.begin());
  };
  return std::visit(find, costs.storage());
}

}  // namespace cairnway::graphs
