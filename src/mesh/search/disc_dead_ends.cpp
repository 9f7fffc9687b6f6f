#include "mesh/search/disc_dead_ends.hpp"

namespace cairnway {

void DiscDeadEnds::reset(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
                         double radius) {
  start_ = start.at;
  goal_ = goal.at;
  depth_ = 2.01 * radius;
  holders_.reset(mesh, start, goal);
  judged_.reset(mesh.polygons().size());
  mattering_.reset(mesh.polygons().size());
}

bool DiscDeadEnds::is_crowded(const Mesh& mesh, const MeshEdge& mouth) {
  const MeshEdge& inner = mesh.edges()[mouth.twin];
  const Point along = inner.from - mouth.from;
  const double span = length(along);
  const auto is_in_front = [&](Point point) {
    const Point offset = point - mouth.from;
    const double depth = cross(along, offset);
    return depth > -mesh.tolerance() * span && depth < depth_ * span && dot(along, offset) > 0 &&
           dot(along, point - inner.from) < 0;
  };
  if (is_in_front(start_) || is_in_front(goal_)) {
    return true;
  }
  for (const PolygonId polygon :
       probe_.polygons_near(mesh, {mouth.from, inner.neighbour}, inner.from, depth_)) {
    for (const MeshEdge& edge : mesh.edges_of(polygon)) {
      if (edge.corner != no_id && is_in_front(edge.from)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace cairnway
