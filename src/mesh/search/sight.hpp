#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The directions, from `right` anticlockwise to `left`, in which an eye sees into `polygon` through
/// its edge `entry`. Both point at vertices, so no test depends on a computed intersection.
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

/// Which way a path bends round a corner: the walls are on that side of it.
enum class Turn : std::uint8_t { right, left };

/// The angle by which a line may miss being a tangent. Shadows are twice this much too wide, so
/// that what rounding hides from the eye is seen from the corner.
inline constexpr double tangent_slack = 1e-9;

/// How far beside a wall the far end of `heading` may be and still count as on its line. An end of a
/// path can be inside a wall by the mesh's `tolerance`.
inline double sideways_slack(Point heading, double tolerance) {
  return tangent_slack / 2 * (std::abs(heading.x) + std::abs(heading.y)) + 4 * tolerance;
}

/// Whether a taut path that arrives along `heading` can bend round `corner` in the direction `turn`.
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

/// Whether the line along `heading` touches `corner` without entering its walls.
inline bool is_tangent(const MeshCorner& corner, Point heading, double tolerance) {
  const double slack = sideways_slack(heading, tolerance);
  const double first = cross(heading, corner.ahead);
  const double second = cross(heading, corner.behind);
  return std::min(std::max(first, second), -std::min(first, second)) <= slack;
}

/// Works out what an eye sees by pushing cones from polygon to polygon (triangular expansion: Bungiu,
/// Hemmer, Hershberger, Huang and Kröller, 2014). Cones wait in `pending` until they are advanced.
///
/// `Viewer` has:
/// - `wants(edge)` and `wants(polygon)`: whether to look across an edge, and around in a polygon;
/// - `see_polygon(polygon, cone)`, where `cone` is null if all of the polygon is in sight;
/// - `see_corner(corner, offset)`, with the corner's offset from the eye, perhaps more than once.
template <class Viewer>
class MeshSight {
 public:
  MeshSight(const Mesh& mesh, Point eye, Viewer& viewer, std::vector<Cone>& pending)
      :
        edges_(mesh.edges().data()),
        polygons_(mesh.polygons().data()),
        eye_(eye),
        viewer_(viewer),
        pending_(pending) {}

  /// Looks all around from an eye that `homes`, and no other polygons, hold.
  void look_around(std::span<const PolygonId> homes) {
    for (const PolygonId home : homes) {
      viewer_.see_polygon(home, nullptr);
      const MeshPolygon& polygon = polygons_[home];
      for (EdgeId edge = polygon.first; edge < polygon.end(); ++edge) {
        see_vertex(edge, offset_of(edge));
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
    PolygonId polygon = leftwards ? corner.arriving_polygon : corner.leaving_polygon;
    EdgeId edge = leftwards ? corner.arriving : corner.leaving;
    while (true) {
      const EdgeId exit = scan_fan_polygon<turn>(polygon, edge, heading);
      if (exit == no_id || edges_[exit].across == Across::shut) {
        return;
      }
      polygon = edges_[exit].neighbour;
      edge = edges_[exit].twin;
    }
  }

  /// Takes `cone` across its polygon, and leaves what goes on beyond it in `pending`.
  void advance(const Cone cone) {
    viewer_.see_polygon(cone.polygon, &cone);
    const MeshPolygon polygon = polygons_[cone.polygon];
    EdgeId edge = polygon.after(cone.entry);
    EdgeId next = polygon.after(edge);
    Point vertex = offset_of(next);
    for (double side = 0; (side = cross(cone.right, vertex)) <= 0 && next != cone.entry;) {
      if (side == 0) {
        see_vertex(next, vertex);
      }
      edge = next;
      next = polygon.after(next);
      vertex = offset_of(next);
    }
    Point right = cone.right;
    double side = 0;
    while ((side = cross(cone.left, vertex)) < 0 && next != cone.entry) {
      look_through(edge, right, vertex);
      see_vertex(next, vertex);
      right = vertex;
      edge = next;
      next = polygon.after(next);
      vertex = offset_of(next);
    }
    look_through(edge, right, cone.left);
    for (; side == 0 && next != cone.entry; side = cross(cone.left, vertex)) {
      see_vertex(next, vertex);
      next = polygon.after(next);
      vertex = offset_of(next);
    }
  }

  /// Advances the latest cone in `pending`.
  void advance_latest() {
    const Cone cone = pending_.back();
    pending_.pop_back();
    advance(cone);
  }
  void advance_all() {
    while (!pending_.empty()) {
      advance_latest();
    }
  }

 private:
  Point offset_of(EdgeId edge) const { return edges_[edge].from - eye_; }

  void see_vertex(EdgeId edge, Point offset) {
    if (edges_[edge].corner != no_id) {
      viewer_.see_corner(edges_[edge].corner, offset);
    }
  }

  void look_through(EdgeId edge, Point right, Point left) {
    if (viewer_.wants(edges_[edge]) && cross(right, left) > 0) {
      pending_.push_back({right, left, edges_[edge].twin, edges_[edge].neighbour});
    }
  }

  /// Scans one of the polygons round a corner, starting beside its edge `spoke`, which meets the
  /// corner. Returns its other such edge, or `no_id` if the shadow ends in it.
  template <Turn turn>
  EdgeId scan_fan_polygon(PolygonId home, EdgeId spoke, Point heading) {
    constexpr bool leftwards = turn == Turn::left;
    constexpr double sign = leftwards ? 1 : -1;
    const MeshPolygon polygon = polygons_[home];
    const auto step = [&](EdgeId edge) {
      return leftwards ? polygon.before(edge) : polygon.after(edge);
    };
    const auto far_end = [&](EdgeId edge) { return leftwards ? edge : polygon.after(edge); };
    const EdgeId last = leftwards ? polygon.after(spoke) : polygon.before(spoke);
    const bool is_wanted = viewer_.wants(home);
    Point near = offset_of(far_end(spoke));
    if (is_wanted) {
      viewer_.see_polygon(home, nullptr);
      see_vertex(far_end(spoke), near);
    }
    for (EdgeId edge = step(spoke); edge != last; edge = step(edge)) {
      const Point far = offset_of(far_end(edge));
      const bool is_lit = sign * cross(heading, far) < -2 * tangent_slack * std::abs(dot(heading, far));
      if (is_wanted && dot(near, far) < 0 && -sign * cross(near, far) <= -1e-12 * dot(near, far)) {
        look_past_sliver(edge, most_slivers);
      } else if (is_wanted) {
        const Point limit = is_lit ? heading - left_of(heading) * (2 * sign * tangent_slack) : far;
        look_through(edge, leftwards ? limit : near, leftwards ? near : limit);
      }
      if (is_lit) {
        return no_id;
      }
      if (is_wanted) {
        see_vertex(far_end(edge), far);
      }
      near = far;
    }
    return last;
  }

  /// The eye is on `entry`, the far side of a polygon with no width, so it is at home beyond it too.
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
      see_vertex(polygon.after(edge), left);
      see_vertex(edge, right);
      if (dot(right, left) < 0 && cross(right, left) <= -1e-12 * dot(right, left)) {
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
  Viewer& viewer_;
  std::vector<Cone>& pending_;
};

}  // namespace cairnway
