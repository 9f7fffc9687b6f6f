#pragma once

#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The extent of a mesh's walkable polygons.
struct MeshCensus {
  /// The least and the greatest of each coordinate.
  Position low{endless, endless, endless};
  Position high{-endless, -endless, -endless};
  /// As it is seen from above.
  double area = 0;
};

MeshCensus census_of(const Mesh& mesh);

}  // namespace cairnway
