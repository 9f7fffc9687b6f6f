#include "mesh/search/any_angle.hpp"

#include <algorithm>

#include "cairnway/search/best_first.hpp"
#include "mesh/search/search_route.hpp"

namespace cairnway {
namespace {

/// Queue entries from this number on are intervals, and those below it are corners.
constexpr std::uint32_t first_interval = 1U << 31;
constexpr std::uint32_t goal_node = no_id;
/// Crossing a polygon costs less than queueing a cone, so this many are crossed at each expansion.
constexpr std::size_t eager_steps = 8;
/// A way must be shorter by this fraction to count, so that rounding reopens no corner.
constexpr double rounding = 1e-13;

/// The length of the shortest way from the eye to `goal` through `cone`, were there no walls
/// beyond.
double length_through(const Mesh& mesh, Point eye, const Cone& cone, Point goal) {
  const Point base = mesh.edges()[cone.entry].from - eye;
  const Point side = mesh.edges()[mesh.edges()[cone.entry].twin].from - eye - base;
  Point target = goal - eye;
  if (const double depth = cross(side, target - base); depth < 0) {
    target = target - left_of(side) * (2 * depth / dot(side, side));
  }
  const bool is_right = cross(cone.right, target) < 0;
  if (!is_right && cross(cone.left, target) <= 0) {
    return length(target);
  }
  const Point ray = is_right ? cone.right : cone.left;
  const double rate = cross(side, ray);
  // A ray that runs almost along the edge meets it nowhere that can be trusted.
  if (rate <= 1e-6 * std::abs(dot(side, ray))) {
    return distance(eye, goal);
  }
  const Point pivot = ray * (cross(side, base) / rate);
  return length(pivot) + distance(pivot, target);
}

}  // namespace

class AnyAngleSearch::Space {
 public:
  Space(AnyAngleSearch& search, const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal)
      : search_(search),
        mesh_(mesh),
        corners_(mesh.corners().data()),
        reached_(search.reached_.data()),
        query_(search.query_),
        start_(start),
        goal_(goal),
        lowest_goal_(std::ranges::min(goal.polygons)),
        goal_spread_(std::ranges::max(goal.polygons) - lowest_goal_) {}

  void begin() {
    auto sight = stand_at(no_id);
    sight.look_around(start_.polygons);
    follow(sight);
  }

  Visit visit(Estimated entry) {
    if (entry.node == goal_node) {
      return Visit::finish;
    }
    if (entry.node >= first_interval) {
      return is_overtaken(search_.intervals_[entry.node - first_interval]) ? Visit::skip
                                                                           : Visit::expand;
    }
    return std::exchange(reached_[entry.node].stamp, query_ + 1) == query_ ? Visit::expand
                                                                           : Visit::skip;
  }

  void expand(Estimated entry, Heap<Estimated>& /*queue*/) {
    const bool is_interval = entry.node >= first_interval;
    const Interval* interval =
        is_interval ? &search_.intervals_[entry.node - first_interval] : nullptr;
    auto sight = stand_at(is_interval ? interval->eye : entry.node);
    if (is_interval) {
      sight.resume(interval->cone);
    } else {
      const MeshCorner& corner = corners_[entry.node];
      const Point heading = corner.at - place_of(reached_[entry.node].parent);
      if (can_turn(corner, heading, Turn::left, mesh_.tolerance())) {
        sight.look_into_shadow<Turn::left>(corner, heading);
      }
      if (can_turn(corner, heading, Turn::right, mesh_.tolerance())) {
        sight.look_into_shadow<Turn::right>(corner, heading);
      }
    }
    follow(sight);
  }

  void trace(MeshRoute& route) const {
    route.push_back({goal_.at});
    for (CornerId corner = last_corner_; corner != no_id; corner = reached_[corner].parent) {
      route.push_back({corners_[corner].at});
    }
    route.push_back({start_.at});
    std::ranges::reverse(route);
    drop_idle_points(route);
  }

  bool wants(const MeshEdge& edge) const { return search_.useful_.lie_across(edge); }
  bool needs_every_edge(PolygonId polygon) const { return search_.useful_.lead_off(polygon); }
  bool wants(PolygonId polygon) const { return search_.useful_.include(mesh_, polygon); }

  void see_polygon(PolygonId polygon, const Cone* cone) {
    if (polygon - lowest_goal_ <= goal_spread_) [[unlikely]] {
      look_for_goal(polygon, cone);
    }
  }

 private:
  Point place_of(CornerId corner) const {
    return corner == no_id ? start_.at : corners_[corner].at;
  }

  double length_to(CornerId corner) const { return corner == no_id ? 0 : reached_[corner].length; }

  MeshSight<Space> stand_at(CornerId corner) {
    eye_corner_ = corner;
    eye_ = place_of(corner);
    eye_length_ = length_to(corner);
    return {mesh_, eye_, *this, search_.lists_};
  }

  void follow(MeshSight<Space>& sight) {
    sight.advance(eager_steps);
    if (sees_goal_) {
      // The straight way on is the eye's own estimate, than which nothing in the queue is less.
      last_corner_ = eye_corner_;
      search_.queue_.push({0, goal_node});
      return;
    }
    reach(sight.corners());
    for (const Cone& cone : sight.pending()) {
      const auto node = first_interval + static_cast<std::uint32_t>(search_.intervals_.size());
      search_.intervals_.push_back({cone, eye_corner_});
      search_.queue_.push({eye_length_ + length_through(mesh_, eye_, cone, goal_.at), node});
    }
  }

  /// Records every shorter way, even to a corner where it cannot turn: it overtakes others there.
  void reach(std::span<CornerId> seen) {
    std::size_t turning = 0;
    Reached unused;
    CornerId last = no_id;
    for (const CornerId number : seen) {
      if (std::exchange(last, number) == number) {
        continue;
      }
      const Point offset = corners_[number].at - eye_;
      const double total = eye_length_ + length(offset);
      const Reached& known = reached_[number];
      // A corner at the start itself has nothing to add, and no heading.
      const bool is_shorter =
          all_hold(!all_hold(known.stamp >= query_, total >= known.length * (1 - rounding)),
                   total > eye_length_);
      const bool turns = search_.useful_.allow_turn(mesh_, number, offset);
      const std::array<Reached*, 2> targets = {&unused, &reached_[number]};
      *targets[is_shorter] = {total, eye_corner_, query_ + (turns ? 0 : 1)};
      seen[turning] = number;
      turning += all_hold(is_shorter, turns);
    }
    for (const CornerId number : seen.first(turning)) {
      search_.queue_.push(
          {reached_[number].length + distance(corners_[number].at, goal_.at), number});
    }
  }

  /// Whether all of an interval's edge is reached sooner by way of one of its ends (Xin and Wang,
  /// 2009).
  bool is_overtaken(const Interval& interval) const {
    const MeshEdge& left = mesh_.edges()[interval.cone.entry];
    const MeshEdge& right = mesh_.edges()[left.twin];
    const auto overtakes = [&](const MeshEdge& near, Point far) {
      return near.corner != no_id && reached_[near.corner].stamp >= query_ &&
             reached_[near.corner].length + distance(near.from, far) <
                 (length_to(interval.eye) + distance(place_of(interval.eye), far)) * (1 - 1e-9);
    };
    return overtakes(left, right.from) || overtakes(right, left.from);
  }

  void look_for_goal(PolygonId polygon, const Cone* cone) {
    sees_goal_ |= std::ranges::find(goal_.polygons, polygon) != goal_.polygons.end() &&
                  (cone == nullptr || cone->holds(goal_.at - eye_, 2 * mesh_.tolerance()));
  }

  AnyAngleSearch& search_;
  const Mesh& mesh_;
  const MeshCorner* corners_;
  Reached* reached_;
  std::uint32_t query_;
  const RouteEnd& start_;
  const RouteEnd& goal_;
  /// The range of the numbers of the goal's polygons, of which there is nearly always one.
  PolygonId lowest_goal_;
  PolygonId goal_spread_;

  Point eye_;
  CornerId eye_corner_ = no_id;
  double eye_length_ = 0;
  bool sees_goal_ = false;
  CornerId last_corner_ = no_id;
};

Status AnyAngleSearch::find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
                            std::uint64_t budget, std::uint64_t& expanded, MeshRoute& route) {
  query_ += 2;
  if (query_ == 0) {
    reached_.clear();
    query_ = 2;
  }
  reached_.resize(std::max(reached_.size(), mesh.corners().size()));
  intervals_.clear();
  queue_.clear();
  useful_.reset(mesh, start, goal);
  Space space(*this, mesh, start, goal);
  space.begin();
  return search_route(space, queue_, expanded, budget, route);
}

}  // namespace cairnway
