#pragma once

#include "mesh/search/route.hpp"

namespace cairnway {

/// Which dead ends the shortest route of a disc can touch. Unlike a point, a disc may dip into one
/// that holds neither end of its route, but only to get round a corner, or to an end, that lies
/// within a diameter in front of its mouth. Otherwise the straight way past is clear and shorter.
class DiscDeadEnds {
 public:
  void reset(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal, double radius);

  /// Whether the dead end across `mouth` matters.
  bool matters(const Mesh& mesh, const MeshEdge& mouth) {
    if (judged_.add(mouth.neighbour) && (holders_.lie_across(mouth) || is_crowded(mesh, mouth))) {
      mattering_.add(mouth.neighbour);
    }
    return mattering_.has(mouth.neighbour);
  }

 private:
  bool is_crowded(const Mesh& mesh, const MeshEdge& mouth);

  Point start_;
  Point goal_;
  double depth_ = 0;
  UsefulPolygons holders_;
  /// By the first polygon of each dead end.
  Marks judged_;
  Marks mattering_;
  MeshProbe probe_;
};

}  // namespace cairnway
