#include "mesh/search/disc.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "cairnway/search/best_first.hpp"
#include "mesh/search/search_route.hpp"

namespace cairnway {

class DiscSearch::Space {
 public:
  Space(DiscSearch& search, const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
        const DiscRules& rules)
      : search_(search),
        mesh_(mesh),
        start_(start),
        goal_(goal),
        rules_(rules),
        slack_(touch_slack(mesh, rules.radius)),
        estimate_(mesh, goal.at, rules.costs),
        first_entrance_(static_cast<std::uint32_t>(mesh.corners().size())),
        first_exit_(first_entrance_ + static_cast<std::uint32_t>(2 * mesh.links().size())),
        start_place_(2 * first_exit_ - first_entrance_),
        goal_place_(start_place_ + 1) {}

  void begin() {
    search_.arrivals_.clear();
    search_.obstructions_.clear();
    search_.queue_.clear();
    search_.dead_ends_.reset(mesh_, start_, goal_, rules_.radius);
    search_.places_.resize(std::max<std::size_t>(search_.places_.size(), goal_place_ + 1));
    search_.known_.reset(goal_place_ + 1);
    offer({.length = 0, .place = start_place_, .side = 0, .parent = no_id});
  }

  Visit visit(Estimated entry) {
    Arrival& arrival = search_.arrivals_[entry.node];
    if (is_dominated(arrival) || !has_room(arrival)) {
      return Visit::skip;
    }
    arrival.earlier = std::exchange(place_of(arrival.place).latest, entry.node);
    return arrival.place == goal_place_ ? Visit::finish : Visit::expand;
  }

  void expand(Estimated entry, Heap<Estimated>& /*queue*/) {
    const Arrival arrival = search_.arrivals_[entry.node];
    if (arrival.place >= first_entrance_ && arrival.place < first_exit_) {
      const LinkEnd end = arrival.place - first_entrance_;
      offer({.length = arrival.length + cost_of_link(mesh_, end, rules_.costs),
             .place = first_exit_ + (end ^ 1),
             .side = 0,
             .parent = entry.node});
      return;
    }
    survey(arrival);
    for (const std::uint32_t target : search_.seen_) {
      if (target < first_entrance_) {
        for (const std::int32_t side : {1, -1}) {
          if (may_be_taut(arrival, mesh_.corners()[target], side)) {
            try_tangent(arrival, entry.node, target, side);
          }
        }
      } else {
        try_tangent(arrival, entry.node, target, 0);
      }
    }
  }

  void trace(MeshRoute& route) {
    auto& chain = search_.chain_;
    chain.clear();
    for (std::uint32_t index = place_of(goal_place_).latest; index != no_id;
         index = search_.arrivals_[index].parent) {
      chain.push_back(index);
    }
    for (auto index = chain.rbegin(); index != chain.rend(); ++index) {
      const Arrival& arrival = search_.arrivals_[*index];
      if (arrival.side != 0) {
        const Place& place = place_of(arrival.place);
        const bool is_roomy = place.first_obstruction == place.end_obstruction;
        append_arc(
            circle_of(arrival), arrival.heading, search_.arrivals_[index[1]].heading,
            [&](Point from, Point to) { return is_roomy || is_clear(from, to); }, route);
        continue;
      }
      route.push_back({point_of(arrival.place).at});
      if (arrival.place < first_exit_) {
        route.back().link = (arrival.place - first_entrance_) / 2;
      }
    }
    drop_idle_points(route);
  }

  bool wants(const MeshEdge& edge) const {
    if (edge.across == Across::shut ||
        (rules_.within != nullptr && !rules_.within->has(edge.neighbour)) || is_out_of_view(edge)) {
      return false;
    }
    // The end of a link may draw the route into a dead end, as its own ends may.
    return edge.across == Across::open || (rules_.takes_links && !mesh_.links().empty()) ||
           search_.dead_ends_.matters(mesh_, edge);
  }

  static bool needs_every_edge(PolygonId /*polygon*/) { return true; }

  void see_polygon(PolygonId polygon, const Cone* cone) {
    const auto see_point = [&](std::uint32_t place) {
      if (cone == nullptr || cone->holds(point_of(place).at - eye_, slack_)) {
        see_place(place);
      }
    };
    if (std::ranges::find(goal_.polygons, polygon) != goal_.polygons.end()) {
      see_point(goal_place_);
    }
    if (rules_.takes_links && mesh_.polygons()[polygon].has_links) {
      for (const LinkEnd end : mesh_.link_ends_in(polygon)) {
        if (cost_of_link(mesh_, end, rules_.costs) != endless) {
          see_point(first_entrance_ + end);
        }
      }
    }
  }

  void see_place(std::uint32_t place) {
    if (search_.just_seen_.add(place)) {
      search_.seen_.push_back(place);
    }
  }

 private:
  MeshPoint point_of(std::uint32_t place) const {
    if (place < first_entrance_) {
      return {mesh_.corners()[place].at, mesh_.corners()[place].leaving_polygon};
    }
    if (place < start_place_) {
      return mesh_.link_end(place - (place < first_exit_ ? first_entrance_ : first_exit_));
    }
    const RouteEnd& end = place == start_place_ ? start_ : goal_;
    return {end.at, end.polygons.front()};
  }

  Circle circle_of(const Arrival& arrival) const {
    return {point_of(arrival.place).at, arrival.side * rules_.radius};
  }

  Place& place_of(std::uint32_t place) {
    if (search_.known_.add(place)) {
      search_.places_[place] = {};
    }
    return search_.places_[place];
  }

  /// A tangent ends at most a diameter to the side of its target's centre. So the targets lie in a
  /// convex region round the eye, and nothing beyond an edge outside it matters.
  bool is_out_of_view(const MeshEdge& edge) const {
    const Point first = edge.from - eye_;
    const Point second = mesh_.edges()[edge.twin].from - eye_;
    const double span =
        std::abs(first.x) + std::abs(first.y) + std::abs(second.x) + std::abs(second.y);
    double beyond = 0;
    for (const Point limit : limits_) {
      beyond = std::max(beyond, std::min(dot(first, limit), dot(second, limit)));
    }
    return beyond > 2.01 * rules_.radius + 2 * tangent_slack * span;
  }

  /// Lists the places that an arrival might go on to and, once, the walls near its circle.
  void survey(const Arrival& arrival) {
    const MeshPoint point = point_of(arrival.place);
    eye_ = point.at;
    limits_ = {};
    if (arrival.side != 0) {
      // It neither turns back, nor rolls into the corner's own walls.
      const MeshCorner& corner = mesh_.corners()[arrival.place];
      limits_ = {outwards(arrival.heading, arrival.side), outwards(corner.ahead, -arrival.side),
                 outwards(corner.behind, -arrival.side)};
      if (Place& place = place_of(arrival.place); place.first_obstruction == no_id) {
        list_obstructions(point, place);
      }
    }
    search_.seen_.clear();
    search_.just_seen_.reset(goal_place_ + 1);
    search_.just_seen_.add(arrival.place);
    MeshSight sight(mesh_, eye_, *this, search_.lists_);
    sight.look_around(search_.probe_.polygons_near(mesh_, point, eye_, 2 * mesh_.tolerance()));
    sight.advance();
    for (const CornerId corner : sight.corners()) {
      see_place(corner);
    }
  }

  /// The range takes in the walls that only the polygon round an arc could touch.
  void list_obstructions(MeshPoint corner, Place& place) {
    place.first_obstruction = static_cast<std::uint32_t>(search_.obstructions_.size());
    for (const WallSegment& wall : search_.probe_.walls_near(mesh_, corner, 2.02 * rules_.radius)) {
      if (const Point nearest = nearest_on_segment(corner.at, wall.from, wall.to);
          nearest != corner.at) {
        search_.obstructions_.push_back(nearest - corner.at);
      }
    }
    place.end_obstruction = static_cast<std::uint32_t>(search_.obstructions_.size());
  }

  /// Whether the disc can roll between two directions from a corner, which are less than half a
  /// turn apart anticlockwise. If it has room at both, only a wall's nearest point can be in the
  /// way.
  bool can_roll(const Place& place, Point first, Point second) const {
    const double reach = 2 * rules_.radius - slack_;
    for (auto index = place.first_obstruction; index < place.end_obstruction; ++index) {
      const Point offset = search_.obstructions_[index];
      const bool is_between = cross(first, offset) > 0 && cross(offset, second) > 0 &&
                              (dot(first, second) < 0.5 || dot(first, offset) > 0);
      if (is_between && dot(offset, offset) < reach * reach) {
        return false;
      }
    }
    return true;
  }

  /// The direction from the corner to a disc that passes it with `heading`.
  static Point outwards(Point heading, std::int32_t side) { return left_of(heading) * -side; }

  /// Whether the corner's own walls leave room for the disc in the direction `out`.
  bool faces_away(std::uint32_t place, Point out) const {
    const MeshCorner& corner = mesh_.corners()[place];
    return std::max(dot(out, corner.ahead), dot(out, corner.behind)) <= tangent_slack;
  }

  /// Whether an earlier arrival could roll to this one, either way round, and be no longer.
  bool is_dominated(const Arrival& arrival) {
    const Place& place = place_of(arrival.place);
    for (std::uint32_t index = place.latest; index != no_id;
         index = search_.arrivals_[index].earlier) {
      const Arrival& earlier = search_.arrivals_[index];
      if (arrival.side == 0) {
        return true;
      }
      const Point first = outwards(earlier.heading, earlier.side);
      const Point second = outwards(arrival.heading, arrival.side);
      const double lead = (arrival.length - earlier.length + slack_) / rules_.radius;
      const bool is_anticlockwise = cross(first, second) > 0;
      // At the end of a thin wall, opposite directions do not say which way the arc goes.
      if (earlier.side == arrival.side && dot(first, second) > -0.99 &&
          (lead > std::numbers::pi || lead >= angle_between(first, second)) &&
          can_roll(place, is_anticlockwise ? first : second, is_anticlockwise ? second : first)) {
        return true;
      }
    }
    return false;
  }

  bool is_clear(Point from, Point to) {
    locate(mesh_, from, {}, search_.holders_);
    return !search_.holders_.empty() &&
           search_.probe_.is_clear(mesh_, {from, search_.holders_.front()}, to, rules_.radius);
  }

  bool has_room(const Arrival& arrival) {
    const Point to = circle_of(arrival).touched_along(arrival.heading);
    if (arrival.place >= first_exit_ && arrival.place != goal_place_) {
      return is_clear(to, to);
    }
    return is_clear(circle_of(search_.arrivals_[arrival.parent]).touched_along(arrival.heading),
                    to);
  }

  /// Rules out most tangents without taking a root, by the line between the centres. Scaled to that
  /// line's length, the tangent differs from it by less than 1.5 times its shift to the side.
  bool may_be_taut(const Arrival& arrival, const MeshCorner& target, std::int32_t side) const {
    const Point between = target.at - eye_;
    const double doubt = 1.5 * std::abs(side - arrival.side) * rules_.radius +
                         2 * tangent_slack * (std::abs(between.x) + std::abs(between.y));
    const Point out = outwards(between, side);
    const double turn_back = -arrival.side * cross(arrival.heading, between);
    return std::max({dot(out, target.ahead), dot(out, target.behind), turn_back}) <= doubt;
  }

  void try_tangent(const Arrival& arrival, std::uint32_t parent, std::uint32_t target,
                   std::int32_t side) {
    Arrival next{.length = arrival.length, .place = target, .side = side, .parent = parent};
    const Circle from = circle_of(arrival);
    const Circle to = circle_of(next);
    const bool is_same_point = side == 0 && from.centre == to.centre;
    const auto heading = is_same_point ? Point{1, 0} : tangent_heading(from, to, slack_);
    if (!heading || (side != 0 && !faces_away(target, outwards(*heading, side)))) {
      return;
    }
    if (arrival.side != 0) {
      const Point first = outwards(arrival.heading, arrival.side);
      const Point second = outwards(*heading, arrival.side);
      const bool turns_back =
          arrival.side * cross(first, second) < -tangent_slack ||
          (dot(first, second) < 0 && !faces_away(arrival.place, arrival.heading));
      if (turns_back || !faces_away(arrival.place, second) ||
          !can_roll(place_of(arrival.place), arrival.side > 0 ? first : second,
                    arrival.side > 0 ? second : first)) {
        return;
      }
      next.length += rules_.radius * angle_between(first, second);
    }
    next.heading = *heading;
    next.length += distance(from.touched_along(*heading), to.touched_along(*heading));
    offer(next);
  }

  void offer(const Arrival& arrival) {
    if (!is_dominated(arrival)) {
      const double rest = estimate_(circle_of(arrival).touched_along(arrival.heading));
      search_.queue_.push(
          {arrival.length + rest, static_cast<std::uint32_t>(search_.arrivals_.size())});
      search_.arrivals_.push_back(arrival);
    }
  }

  DiscSearch& search_;
  const Mesh& mesh_;
  const RouteEnd& start_;
  const RouteEnd& goal_;
  DiscRules rules_;
  double slack_;
  GoalEstimate estimate_;
  std::uint32_t first_entrance_;
  std::uint32_t first_exit_;
  std::uint32_t start_place_;
  std::uint32_t goal_place_;
  Point eye_;
  /// Unit vectors, or zeros: a tangent from the arrival at hand heads along none of them.
  std::array<Point, 3> limits_;
};

Status DiscSearch::find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
                        const DiscRules& rules, std::uint64_t budget, std::uint64_t& expanded,
                        MeshRoute& route) {
  Space space(*this, mesh, start, goal, rules);
  if (!rules.resumes) {
    space.begin();
  }
  return search_route(space, queue_, expanded, budget, route);
}

}  // namespace cairnway
