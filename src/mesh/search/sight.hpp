#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The directions, from `right` anticlockwise to `left`, in which an eye sees into `polygon`
/// through its edge `entry`. Both point at vertices, so no test depends on a computed intersection.
struct Cone {
  Point right;
  Point left;
  EdgeId entry;
  PolygonId polygon;

  /// Whether the point at `offset` from the eye is in the cone, or within `tolerance` of it.
  bool holds(Point offset, double tolerance) const {
    return cross(right, offset) >= -tolerance * length(right) &&
           cross(left, offset) <= tolerance * length(left);
  }
};

/// `&&` without its branches.
template <class... Conditions>
bool all_hold(Conditions... conditions) {
  return (static_cast<unsigned>(conditions) & ...) != 0;
}

/// Which way a path bends round a corner: the walls are on that side of it.
enum class Turn : std::uint8_t { right, left };

/// The angle by which a line may miss being a tangent. Shadows are twice this much too wide, so
/// that what rounding hides from the eye is seen from the corner.
inline constexpr double tangent_slack = 1e-9;

/// How far beside a wall the far end of `heading` may be and still count as on its line. An end of
/// a path can be inside a wall by the mesh's `tolerance`.
inline double sideways_slack(Point heading, double tolerance) {
  return tangent_slack / 2 * (std::abs(heading.x) + std::abs(heading.y)) + 4 * tolerance;
}

/// Whether a taut path that arrives along `heading` can bend round `corner` in the direction
/// `turn`.
inline bool can_turn(const MeshCorner& corner, Point heading, Turn turn, double tolerance) {
  const double sign = turn == Turn::left ? 1 : -1;
  const Point far_wall = turn == Turn::left ? corner.behind : corner.ahead;
  const Point near_wall = turn == Turn::left ? corner.ahead : corner.behind;
  const double slack = sideways_slack(heading, tolerance);
  const double near_side = sign * cross(heading, near_wall);
  if (std::min(near_side, sign * cross(heading, far_wall)) < -slack) {
    return false;
  }
  // Along a straight wall, the open side is not in shadow.
  return near_side > slack || dot(heading, near_wall) < 0 || dot(heading, far_wall) > 0;
}

/// Whether the line along `heading` touches a corner without passing between its two walls.
inline bool is_tangent(Point ahead, Point behind, Point heading, double tolerance) {
  const double slack = sideways_slack(heading, tolerance);
  const double first = cross(heading, ahead);
  const double second = cross(heading, behind);
  return std::min(std::max(first, second), -std::min(first, second)) <= slack;
}

/// The directions on one side of a heading, and a sliver more. `sign` is 1 for its left.
struct Shadow {
  Shadow(Point along, double side)
      : heading(along), limit(along - left_of(along) * (2 * side * tangent_slack)), sign(side) {}

  bool holds(Point offset) const {
    return sign * cross(heading, offset) >= -2 * tangent_slack * std::abs(dot(heading, offset));
  }

  Point heading;
  Point limit;
  double sign;
};

/// A list that is added to without a branch: an item is always written, and then counted or not.
template <class Item>
class EagerList {
 public:
  /// Room for `count` more items, which `commit` then counts.
  Item* room(std::size_t count) {
    if (size_ + count > items_.size()) [[unlikely]] {
      items_.resize(2 * (size_ + count));
    }
    return items_.data() + size_;
  }
  void commit(const Item* end) { size_ = static_cast<std::size_t>(end - items_.data()); }
  void add_if(bool is_wanted, const Item& item) {
    *room(1) = item;
    size_ += is_wanted ? 1 : 0;
  }
  std::span<Item> items() { return {items_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

/// The memory of one `MeshSight` at a time.
struct SightLists {
  EagerList<Cone> cones;
  EagerList<CornerId> corners;
};

/// Works out what an eye sees by pushing cones from polygon to polygon (triangular expansion:
/// Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014). The time would go to mispredicted
/// branches, so each side of a polygon gets the same arithmetic and the results are gathered in
/// lists.
///
/// `Viewer` has:
/// - `wants(edge)` and `wants(polygon)`: whether to look across an edge, and around in a polygon;
/// - `needs_every_edge(polygon)`: false if only its `open` edges and their ends matter;
/// - `see_polygon(polygon, cone)`, where `cone` is null if all of the polygon is in sight.
template <class Viewer>
class MeshSight {
 public:
  MeshSight(const Mesh& mesh, Point eye, Viewer& viewer, SightLists& lists)
      : edges_(mesh.edges().data()),
        polygons_(mesh.polygons().data()),
        eye_(eye),
        tolerance_(mesh.tolerance()),
        viewer_(viewer),
        lists_(lists) {
    lists.cones.clear();
    lists.corners.clear();
  }

  /// The cones that have not been advanced.
  std::span<const Cone> pending() const { return lists_.cones.items().subspan(advanced_); }
  /// The corners seen so far, some perhaps twice. The caller may overwrite them.
  std::span<CornerId> corners() const { return lists_.corners.items(); }

  /// Takes up a cone that an earlier look from the same eye left pending.
  void resume(const Cone& cone) { lists_.cones.add_if(true, cone); }

  /// Looks all around from an eye that `homes`, and no other polygons, hold.
  void look_around(std::span<const PolygonId> homes) {
    for (const PolygonId home : homes) {
      viewer_.see_polygon(home, nullptr);
      const MeshPolygon& polygon = polygons_[home];
      for (EdgeId edge = polygon.first; edge < polygon.end(); ++edge) {
        see_vertex(edge);
        if (std::ranges::find(homes, edges_[edge].neighbour) == homes.end()) {
          look_through(edge, offset_of(edge), offset_of(polygon.after(edge)));
        }
      }
    }
  }

  /// Looks from `corner`, where the eye is, at what lies between `heading` and the wall on the side
  /// of `turn`.
  template <Turn turn>
  void look_into_shadow(const MeshCorner& corner, Point heading) {
    constexpr bool leftwards = turn == Turn::left;
    const Shadow shadow(heading, leftwards ? 1 : -1);
    PolygonId home = leftwards ? corner.arriving_polygon : corner.leaving_polygon;
    EdgeId entry = leftwards ? corner.arriving : corner.leaving;
    while (true) {
      const MeshPolygon& polygon = polygons_[home];
      const EdgeId exit = leftwards ? polygon.after(entry) : polygon.before(entry);
      if (viewer_.wants(home)) {
        scan_fan_polygon(home, leftwards ? exit : entry, shadow);
      }
      if (edges_[exit].across == Across::shut ||
          !shadow.holds(offset_of(leftwards ? polygon.after(exit) : exit))) {
        return;
      }
      home = edges_[exit].neighbour;
      entry = edges_[exit].twin;
    }
  }

  /// Advances up to `most` cones, oldest first.
  void advance(std::size_t most = std::numeric_limits<std::size_t>::max()) {
    for (; most > 0 && advanced_ < lists_.cones.items().size(); --most) {
      cross_polygon(lists_.cones.items()[advanced_++]);
    }
  }

 private:
  Point offset_of(EdgeId edge) const { return edges_[edge].from - eye_; }

  void see_vertex(EdgeId edge) {
    lists_.corners.add_if(edges_[edge].corner != no_id, edges_[edge].corner);
  }

  void look_through(EdgeId edge, Point right, Point left) {
    lists_.cones.add_if(all_hold(viewer_.wants(edges_[edge]), cross(right, left) > 0),
                        {right, left, edges_[edge].twin, edges_[edge].neighbour});
  }

  std::uint32_t stride(EdgeId edge, bool takes_all) const {
    return takes_all ? 1 : edges_[edge].to_next_open;
  }

  /// Passes on the part of `cone` that meets each far edge of its polygon. A vertex within the
  /// mesh's tolerance of a ray counts as on it: otherwise a cone that runs along a side, straight
  /// but for rounding, could cross and recross it for ever.
  void cross_polygon(const Cone cone) {
    viewer_.see_polygon(cone.polygon, &cone);
    const MeshPolygon polygon = polygons_[cone.polygon];
    const bool takes_all = viewer_.needs_every_edge(cone.polygon);
    Cone* cones = lists_.cones.room(polygon.count);
    CornerId* corners = lists_.corners.room(2 * polygon.count);
    // The rays of a wide cone can lie on one line, and so can all of a sliver in front of it.
    const double doubt = dot(cone.right, cone.left) > 0 ? tolerance_ : 0;
    const double on_right = doubt * (std::abs(cone.right.x) + std::abs(cone.right.y));
    const double on_left = doubt * (std::abs(cone.left.x) + std::abs(cone.left.y));
    for (std::uint32_t steps = stride(cone.entry, takes_all); steps < polygon.count;) {
      const EdgeId edge = polygon.ahead_of(cone.entry, steps);
      const MeshEdge& side = edges_[edge];
      const MeshEdge& next = edges_[polygon.after(edge)];
      const std::array rights = {cone.right, side.from - eye_};
      const std::array lefts = {cone.left, next.from - eye_};
      // Each is positive on the inner side of one of the cone's rays.
      const double start_from_right = cross(cone.right, rights[1]);
      const double start_from_left = cross(rights[1], cone.left);
      const double end_from_right = cross(cone.right, lefts[1]);
      const double end_from_left = cross(lefts[1], cone.left);
      *cones = {rights[start_from_right > on_right], lefts[end_from_left > on_left], side.twin,
                side.neighbour};
      cones += all_hold(start_from_left > on_left, end_from_right > on_right, viewer_.wants(side),
                        cross(rights[1], lefts[1]) > 0);
      *corners = side.corner;
      corners += all_hold(steps > 1, start_from_right >= -on_right, start_from_left >= -on_left,
                          side.corner != no_id);
      *corners = next.corner;
      corners += all_hold(steps + 1 < polygon.count, end_from_right >= -on_right,
                          end_from_left >= -on_left, next.corner != no_id);
      steps += stride(edge, takes_all);
    }
    lists_.cones.commit(cones);
    lists_.corners.commit(corners);
  }

  /// Looks at the part of `home`, one of the polygons round the eye, that is in `shadow`. Its edge
  /// `leaving` starts at the eye.
  void scan_fan_polygon(PolygonId home, EdgeId leaving, const Shadow& shadow) {
    viewer_.see_polygon(home, nullptr);
    const MeshPolygon polygon = polygons_[home];
    const bool takes_all = viewer_.needs_every_edge(home);
    for (std::uint32_t steps = 0; steps < polygon.count;) {
      const EdgeId edge = polygon.ahead_of(leaving, steps);
      const EdgeId next = polygon.after(edge);
      const std::array rights = {shadow.limit, offset_of(edge)};
      const std::array lefts = {shadow.limit, offset_of(next)};
      const bool holds_start = shadow.holds(rights[1]);
      const bool holds_end = shadow.holds(lefts[1]);
      lists_.corners.add_if(all_hold(holds_start, steps > 0, edges_[edge].corner != no_id),
                            edges_[edge].corner);
      lists_.corners.add_if(all_hold(holds_end, next != leaving, edges_[next].corner != no_id),
                            edges_[next].corner);
      if (passes_through_eye(rights[1], lefts[1])) [[unlikely]] {
        look_past_sliver(edge, most_slivers);
      } else if (steps > 0 && next != leaving && (shadow.sign > 0 ? holds_end : holds_start)) {
        // The other end alone is held where it lies straight back along the heading.
        look_through(edge, rights[holds_start], lefts[holds_end]);
      }
      steps += stride(edge, takes_all);
    }
  }

  static bool passes_through_eye(Point from, Point to) {
    return std::abs(cross(from, to)) < -1e-12 * dot(from, to);
  }

  /// The eye is on `entry`, the far side of a polygon with no width, so it is at home beyond it
  /// too.
  void look_past_sliver(EdgeId entry, int allowance) {
    if (!viewer_.wants(edges_[entry]) || allowance == 0) {
      return;
    }
    viewer_.see_polygon(edges_[entry].neighbour, nullptr);
    const MeshPolygon& polygon = polygons_[edges_[entry].neighbour];
    for (EdgeId edge = polygon.after(edges_[entry].twin); edge != edges_[entry].twin;
         edge = polygon.after(edge)) {
      const Point right = offset_of(edge);
      const Point left = offset_of(polygon.after(edge));
      see_vertex(polygon.after(edge));
      see_vertex(edge);
      if (passes_through_eye(right, left)) {
        look_past_sliver(edge, allowance - 1);
      } else {
        look_through(edge, right, left);
      }
    }
  }

  static constexpr int most_slivers = 16;

  const MeshEdge* edges_;
  const MeshPolygon* polygons_;
  Point eye_;
  double tolerance_;
  Viewer& viewer_;
  SightLists& lists_;
  std::size_t advanced_ = 0;
};

}  // namespace cairnway
