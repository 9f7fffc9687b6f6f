#pragma once

#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The extent of a mesh's walkable polygons.
struct MeshCensus {
  Position low{endless, endless, endless};      ///< The least of each coordinate.
  Position high{-endless, -endless, -endless};  ///< The greatest of each.
  /// As it is seen from above.
  double area = 0;
};

/// Goes through every polygon. With none that is walkable, `low` is above `high`.
MeshCensus census_of(const Mesh& mesh);

}  // namespace cairnway
