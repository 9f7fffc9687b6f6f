#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/mesh/local.hpp"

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
    marks_.reset(mesh.polygons().size());
    for (const RouteEnd* end : {&start, &goal}) {
      for (PolygonId polygon : end->polygons) {
        while (marks_.add(polygon) && mesh.polygons()[polygon].exit != no_id) {
          polygon = mesh.edges()[mesh.polygons()[polygon].exit].neighbour;
        }
      }
    }
  }

  bool lie_across(const MeshEdge& edge) const {
    return edge.across == Across::open ||
           (edge.across == Across::dead_end && marks_.has(edge.neighbour));
  }
  bool include(const Mesh& mesh, PolygonId polygon) const {
    return mesh.polygons()[polygon].exit == no_id || marks_.has(polygon);
  }

 private:
  Marks marks_;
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
