#include "engine/grid/path_query.hpp"

#include <algorithm>

#include "engine/grid/any_angle.hpp"
#include "engine/grid/method_choice.hpp"
#include "engine/grid/prepared.hpp"

namespace cairnway {
namespace {

/// One search from all the goals beats asking an index about each of more than this.
constexpr std::size_t most_goals_for_an_index = 16;

/// The probe for sealed ends takes a turn of so many sites after so many expansions.
constexpr std::size_t sites_in_a_probe = 32;
constexpr std::uint64_t expansions_between_probes = 512;

/// A search that has no parts gives up when it has taken about as long as labelling them would.
constexpr std::uint64_t sites_labelled_in_a_jump = 128;
/// On a larger map, labelling would be a long pause in some later query.
constexpr std::size_t most_unlabelled_sites = 1'200'000;

void clear(GridPath& path) {
  path.message.clear();
  path.cost = 0;
  path.cells.clear();
  path.points.clear();
  path.method = Method::automatic;
  path.optimal = false;
  path.expanded = 0;
  path.expanded_cells.clear();
}

Status fail(const Error& error, GridPath& path) {
  if (error.status != Status::unreachable && error.status != Status::cancelled) {
    path.message = error.message;
  }
  return error.status;
}

StepSearch::Queue queue_of(Method method) {
  if (method == Method::astar_list) {
    return StepSearch::Queue::scanned_list;
  }
  return method == Method::astar_heap ? StepSearch::Queue::binary_heap : StepSearch::Queue::buckets;
}

std::optional<FirstFoundSearch::Order> first_found_order(Method method) {
  switch (method) {
    case Method::bfs:
      return FirstFoundSearch::Order::breadth_first;
    case Method::dfs:
      return FirstFoundSearch::Order::depth_first;
    case Method::bstar:
      return FirstFoundSearch::Order::branching;
    default:
      return std::nullopt;
  }
}

}  // namespace

void PathQuery::begin(const GridMap& map, Cell start, std::span<const Cell> goals,
                      const PathOptions& options, GridPath& path, Labelling labelling) {
  clear(path);
  const Result<> checked = check(map, start, goals, options, path, labelling);
  path.status = checked ? aim_at_goals(options, path.method) : fail(checked.error(), path);
}

Result<> PathQuery::check(const GridMap& map, Cell start, std::span<const Cell> goals,
                          const PathOptions& options, GridPath& path, Labelling labelling) {
  if (goals.empty()) {
    return Error{"there must be at least one goal"};
  }
  CAIRNWAY_TRY(check_on_map(map.grid(), "start", {&start, 1}));
  CAIRNWAY_TRY(check_on_map(map.grid(), "goal", goals));
  CAIRNWAY_TRY(workspace.enter(map, options.movement, options.blocked, {&start, 1}, labelling));
  knows_parts_ = workspace.has_parts();
  const Result<Method> method = choose_method(workspace, options);
  CAIRNWAY_TRY(method);
  path.method = *method;
  if (options.method == Method::automatic && *method == Method::indexed &&
      goals.size() > most_goals_for_an_index) {
    path.method = workspace.grid().can_jump() ? Method::jps : Method::astar;
  }
  path.optimal = is_optimal(path.method);
  may_run_ahead_ = options.method == Method::automatic;

  const Lattice& lattice = map.grid().lattice();
  start_ = lattice.site_of(start);
  goals_.clear();
  for (const Cell goal : goals) {
    goals_.push_back(lattice.site_of(goal));
  }
  workspace.expanded_sites.clear();
  return {};
}

Status PathQuery::aim_at_goals(const PathOptions& options, Method method) {
  const GridView view = workspace.view();
  if (!view.is_open(start_)) {
    return Status::start_blocked;
  }
  may_be_sealed_ = view.has_obstacles() || view.grid().has_links();
  next_probe_ = 0;
  workspace.probe.forget();
  if (may_be_sealed_) {
    workspace.probe.begin(view.lattice(), start_);
  }
  const auto part_of = [&](Site site) { return knows_parts_ ? view.grid().part_of(site) : 0; };
  const Parts::Label part = part_of(start_);
  bool any_is_open = false;
  targets_.clear();
  for (const Site goal : goals_) {
    any_is_open |= view.is_open(goal);
    if (view.is_open(goal) && part_of(goal) == part) {
      targets_.push_back(goal);
    }
  }
  if (!targets_.empty()) {
    aims_at_goals_ = true;
    aim_at_targets(method);
  } else if (options.closest) {
    aim_at_closest(method);
  } else {
    return any_is_open ? Status::unreachable : Status::goal_blocked;
  }
  return Status::out_of_budget;
}

void PathQuery::aim_at_closest(Method method) {
  const GridView view = workspace.view();
  const SealProbe& probe = workspace.probe;
  workspace.closest.clear();
  for (const Site goal : goals_) {
    for (const Site site : probe.enclosure_of_start()) {
      workspace.closest.offer(view.lattice(), site, goal);
    }
    if (probe.enclosure_of_start().empty()) {
      workspace.closest.offer_part(view, probe, start_, goal);
    }
  }
  targets_.assign(workspace.closest.sites().begin(), workspace.closest.sites().end());
  aims_at_goals_ = false;
  aim_at_targets(method);
}

void PathQuery::aim_at_targets(Method method) {
  if (may_be_sealed_) {
    workspace.probe.aim_at(targets_);
  }
  begin_search(method);
}

/// With several targets the search starts from all of them and aims at the start, so that it still
/// has one point to estimate towards.
void PathQuery::begin_search(Method method) {
  is_reversed_ = targets_.size() > 1 || method == Method::dstar_lite;
  const GridView view = workspace.view(is_reversed_);
  const std::span<const Site> origins = is_reversed_ ? targets_ : std::span(&start_, 1);
  const Site target = is_reversed_ ? start_ : targets_.front();
  SearchMemory& memory = workspace.memory;
  if (method == Method::dstar_lite) {
    workspace.planner.plan(view, workspace.obstacles, origins, target, workspace.steps, memory);
    return;
  }
  workspace.planner.forget();
  if (method == Method::jps) {
    workspace.jumps.begin(view.grid(), origins, target, memory);
  } else if (const auto order = first_found_order(method)) {
    workspace.first_found.begin(view, origins, target, *order, memory);
  } else if (!ignores_obstacles(method)) {
    StepSearch::Aim aim = {target, method != Method::dijkstra, queue_of(method)};
    aim.longest_run = may_run_ahead_ ? StepSearch::run_to_target : 0;
    workspace.steps.begin(view, origins, aim, memory);
  }
}

Status PathQuery::run_search(Method method, Slice slice) {
  const GridView view = workspace.view(is_reversed_);
  SearchMemory& memory = workspace.memory;
  if (method == Method::jps) {
    const Status status = workspace.jumps.run(view.grid(), memory, slice);
    if (status == Status::ok) {
      workspace.jumps.trace(view.grid(), memory, workspace.route);
      if (!is_reversed_) {
        workspace.route.reverse();
      }
    }
    return status;
  }
  const std::uint64_t expanded_before = slice.expanded;
  const Status status = first_found_order(method) ? workspace.first_found.run(view, memory, slice)
                                                  : workspace.steps.run(view, memory, slice);
  workspace.planner.add_expansions(slice.expanded - expanded_before,
                                   status != Status::out_of_budget);
  if (status == Status::ok) {
    memory.tree.trace(view, is_reversed_ ? start_ : targets_.front(), workspace.route);
  }
  return status;
}

Status PathQuery::run_prepared(GridPath& path) {
  double best = wall;
  for (const Site target : targets_) {
    const Result<> found = find_prepared_route(path.method, workspace, start_, target,
                                               workspace.other_route, path.expanded);
    if (!found && found.error().status != Status::unreachable) {
      return fail(found.error(), path);
    }
    if (!found) {
      continue;
    }
    const double cost = targets_.size() > 1 ? price(workspace.grid(), workspace.other_route) : 0;
    if (cost < best) {
      best = cost;
      std::swap(workspace.route, workspace.other_route);
    }
  }
  return best < wall ? Status::ok : Status::unreachable;
}

Status PathQuery::run_any_angle(GridPath& path) {
  const Lattice& lattice = workspace.grid().lattice();
  const StepCosts& costs = workspace.grid().costs();
  path.cost = wall;
  for (const Site target : targets_) {
    const Result<double> length =
        find_any_angle_path(workspace, lattice.cell_of(start_), lattice.cell_of(target),
                            workspace.points, path.expanded);
    if (!length) {
      return fail(length.error(), path);
    }
    if (const double cost = *length * costs.cheapest_multiplier() * costs.lengths()[0];
        cost < path.cost) {
      path.cost = cost;
      path.points = workspace.points;
    }
  }
  return Status::ok;
}

Status PathQuery::run_method(GridPath& path, Slice slice) {
  if (path.method == Method::any_angle) {
    return run_any_angle(path);
  }
  if (path.method == Method::indexed || path.method == Method::hpa) {
    return run_prepared(path);
  }
  const Status status = run_search(path.method, slice);
  return status == Status::overflow ? fail({too_dear_message, status}, path) : status;
}

/// Takes turns with the probe, so that a boxed-in end costs about its box and not the whole map.
Status PathQuery::run_beside_probe(GridPath& path, Slice slice) {
  SealProbe& probe = workspace.probe;
  while (may_be_sealed_ && probe.verdict() == SealProbe::Verdict::unknown) {
    if (path.expanded >= next_probe_) {
      probe.advance(workspace.view(), workspace.view(true), sites_in_a_probe);
      next_probe_ = path.expanded + expansions_between_probes;
      continue;
    }
    const std::uint64_t before = path.expanded;
    const Status status = run_method(
        path, {std::min(slice.budget, next_probe_ - before), slice.expanded, slice.trace});
    slice.budget -= std::min(slice.budget, path.expanded - before);
    if (status != Status::out_of_budget || slice.budget == 0) {
      return status;
    }
  }
  const bool is_sealed = may_be_sealed_ && probe.verdict() == SealProbe::Verdict::sealed;
  return is_sealed ? Status::unreachable : run_method(path, slice);
}

Status PathQuery::run_stages(const PathOptions& options, std::uint64_t budget, GridPath& path) {
  const std::uint64_t expanded_before = path.expanded;
  std::vector<Site>* const trace = options.trace ? &workspace.expanded_sites : nullptr;
  while (true) {
    const std::uint64_t spent = std::min(budget, path.expanded - expanded_before);
    const Status status = run_beside_probe(path, {budget - spent, path.expanded, trace});
    // Obstacles only take routes away, so the best route without them stands if it misses them.
    if (status == Status::ok && !workspace.obstacles.empty() && ignores_obstacles(path.method) &&
        !is_clear(workspace.view(), workspace.route)) {
      path.method = Method::astar;
      begin_search(path.method);
      continue;
    }
    if (status != Status::unreachable || !options.closest || !may_be_sealed_) {
      return status;
    }
    workspace.probe.advance(workspace.view(), workspace.view(true), unlimited);
    if (workspace.probe.verdict() != SealProbe::Verdict::sealed) {
      return status;
    }
    next_probe_ = 0;
    aim_at_closest(path.method);
  }
}

Status PathQuery::answer(const GridMap& map, Cell start, std::span<const Cell> goals,
                         const PathOptions& options, GridPath& path, const Job* job) {
  begin(map, start, goals, options, path);
  if (path.status == Status::out_of_budget) {
    advance(options, options.budget, path, job);
  }
  return path.status;
}

Status PathQuery::answer_with_least_set_up(const GridMap& map, Cell start,
                                           std::span<const Cell> goals, const PathOptions& options,
                                           GridPath& path, const Job* job) {
  if (options.method == Method::automatic && goals.size() == 1 && options.blocked.empty() &&
      !options.closest && options.budget == unlimited &&
      map.grid().lattice().size() <= most_unlabelled_sites) {
    begin(map, start, goals, options, path, Labelling::unless_jumping);
    if (path.status != Status::out_of_budget) {
      return path.status;
    }
    // An index that another thread has just built needs the parts.
    if (knows_parts_ || path.method == Method::jps) {
      const std::uint64_t trial = map.grid().lattice().size() / sites_labelled_in_a_jump;
      advance(options, knows_parts_ ? unlimited : trial, path, nullptr);
    }
    if (knows_parts_ || path.status == Status::ok) {
      return path.status;
    }
  }
  return answer(map, start, goals, options, path, job);
}

void PathQuery::advance(const PathOptions& options, std::uint64_t budget, GridPath& path,
                        const Job* job) {
  if (job != nullptr) {
    if (const Result<> built = build_index_for(path.method, workspace.rules(), *job); !built) {
      path.status = fail(built.error(), path);
      return;
    }
  }
  path.status = run_stages(options, budget, path);
  for (std::size_t index = path.expanded_cells.size(); index < workspace.expanded_sites.size();
       ++index) {
    path.expanded_cells.push_back(
        workspace.grid().lattice().cell_of(workspace.expanded_sites[index]));
  }
  if (path.status == Status::ok) {
    write_answer(options, path);
    path.status = aims_at_goals_ ? Status::ok : Status::partial;
  }
}

void PathQuery::write_answer(const PathOptions& options, GridPath& path) {
  const GridView view = workspace.view();
  if (path.method == Method::any_angle) {
    if (options.smooth == Smooth::curve) {
      path.cost = workspace.smoother.round_corners(view, path.points, 0);
    }
    return;
  }
  list_cells(view.lattice(), workspace.route, options.turns_only, path.cells);
  path.cost = options.smooth == Smooth::none
                  ? price(view.grid(), workspace.route)
                  : workspace.smoother.smooth(view, workspace.route,
                                              options.smooth == Smooth::curve, path.points);
}

}  // namespace cairnway
