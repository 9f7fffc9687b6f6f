#include <algorithm>
#include <cmath>

#include "cairnway/core/random.hpp"
#include "engine/mesh/rules.hpp"

namespace cairnway {
namespace {

/// A query about the surroundings of one position, with its options checked.
class LocalQuery {
 public:
  explicit LocalQuery(MeshMap::State& map)
      : map_(map), mesh_(map.mesh), loan_(map.searches.borrow()), search_(loan_->state()) {}

  Result<MeshPoint> nearest(Position position, const MeshAgent& agent, const Job& job) {
    CAIRNWAY_TRY(prepare(position, "point", agent));
    const Spot spot = mesh_.frame().to_plane(position);
    auto point =
        nearest_point(mesh_, spot, endless, [&](PolygonId polygon) { return is_open(polygon); });
    point = point ? search_.probe.push_clear(mesh_, *point, rules_.radius, rules_.costs) : point;
    if (!point && rules_.radius > 0) {
      const auto eroded = map_.variant(rules_.costs, rules_.radius, job);
      CAIRNWAY_TRY(eroded);
      point = nearest_point(**eroded, spot, endless, [](PolygonId) { return true; });
      point = point ? on_whole_mesh(point->at) : point;
    }
    if (!point || gap_to(position, *point) > agent.snap.value_or(endless)) {
      return Error{"the agent can stand nowhere near " + mesh_.frame().describe(position),
                   Status::unreachable};
    }
    return *point;
  }

  Result<MeshPoint> height(Position position, const MeshAgent& agent) {
    CAIRNWAY_TRY(prepare(position, "point", agent));
    const Spot spot = mesh_.frame().to_plane(position);
    std::pair<double, PolygonId> best{endless, no_id};
    mesh_.tree().overlapping(
        Box{spot.at, spot.at}.grown(mesh_.tolerance()), [&](PolygonId polygon) {
          if (is_open(polygon) && mesh_.nearest_in(polygon, spot.at) == spot.at) {
            best = std::min(best,
                            {std::abs(mesh_.height_at({spot.at, polygon}) - spot.height), polygon});
          }
          return true;
        });
    if (best.second == no_id) {
      return Error{"there is no floor above or below " + mesh_.frame().describe(position),
                   Status::unreachable};
    }
    return MeshPoint{spot.at, best.second};
  }

  Result<MeshLine> line(Position start, Position goal, const MeshAgent& agent) {
    CAIRNWAY_TRY(set_out(start, agent));
    CAIRNWAY_TRY(check_position(mesh_, goal, "goal"));
    const Spot target = mesh_.frame().to_plane(goal);
    RayEnd end{.fraction = -1};
    // Where walls touch at the start, it may leave on either side.
    for (const PolygonId polygon : search_.start.polygons) {
      const RayEnd tried = search_.probe.cast_disc(mesh_, {search_.start.at, polygon}, target.at,
                                                   rules_.radius, rules_.costs);
      end = tried.fraction > end.fraction ? tried : end;
    }
    MeshLine line{.status = Status::ok};
    const Position reached = position_of(mesh_, held_on_mesh(end.point));
    if (const double span = distance(search_.start.at, end.point.at); span > 0) {
      line.cost = end.cost * (mesh_.frame().length(position_of(mesh_, origin()), reached) / span);
    }
    // On a 3D level, the floor that the line follows may pass above or below the goal.
    if (end.wall || std::abs(mesh_.height_at(end.point) - target.height) > mesh_.agent().height) {
      line.status = Status::unreachable;
      line.hit = reached;
    }
    if (end.wall) {
      const Point normal = left_of(unit(end.wall->to - end.wall->from)) + Point{};
      line.normal =
          mesh_.frame().is_level() ? Position{normal.x, 0, normal.y} : Position{normal.x, normal.y};
    }
    return line;
  }

  Result<MeshPoint> slide(Position start, Position goal, const MeshAgent& agent) {
    CAIRNWAY_TRY(set_out(start, agent));
    CAIRNWAY_TRY(check_position(mesh_, goal, "goal"));
    return held_on_mesh(search_.probe.slide(mesh_, origin(), mesh_.frame().to_plane(goal).at,
                                            rules_.radius, rules_.costs));
  }

  Result<MeshPoint> random_point(Position start, std::uint64_t seed, double range,
                                 const MeshAgent& agent, const Job& job) {
    if (!(range >= 0)) {
      return Error{"range must be 0 or more"};
    }
    CAIRNWAY_TRY(set_out(start, agent));
    if (rules_.radius == 0) {
      const Reachable reachable(map_, mesh_, search_.start.polygons, rules_.costs, search_);
      return draw(mesh_, reachable, seed, range).value_or(origin());
    }
    const auto eroded = erode_around(map_, rules_, search_.start.at, job);
    CAIRNWAY_TRY(eroded);
    if (!eroded->point) {
      return origin();
    }
    const Reachable reachable(map_, *eroded->mesh, {&eroded->point->polygon, 1}, {}, search_);
    const auto point = draw(*eroded->mesh, reachable, seed, range);
    return point ? on_whole_mesh(point->at).value_or(origin()) : origin();
  }

  /// The answer for `point`, which was asked for as `wanted`.
  MeshPlace answer(const Result<MeshPoint>& point, Position wanted) const {
    if (!point) {
      return {.status = point.error().status, .message = point.error().message};
    }
    const bool is_unmoved =
        !mesh_.frame().is_level() && mesh_.frame().to_plane(wanted).at == point->at;
    const Position position = is_unmoved ? wanted : position_of(mesh_, *point);
    return {Status::ok, {}, position, *point, mesh_.frame().length(wanted, position)};
  }

 private:
  /// A ray may graze past each side of a corner, and so end where no next query could start.
  MeshPoint held_on_mesh(MeshPoint point) const {
    return {mesh_.nearest_in(point.polygon, point.at), point.polygon};
  }

  Result<> prepare(Position position, std::string_view role, const MeshAgent& agent) {
    CAIRNWAY_TRY(check_position(mesh_, position, role));
    const auto rules = resolve_rules(map_, agent, search_.costs);
    CAIRNWAY_TRY(rules);
    rules_ = *rules;
    return {};
  }

  Result<> set_out(Position start, const MeshAgent& agent) {
    CAIRNWAY_TRY(prepare(start, "start", agent));
    if (!stand(mesh_, rules_, start, search_.probe, search_.start)) {
      return cannot_stand(mesh_, rules_, start, "start", Status::start_blocked);
    }
    return {};
  }

  MeshPoint origin() const { return {search_.start.at, search_.start.polygons.front()}; }
  bool is_open(PolygonId polygon) const {
    return cairnway::is_open(mesh_.polygons()[polygon], rules_.costs);
  }
  double gap_to(Position position, MeshPoint point) const {
    return answer(point, position).distance;
  }
  std::optional<MeshPoint> on_whole_mesh(Point at) const {
    return nearest_point(mesh_, {at}, rules_.radius,
                         [&](PolygonId polygon) { return is_open(polygon); });
  }

  /// Throws darts at the boxes of the reachable polygons until one lands in its polygon and in
  /// range.
  std::optional<MeshPoint> draw(const Mesh& mesh, const Reachable& reachable, std::uint64_t seed,
                                double range) const {
    constexpr int most_darts = 100'000;
    const Box within = Box{origin().at, origin().at}.grown(range * (1 + mesh.frame().distortion()));
    const auto target_of = [&](PolygonId polygon) {
      const Box box = mesh.box_of_polygon(polygon);
      return Box{within.clamp(box.low), within.clamp(box.high)};
    };
    std::vector<std::pair<double, PolygonId>> running_areas;
    double total = 0;
    mesh.tree().overlapping(within, [&](PolygonId polygon) {
      if (reachable(polygon)) {
        const Point size = target_of(polygon).size();
        running_areas.emplace_back(total += size.x * size.y, polygon);
      }
      return true;
    });
    const Position centre = position_of(mesh_, origin());
    Random random(seed);
    for (int dart = 0; dart < most_darts && total > 0; ++dart) {
      const std::pair<double, PolygonId> mark{random.fraction() * total, 0};
      const PolygonId polygon = std::ranges::lower_bound(running_areas, mark)->second;
      const Box box = target_of(polygon);
      const Point at =
          box.low + Point{random.fraction() * box.size().x, random.fraction() * box.size().y};
      if (mesh.nearest_in(polygon, at) == at &&
          mesh.frame().length(centre, position_of(mesh, {at, polygon})) <= range) {
        return MeshPoint{at, polygon};
      }
    }
    return std::nullopt;
  }

  MeshMap::State& map_;
  const Mesh& mesh_;
  Pool<MeshSearch>::Loan loan_;
  MeshSearch::State& search_;
  MeshRules rules_;
};

}  // namespace

MeshPlace MeshMap::nearest(Position position, const MeshAgent& agent, const Job& job) const {
  LocalQuery query(*state_);
  return query.answer(query.nearest(position, agent, job), position);
}

MeshPlace MeshMap::height(Position position, const MeshAgent& agent) const {
  LocalQuery query(*state_);
  return query.answer(query.height(position, agent), position);
}

MeshLine MeshMap::line(Position start, Position goal, const MeshAgent& agent) const {
  auto line = LocalQuery(*state_).line(start, goal, agent);
  return line ? *std::move(line) : MeshLine{line.error().status, line.error().message};
}

MeshPlace MeshMap::slide(Position start, Position goal, const MeshAgent& agent) const {
  LocalQuery query(*state_);
  return query.answer(query.slide(start, goal, agent), goal);
}

MeshPlace MeshMap::random_point(Position start, std::uint64_t seed, double range,
                                const MeshAgent& agent, const Job& job) const {
  LocalQuery query(*state_);
  return query.answer(query.random_point(start, seed, range, agent, job), start);
}

Result<std::vector<double>> MeshMap::area_costs(const MeshAgent& agent) const {
  std::vector<double> costs;
  CAIRNWAY_TRY(resolve_rules(*state_, agent, costs));
  return costs;
}

}  // namespace cairnway
