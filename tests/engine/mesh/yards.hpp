#pragma once

#include <vector>

#include "cairnway/engine/mesh_map.hpp"
#include "support/reference_plane.hpp"

namespace cairnway::testing {

inline Position at(Point point) {
  return {point.x, point.y};
}

inline Block rectangle(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

inline Obstacle obstacle_of(const Block& block) {
  Obstacle obstacle;
  for (const Point corner : block) {
    obstacle.outline.push_back(at(corner));
  }
  return obstacle;
}

inline MeshMap map_of(const std::vector<Shape>& shapes) {
  return MeshMap(*mesh_from_shapes(shapes));
}

inline MeshMap map_of(const Yard& yard) {
  return map_of({{yard.outline(), yard.blocks}});
}

}  // namespace cairnway::testing
