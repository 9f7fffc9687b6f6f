#include "engine/mesh/path_steps.hpp"

namespace cairnway {
namespace {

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
    const DiscRules rules{.radius = rules_.radius, .takes_links = false, .within = &search_.marks};
    const Status status = search_.disc.find(mesh_, search_.leg_start, goal, rules,
                                            budget_ - expanded_, expanded_, search_.leg);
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

Status find_wide_corridor(const Mesh& mesh, const MeshRules& rules, std::uint64_t budget,
                          std::uint64_t& expanded, MeshSearch::State& search) {
  const double width = 2 * (rules.radius - touch_slack(mesh, rules.radius));
  Status status = search.corridor.find(mesh, search.start, search.goal, {rules.costs, width, true},
                                       budget, expanded, search.guide);
  if (status != Status::ok) {
    return status;
  }
  status = GuidedDisc(mesh, rules, budget, expanded, search).follow();
  if (status != Status::unreachable) {
    return status;
  }
  // Wide portals do not prove that a corridor is wide throughout, so try everywhere.
  return search.disc.find(mesh, search.start, search.goal, {rules.radius, rules.costs},
                          budget - expanded, expanded, search.route);
}

}  // namespace cairnway
