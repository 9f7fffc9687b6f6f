#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/mesh/local.hpp"
#include "mesh/search/sight.hpp"

namespace cairnway {

/// One end of a route, and every polygon that holds it.
struct RouteEnd {
  Point at;
  std::vector<PolygonId> polygons;
};

/// A point of a route in the plane.
struct RoutePoint {
  Point at;
  /// The polygon that the route goes on in, if the search knows it.
  PolygonId polygon = no_id;
  /// The link that leads to the next point, if one does.
  std::uint32_t link = no_id;
  /// False where the route only passes from one polygon to the next.
  bool is_turn = true;
};

using MeshRoute = std::vector<RoutePoint>;

/// Which polygons a shortest route between two ends can use: it never enters a dead end that holds
/// neither of them.
class UsefulPolygons {
 public:
  void reset(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal) {
    marks_.reset(mesh.polygons().size() + 1);
    at_mouths_.reset(mesh.corners().size() + 1);
    for (const RouteEnd* end : {&start, &goal}) {
      for (PolygonId polygon : end->polygons) {
        while (marks_.add(polygon + 1) && mesh.polygons()[polygon].exit != no_id) {
          const MeshEdge& mouth = mesh.edges()[mesh.polygons()[polygon].exit];
          at_mouths_.add(mouth.corner + 1);
          at_mouths_.add(mesh.edges()[mouth.twin].corner + 1);
          polygon = mouth.neighbour;
        }
      }
    }
  }

  bool lie_across(const MeshEdge& edge) const {
    const bool is_marked_end =
        all_hold(edge.across == Across::dead_end, marks_.has(edge.neighbour + 1));
    return (edge.across == Across::open) != is_marked_end;
  }
  /// Whether a route may leave `polygon` by an edge that is not `open`.
  bool lead_off(PolygonId polygon) const { return marks_.has(polygon + 1); }
  bool include(const Mesh& mesh, PolygonId polygon) const {
    return mesh.polygons()[polygon].exit == no_id || marks_.has(polygon + 1);
  }
  /// Whether a route that arrives along `heading` might turn at a corner and stay in useful
  /// polygons. Most corners of a jagged wall lead only into its notches.
  bool allow_turn(const Mesh& mesh, CornerId number, Point heading) const {
    const MeshCorner& corner = mesh.corners()[number];
    return !all_hold(
        !at_mouths_.has(number + 1),
        !is_tangent(corner.outer_ahead, corner.outer_behind, heading, mesh.tolerance()));
  }

 private:
  /// These hold each number plus one, so that `no_id` wraps round and needs no test.
  Marks marks_;
  Marks at_mouths_;
};

/// A lower bound on the cost to a goal, which allows for links that are cheaper than walking.
class GoalEstimate {
 public:
  GoalEstimate(const Mesh& mesh, Point goal, AreaCosts costs);

  double operator()(Point point) const {
    return std::min(distance(point, goal_) * cheapest_, by_link_);
  }

 private:
  Point goal_;
  double cheapest_ = 1;
  double by_link_ = endless;
};

/// What it costs to take the link from `end`: infinite if it is shut, one-way or under an obstacle.
double cost_of_link(const Mesh& mesh, LinkEnd end, AreaCosts costs);

/// Takes out repeated points, and points where a route of turns alone runs straight on.
void drop_idle_points(MeshRoute& route);

}  // namespace cairnway
