#pragma once

#include <span>

#include "cairnway/draw/figure.hpp"
#include "cairnway/engine/mesh_path.hpp"

namespace cairnway {

/// What is drawn on a mesh. Any of it may be empty.
struct MeshMarks {
  std::span<const Position> starts;  ///< Marked with discs.
  std::span<const Position> goals;   ///< Marked with diamonds.
  /// Its links are dashed.
  const MeshPath* path = nullptr;
  /// Shown as a band along the path.
  double radius = 0;
};

/// A mesh from above, coloured by area or, on a 3D level, by height. Groups of geographic shapes
/// stand side by side; with a path, only those that it touches are drawn.
Figure mesh_figure(const Mesh& mesh, const MeshMarks& marks = {}, double longest_side = 1000);

}  // namespace cairnway
