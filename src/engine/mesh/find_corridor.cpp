#include "engine/mesh/path_steps.hpp"

namespace cairnway {
namespace {

using Stage = SearchJournal::Stage;

/// Follows the route of a point with a disc, one leg at a time.
class GuidedDisc {
 public:
  GuidedDisc(const Mesh& mesh, const MeshRules& rules, std::uint64_t budget,
             std::uint64_t& expanded, MeshSearch::State& search)
      : mesh_(mesh), rules_(rules), budget_(budget), expanded_(expanded), search_(search) {}

  Status follow() {
    mark_surroundings();
    const MeshRoute& guide = search_.guide;
    search_.route.clear();
    search_.leg_start = search_.start;
    for (std::size_t index = 0; index + 1 < guide.size(); ++index) {
      const RoutePoint& point = guide[index];
      const auto stop = point.link != no_id ? MeshPoint{point.at, point.polygon} : via_at(index);
      if (!stop) {
        continue;
      }
      set_end(mesh_, *stop, {}, search_.leg_goal);
      if (const Status status = add_leg(search_.leg_goal); status != Status::ok) {
        return status;
      }
      search_.route.back().link = point.link;
      const RoutePoint& next = guide[index + 1];
      set_end(mesh_, point.link != no_id ? MeshPoint{next.at, next.polygon} : *stop, {},
              search_.leg_start);
    }
    return add_leg(search_.goal);
  }

 private:
  double cost_in(PolygonId polygon) const {
    return cost_of(rules_.costs, mesh_.polygons()[polygon].area);
  }

  /// The corridor, the polygons beside it that are no dearer, and the room to swing round its
  /// turns.
  void mark_surroundings() {
    search_.marks.reset(mesh_.polygons().size());
    for (const RoutePoint& point : search_.guide) {
      search_.marks.add(point.polygon);
      for (const MeshEdge& edge : mesh_.edges_of(point.polygon)) {
        if (edge.across != Across::shut && cost_in(edge.neighbour) <= cost_in(point.polygon)) {
          search_.marks.add(edge.neighbour);
        }
      }
      if (point.is_turn) {
        for (const PolygonId polygon : search_.probe.polygons_near(mesh_, {point.at, point.polygon},
                                                                   point.at, 2 * rules_.radius)) {
          search_.marks.add(polygon);
        }
      }
    }
  }

  /// A turn that no wall calls for goes round dear ground, which the disc's search cannot see.
  std::optional<MeshPoint> via_at(std::size_t index) {
    const RoutePoint& point = search_.guide[index];
    const MeshPoint at{point.at, point.polygon};
    if (index == 0 || !point.is_turn || rules_.even_cost != 0 ||
        !search_.probe.walls_near(mesh_, at, rules_.radius / 16).empty()) {
      return std::nullopt;
    }
    return search_.probe.push_clear(mesh_, at, rules_.radius);
  }

  Status add_leg(const RouteEnd& goal) {
    const Status status =
        search_.journal.run(Stage::leg, search_.leg_start, goal, search_.leg, [&](bool resumes) {
          const DiscRules rules{.radius = rules_.radius,
                                .takes_links = false,
                                .within = &search_.marks,
                                .resumes = resumes};
          return search_.disc.find(mesh_, search_.leg_start, goal, rules, budget_ - expanded_,
                                   expanded_, search_.leg);
        });
    search_.route.insert(search_.route.end(), search_.leg.begin(), search_.leg.end());
    return status;
  }

  const Mesh& mesh_;
  const MeshRules& rules_;
  std::uint64_t budget_;
  std::uint64_t& expanded_;
  MeshSearch::State& search_;
};

}  // namespace

Status find_corridor(const Mesh& mesh, const MeshRules& rules, std::uint64_t budget,
                     std::uint64_t& expanded, MeshSearch::State& search) {
  const RouteEnd& start = search.start;
  const RouteEnd& goal = search.goal;
  const bool is_disc = rules.radius > 0;
  MeshRoute& route = is_disc ? search.guide : search.route;
  Status status = search.journal.run(Stage::corridor, start, goal, route, [&](bool resumes) {
    const CorridorRules corridor{
        .costs = rules.costs,
        .width = is_disc ? 2 * (rules.radius - touch_slack(mesh, rules.radius)) : 0,
        .crossings = is_disc || rules.even_cost == 0 || mesh.frame().is_level(),
        .resumes = resumes};
    return search.corridor.find(mesh, start, goal, corridor, budget - expanded, expanded, route);
  });
  if (status != Status::ok || !is_disc) {
    return status;
  }
  status = GuidedDisc(mesh, rules, budget, expanded, search).follow();
  if (status != Status::unreachable) {
    return status;
  }
  // Wide portals do not prove that a corridor is wide throughout, so try everywhere.
  return search.journal.run(Stage::disc, start, goal, search.route, [&](bool resumes) {
    const DiscRules disc{.radius = rules.radius, .costs = rules.costs, .resumes = resumes};
    return search.disc.find(mesh, start, goal, disc, budget - expanded, expanded, search.route);
  });
}

}  // namespace cairnway
