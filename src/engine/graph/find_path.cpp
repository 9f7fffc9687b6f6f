#include <algorithm>

#include "engine/graph/checks.hpp"
#include "engine/graph/indexed.hpp"
#include "engine/graph/map_state.hpp"
#include "engine/graph/routes.hpp"
#include "graph/search/traversal.hpp"

namespace cairnway {
namespace graphs {
namespace {

/// Below this share of the weights, A*'s estimates save less than searching from both ends does.
constexpr double useful_tightness = 0.6;
/// The most arcs to scan, over all rounds, for a walk that goes round a negative cycle.
constexpr double most_cycling_work = 2e7;

/// One request for a path: checks it, chooses the method and completes the answer.
class PathFinder {
 public:
  PathFinder(GraphMap::State& map, const GraphPathOptions& options, GraphSearch::State& search,
             GraphPath& path, const Job& job)
      : map_(map), graph_(map.graph), options_(options), search_(search), path_(path), job_(job) {}

  Status find(Nodes starts, Nodes goals) {
    clear_route(path_);
    clear_outcome(path_);
    path_.expanded = 0;
    path_.expanded_nodes.clear();
    path_.method = options_.method;
    const Result<Status> status = answer(starts, goals);
    path_.status = status ? *status : fail(path_, status.error());
    if (path_.status != Status::ok) {
      clear_route(path_);
      path_.cost = path_.status == Status::negative_cycle ? unbounded<double> : GraphCost();
    }
    return path_.status;
  }

 private:
  const Network& network() const { return map_.network(); }
  PathOutput output() const { return {path_.nodes, path_.expanded}; }
  bool ignores_weights() const {
    return options_.method == Method::bfs || options_.method == Method::dfs;
  }

  Result<Status> answer(Nodes starts, Nodes goals) {
    CAIRNWAY_TRY(check_some_nodes(graph_, starts, "starts"));
    CAIRNWAY_TRY(check_some_nodes(graph_, goals, "goals"));
    CAIRNWAY_TRY(check_options());
    query_ = {departures(starts, goals),
              goals,
              options_.max_cost,
              options_.budget,
              options_.trace ? &path_.expanded_nodes : nullptr,
              job_.cancel};
    path_.method = options_.method == Method::automatic ? best_method() : options_.method;
    path_.optimal = !ignores_weights() || (path_.method == Method::bfs && is_uniform());
    const Result<Status> status = search_unless_apart(starts, goals);
    for (NodeId& row : path_.expanded_nodes) {
      row = graph_.node_of_row(row);
    }
    CAIRNWAY_TRY(status);
    if (*status == Status::cancelled) {
      return cancelled_error();
    }
    if (*status != Status::ok) {
      return *status == Status::unreachable ? explain_no_route() : status;
    }
    if (path_.method != Method::indexed) {
      find_cheapest_arcs(graph_.adjacency(), path_.nodes, search_.arcs);
    }
    CAIRNWAY_TRY(route_from_arcs(graph_, search_.arcs, path_));
    return is_within(path_.cost, options_.max_cost) ? Status::ok : Status::unreachable;
  }

  Result<> check_options() const {
    const Method method = options_.method;
    CAIRNWAY_TRY(check_method(graph_, network(), method));
    CAIRNWAY_TRY(check_limit(options_.max_cost, "max_cost"));
    if (method == Method::floyd_warshall) {
      return Error{"method 'floyd-warshall' computes a matrix; for one path use auto or johnson"};
    }
    if (method == Method::astar && !map_.ruler().is_complete()) {
      return Error{"method 'astar' needs coordinates for every node; use dijkstra"};
    }
    if (options_.max_stops && method != Method::automatic && method != Method::bellman_ford &&
        method != Method::bfs) {
      return Error{method_text(method) + " cannot keep to max_stops; use auto or bellman-ford"};
    }
    if (!options_.max_cost.is_unreachable() && ignores_weights()) {
      return Error{method_text(method) + " cannot keep a path to max_cost; use auto or dijkstra"};
    }
    return {};
  }

  /// A zone that is also a goal is left where it is, so that the empty path is found.
  Nodes departures(Nodes starts, Nodes goals) {
    search_.departures.clear();
    for (const NodeId start : starts) {
      const NodeId row = graph_.departure(start);
      const bool stays = row != start && std::ranges::find(goals, start) != goals.end();
      search_.departures.push_back(stays ? start : row);
    }
    return search_.departures;
  }

  bool is_uniform() const {
    return !graph_.has_negative_weight() && network().uniform_weight().has_value();
  }

  /// Labelling the parts takes longer than most searches, so it waits for one that finds no path.
  /// The answer is the same either way.
  Result<Status> search_unless_apart(Nodes starts, Nodes goals) {
    const auto run = [this] { return options_.max_stops ? search_within_stops() : search(); };
    if (path_.method == Method::indexed) {
      return run();
    }
    const bool may_wait = !map_.has_parts() && !graph_.has_negative_weight() && !options_.max_stops;
    if (!may_wait && are_apart(starts, goals)) {
      return Status::unreachable;
    }
    Result<Status> status = run();
    const bool failed =
        status && (*status == Status::unreachable || *status == Status::out_of_budget);
    if (may_wait && failed && are_apart(starts, goals)) {
      path_.expanded = 0;
      path_.expanded_nodes.clear();
      return Status::unreachable;
    }
    return status;
  }

  bool are_apart(Nodes starts, Nodes goals) const {
    if (starts.size() > 1 && goals.size() > 1) {
      return false;
    }
    const Parts& parts = map_.parts();
    const NodeId own = parts.part_of(starts.size() == 1 ? starts.front() : goals.front());
    return std::ranges::none_of(starts.size() == 1 ? goals : starts,
                                [&](NodeId node) { return parts.part_of(node) == own; });
  }

  bool is_one_to_one() const { return query_.starts.size() == 1 && query_.goals.size() == 1; }

  /// Null also once the job is cancelled, which the search that takes its place then reports.
  const Reweighting* usable_reweighting() const {
    const Reweighting* const reweighting =
        is_one_to_one() ? map_.reweighting(false, job_) : nullptr;
    return reweighting != nullptr && reweighting->is_precise() ? reweighting : nullptr;
  }

  Method best_method() const {
    if (graph_.has_negative_weight()) {
      return usable_reweighting() != nullptr ? Method::johnson : Method::spfa;
    }
    if (hierarchy_serves(map_, query_) && !options_.trace && options_.budget == unlimited) {
      return Method::indexed;
    }
    const bool guided = is_one_to_one() && map_.ruler().tightness() >= useful_tightness;
    return guided ? Method::astar : Method::dijkstra;
  }

  Result<Status> search() {
    Workspace& workspace = search_.workspace;
    switch (path_.method) {
      case Method::bfs:
        return traverse_to_goal(network(), Order::breadth_first, query_, workspace, output());
      case Method::dfs:
        return traverse_to_goal(network(), Order::depth_first, query_, workspace, output());
      case Method::dijkstra:
        return find_path_meeting(network(), query_, workspace, output());
      case Method::astar:
        return find_path_guided(network(), map_.ruler(), query_, workspace, output());
      case Method::indexed:
        CAIRNWAY_TRY(map_.need_index(job_));
        return find_indexed_path(map_, query_, search_, path_);
      case Method::johnson:
        return search_reweighted();
      case Method::bellman_ford:
        return search_correcting(Schedule::rounds);
      default:
        return search_correcting(options_.method == Method::spfa ? Schedule::queue
                                                                 : Schedule::adaptive);
    }
  }

  Status search_reweighted() {
    if (!graph_.has_negative_weight()) {
      return find_path_meeting(network(), query_, search_.workspace, output());
    }
    const Reweighting* const reweighting = usable_reweighting();
    if (reweighting == nullptr) {
      // Johnson's first step, the search from Bellman and Ford, is then all that is needed.
      return search_correcting(Schedule::adaptive);
    }
    PathQuery unlimited_cost = query_;
    unlimited_cost.max_cost = {};
    return find_path_meeting(reweighting->network(), unlimited_cost, search_.workspace, output());
  }

  Status search_correcting(Schedule schedule) {
    Corrected found;
    const Status status = correct_labels(network(),
                                         {.starts = query_.starts,
                                          .schedule = schedule,
                                          .budget = query_.budget,
                                          .trace = query_.trace},
                                         found, job_);
    path_.expanded = found.scanned;
    if (status != Status::ok) {
      return status;
    }
    const NodeId goal = std::ranges::min(query_.goals, std::less(),
                                         [&found](NodeId node) { return found.costs[node]; });
    if (found.costs[goal].is_unreachable()) {
      return Status::unreachable;
    }
    if (!found.costs[goal].is_finite()) {
      return report_cycle(path_, graph_, found.cycle_before(goal));
    }
    follow_parents(found.parents.data(), goal, path_.nodes);
    return Status::ok;
  }

  /// The unlimited search is far quicker, and its path often keeps to the limit anyway.
  Result<Status> search_within_stops() {
    const std::uint64_t max_edges = std::min(*options_.max_stops, unlimited - 1) + 1;
    if (path_.method == Method::bfs) {
      query_.max_cost = std::min<std::uint64_t>(max_edges, network().node_count());
      return search();
    }
    const bool cycling_is_cheap =
        static_cast<double>(max_edges) * graph_.adjacency().arc_count() <= most_cycling_work;
    if (options_.method == Method::automatic ||
        (graph_.has_negative_weight() && !cycling_is_cheap)) {
      Result<Status> status = search();
      CAIRNWAY_TRY(status);
      const bool too_long = *status == Status::ok && path_.nodes.size() - 1 > max_edges;
      const bool cycles = *status == Status::negative_cycle &&
                          (cycling_is_cheap || max_edges < network().node_count());
      if (!too_long && !cycles) {
        return status;
      }
      clear_outcome(path_);
    }
    path_.method = Method::bellman_ford;
    return find_path_within(network(), query_, max_edges, search_.workspace, output());
  }

  /// A cost that rounds to infinity looks like no route at all.
  Result<Status> explain_no_route() {
    if (may_overflow_doubles(network()) && options_.max_cost.is_unreachable() &&
        !options_.max_stops &&
        traverse_to_goal(network(), Order::breadth_first, {query_.starts, query_.goals},
                         search_.workspace, output()) == Status::ok) {
      return overflow_error(graph_);
    }
    return Status::unreachable;
  }

  GraphMap::State& map_;
  const Graph& graph_;
  const GraphPathOptions& options_;
  GraphSearch::State& search_;
  GraphPath& path_;
  const Job& job_;
  PathQuery query_;
};

}  // namespace

}  // namespace graphs

GraphPath GraphMap::find_path(NodeId start, NodeId goal, const GraphPathOptions& options,
                              const Job& job) const {
  return find_path_to_nearest({&start, 1}, {&goal, 1}, options, job);
}

GraphPath GraphMap::find_path_to_nearest(std::span<const NodeId> starts,
                                         std::span<const NodeId> goals,
                                         const GraphPathOptions& options, const Job& job) const {
  GraphPath path;
  const auto search = state_->searches.borrow();
  graphs::PathFinder(*state_, options, search->state(), path, job).find(starts, goals);
  return path;
}

Status GraphMap::find_path(NodeId start, NodeId goal, const GraphPathOptions& options,
                           GraphSearch& search, GraphPath& path, const Job& job) const {
  return graphs::PathFinder(*state_, options, search.state(), path, job)
      .find({&start, 1}, {&goal, 1});
}

std::vector<GraphPath> GraphMap::find_paths(std::span<const GraphTrip> trips,
                                            const GraphPathOptions& options, const Job& job) const {
  if (options.method == Method::indexed) {
    // Built here it has all the workers. If it fails, each path says why.
    static_cast<void>(prepare(job));
  }
  std::vector<GraphPath> paths(trips.size());
  for (GraphPath& path : paths) {
    path.status = Status::cancelled;
  }
  const Job each{.cancel = job.cancel};
  job.for_each("paths", trips.size(), [&](std::size_t index, unsigned /*worker*/) {
    const auto search = state_->searches.borrow();
    find_path(trips[index].start, trips[index].goal, options, *search, paths[index], each);
  });
  return paths;
}

}  // namespace cairnway
