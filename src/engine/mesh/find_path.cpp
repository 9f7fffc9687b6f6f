#include <algorithm>
#include <string>

#include "engine/mesh/path_steps.hpp"

namespace cairnway {
namespace {

/// Where one degree of longitude changes by more than this across a shape, the plane is too poor a
/// picture of the globe to promise the shortest path.
constexpr double most_distortion = 0.05;

/// Whether the plane is a fair picture of the group of shapes that holds `place`.
bool is_true_to_scale(const MeshFrame& frame, Position place) {
  return frame.distortion() <= most_distortion ||
         std::ranges::any_of(frame.groups(), [&](const Box& group) {
           return group.contains({place.x, place.y}) &&
                  MeshFrame(frame.coordinates(), {&group, 1}).distortion() <= most_distortion;
         });
}

/// What keeps the exact methods from serving, or nothing.
std::string_view obstacle_to_exactness(const Mesh& mesh, const MeshRules& rules) {
  if (mesh.frame().is_level()) {
    return "a 3D level";
  }
  if (rules.even_cost == 0 || rules.shuts_ground) {
    return rules.shuts_ground ? "terrain that is shut" : "areas with different costs";
  }
  for (LinkEnd end = 0; end < 2 * mesh.links().size(); end += 2) {
    if (cost_of_link(mesh, end, rules.costs) != endless) {
      return "links";
    }
  }
  return {};
}

Result<Method> choose_method(const MeshMap::State& map, const MeshRules& rules, Method asked) {
  if (asked == Method::corridor) {
    return asked;
  }
  const std::string_view obstacle = obstacle_to_exactness(map.mesh, rules);
  if (asked == Method::automatic) {
    const Method exact = map.is_prepared && rules.radius == 0 ? Method::indexed : Method::any_angle;
    return obstacle.empty() ? exact : Method::corridor;
  }
  if (asked != Method::any_angle && asked != Method::indexed) {
    return Error{std::string(name_of(asked)) +
                 " does not run on a mesh: use any-angle, indexed or corridor"};
  }
  if (!obstacle.empty()) {
    return Error{std::string(name_of(asked)) + " cannot serve " + std::string(obstacle) +
                 ": use corridor"};
  }
  if (asked == Method::indexed && rules.radius > 0) {
    return Error{"indexed cannot serve a radius: use any-angle"};
  }
  return asked;
}

/// One path request, from checking its options to filling in its answer.
class MeshPathQuery {
 public:
  MeshPathQuery(MeshMap::State& map, const MeshPathOptions& options, MeshSearch::State& search,
                MeshPath& path, const Job& job)
      : map_(map), mesh_(&map.mesh), options_(options), search_(search), path_(path), job_(job) {}

  Result<Status> run(Position start, Position goal) {
    CAIRNWAY_TRY(prepare(start, goal));
    if (!stand(*mesh_, rules_, start, search_.probe, search_.start)) {
      return cannot_stand(*mesh_, rules_, start, "start", Status::start_blocked);
    }
    const bool goal_stands = stand(*mesh_, rules_, goal, search_.probe, search_.goal);
    if (!goal_stands && !options_.closest) {
      return cannot_stand(*mesh_, rules_, goal, "goal", Status::goal_blocked);
    }
    Status status = goal_stands ? search() : Status::unreachable;
    if (status == Status::unreachable && options_.closest) {
      const auto approached = approach(mesh_->frame().to_plane(goal));
      CAIRNWAY_TRY(approached);
      status = *approached == Status::ok ? Status::partial : *approached;
    }
    if (status == Status::ok || status == Status::partial) {
      finish_path(*mesh_, rules_, search_, path_);
      restore(start, search_.start, path_.points.front());
      restore(goal, search_.goal, path_.points.back());
    }
    return status;
  }

 private:
  Result<> prepare(Position start, Position goal) {
    CAIRNWAY_TRY(check_position(*mesh_, start, "start"));
    CAIRNWAY_TRY(check_position(*mesh_, goal, "goal"));
    const auto rules = resolve_rules(map_, options_.agent, search_.costs);
    CAIRNWAY_TRY(rules);
    rules_ = *rules;
    const auto method = choose_method(map_, rules_, options_.method);
    CAIRNWAY_TRY(method);
    path_.method = *method;
    path_.optimal = *method != Method::corridor && is_true_to_scale(mesh_->frame(), start);
    if (rules_.radius > 0 && rules_.shuts_ground) {
      // A disc turns round the corners of shut ground, which only such a copy knows.
      auto variant = map_.variant(rules_.costs, 0);
      CAIRNWAY_TRY(variant);
      variant_ = *std::move(variant);
      mesh_ = variant_.get();
    }
    return {};
  }

  /// Gives an end that has not moved the very digits that it came with.
  void restore(Position given, const RouteEnd& end, Position& point) const {
    if (mesh_->frame().coordinates() == MeshCoordinates::geographic &&
        mesh_->frame().to_plane(given).at == end.at) {
      point = given;
    }
  }

  bool may_connect() const {
    const bool has_parts = variant_ == nullptr && map_.has_parts.load(std::memory_order_acquire);
    for (const PolygonId from : search_.start.polygons) {
      for (const PolygonId to : search_.goal.polygons) {
        if (has_parts ? map_.parts[from] == map_.parts[to] : mesh_->may_connect(from, to)) {
          return true;
        }
      }
    }
    return false;
  }

  Status search() {
    if (!may_connect()) {
      return Status::unreachable;
    }
    const Status status = run_method(options_.budget - std::min(options_.budget, path_.expanded));
    if (status == Status::unreachable && !map_.mesh.obstacles().empty()) {
      // Edits stay local by leaving the parts to the first search that finds itself sealed in.
      map_.ensure_parts();
    }
    return status;
  }

  Status run_method(std::uint64_t budget) {
    const RouteEnd& start = search_.start;
    const RouteEnd& goal = search_.goal;
    MeshRoute& route = search_.route;
    if (path_.method == Method::corridor) {
      return find_corridor(*mesh_, rules_, options_.budget, path_.expanded, search_);
    }
    if (rules_.radius > 0) {
      const DiscRules rules{.radius = rules_.radius, .takes_links = false};
      return search_.disc.find(*mesh_, start, goal, rules, budget, path_.expanded, route);
    }
    if (path_.method == Method::indexed) {
      // A mesh that is past the index's limits gets the same answer without one.
      if (const auto index = map_.ensure_index(job_)) {
        return search_.indexed.find(**index, *mesh_, start, goal, path_.expanded, route);
      }
      if (job_.cancelled()) {
        return Status::cancelled;
      }
    }
    return search_.any_angle.find(*mesh_, start, goal, budget, path_.expanded, route);
  }

  Status search_towards(MeshPoint point) {
    set_end(*mesh_, point, rules_.costs, search_.goal);
    return search();
  }

  /// Searches for the reachable point that is nearest to `target`.
  Result<Status> approach(Spot target) {
    const Reachable reachable(map_, *mesh_, search_.start.polygons, rules_.costs, search_);
    const MeshPoint nearest = *nearest_point(*mesh_, target, endless, reachable);
    if (const auto roomy = search_.probe.push_clear(*mesh_, nearest, rules_.radius, rules_.costs)) {
      if (const Status status = search_towards(*roomy); status != Status::unreachable) {
        return status;
      }
    }
    // The disc cannot get to where a point could.
    const auto eroded = erode_around(map_, rules_, search_.start.at, job_);
    CAIRNWAY_TRY(eroded);
    if (eroded->point) {
      const Reachable with_room(map_, *eroded->mesh, {&eroded->point->polygon, 1}, {}, search_);
      search_.goal.at = nearest_point(*eroded->mesh, target, endless, with_room)->at;
      locate(*mesh_, search_.goal.at, rules_.costs, search_.goal.polygons);
      if (const Status status = search(); status != Status::unreachable) {
        return status;
      }
    }
    return search_towards({search_.start.at, search_.start.polygons.front()});
  }

  MeshMap::State& map_;
  const Mesh* mesh_;
  std::shared_ptr<const Mesh> variant_;
  const MeshPathOptions& options_;
  MeshSearch::State& search_;
  MeshPath& path_;
  const Job& job_;
  MeshRules rules_;
};

/// Orders the answers for several goals: a whole path, then the partial one that gets nearest.
std::pair<int, double> rank_of(const Mesh& mesh, const MeshPath& path, Position goal) {
  switch (path.status) {
    case Status::ok:
      return {0, path.cost};
    case Status::partial:
      return {1, mesh.frame().length(path.points.back(), goal)};
    case Status::unreachable:
      return {2, 0};
    case Status::goal_blocked:
      return {3, 0};
    case Status::out_of_bounds:
      return {4, 0};
    default:
      return {-1, 0};
  }
}

}  // namespace

Status MeshMap::find_path(Position start, Position goal, const MeshPathOptions& options,
                          MeshSearch& search, MeshPath& path, const Job& job) const {
  path.message.clear();
  path.points.clear();
  path.links.clear();
  path.cost = 0;
  path.expanded = 0;
  path.method = options.method;
  path.optimal = false;
  const auto status = MeshPathQuery(*state_, options, search.state(), path, job).run(start, goal);
  if (!status) {
    path.message = status.error().message;
  }
  return path.status = status ? *status : status.error().status;
}

MeshPath MeshMap::find_path(Position start, Position goal, const MeshPathOptions& options,
                            const Job& job) const {
  MeshPath path;
  find_path(start, goal, options, *state_->searches.borrow(), path, job);
  return path;
}

MeshPath MeshMap::find_path_to_nearest(Position start, std::span<const Position> goals,
                                       const MeshPathOptions& options, const Job& job) const {
  MeshPath best{.message = "there must be at least one goal"};
  if (const auto valid = check_position(mesh(), start, "start"); !valid) {
    return {.message = valid.error().message};
  }
  std::vector<std::pair<double, std::size_t>> nearest_first;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    if (const auto valid = check_position(mesh(), goals[index], "goal"); !valid) {
      return {.message = valid.error().message};
    }
    nearest_first.emplace_back(mesh().frame().length(start, goals[index]), index);
  }
  std::ranges::sort(nearest_first);
  const auto costs = area_costs(options.agent);
  const bool has_bound = costs && !costs->empty() && mesh().links().empty() &&
                         !mesh().frame().is_level() && !options.agent.snap;
  const double cheapest = has_bound ? std::ranges::min(*costs) : 0;

  std::pair<int, double> best_rank{5, 0};
  MeshPathOptions rest = options;
  for (const auto& [gap, index] : nearest_first) {
    if (best_rank.first < 0 || (best && gap * cheapest >= best.cost)) {
      break;
    }
    MeshPath path =
        job.cancelled() ? MeshPath{Status::cancelled} : find_path(start, goals[index], rest, job);
    rest.budget -= std::min(rest.budget, path.expanded);
    if (const auto rank = rank_of(mesh(), path, goals[index]); rank < best_rank) {
      best_rank = rank;
      best = std::move(path);
    }
  }
  best.expanded = options.budget - rest.budget;
  return best;
}

std::vector<MeshPath> MeshMap::find_paths(std::span<const MeshTrip> trips,
                                          const MeshPathOptions& options, const Job& job) const {
  if (options.method == Method::indexed && !mesh().frame().is_level()) {
    // All workers build the index, which one query alone would do while the others wait.
    static_cast<void>(state_->ensure_index(job));
  }
  std::vector<MeshPath> paths(trips.size(), {.status = Status::cancelled});
  std::vector<Pool<MeshSearch>::Loan> searches;
  while (searches.size() < job.worker_count()) {
    searches.push_back(state_->searches.borrow());
  }
  const Job alone{.cancel = job.cancel};
  job.for_each("paths", trips.size(), [&](std::size_t index, unsigned worker) {
    find_path(trips[index].start, trips[index].goal, options, *searches[worker], paths[index],
              alone);
  });
  return paths;
}

}  // namespace cairnway
