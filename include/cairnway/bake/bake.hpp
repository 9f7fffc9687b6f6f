#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/mesh/mesh.hpp"

namespace cairnway {

/// The surfaces of a 3D level, with y up.
struct Level {
  /// One face, which blocks from either side.
  struct Triangle {
    /// Positions in `points`. Only a side from which they run anticlockwise can be walked on.
    std::array<std::uint32_t, 3> corners{};
    /// A position in `materials`.
    std::uint32_t material = 0;
  };

  std::vector<Position> points;     ///< In the level's own units.
  std::vector<Triangle> triangles;  ///< They may overlap, and need not close.
  /// The first 62 that can be walked on become the mesh's areas, and the rest are "ground".
  std::vector<std::string> materials{"ground"};

  /// Adds a face of any shape, whose corners are already in `points`, as triangles.
  void add_face(std::span<const std::uint32_t> corners, std::uint32_t material = 0);
};

/// The most columns of voxels that a level may cover.
inline constexpr double max_bake_columns = 4e8;

/// The agent to bake a level for, in the level's units. The defaults suit a person, in metres.
struct BakeOptions {
  /// The headroom that it needs.
  double agent_height = 2;
  /// The distance that it keeps from walls and ledges. The default is 0.3 of its height.
  std::optional<double> agent_radius;
  /// The highest step that it climbs. The default is 0.45 of its height.
  std::optional<double> agent_step;
  /// The steepest slope that it walks on, in degrees.
  double agent_slope = 45;
  /// The side of a voxel. The default resolves the radius and the slope.
  std::optional<double> voxel_size;
  std::optional<double> voxel_height;  ///< The height of a voxel. The default resolves the step.
  /// A level that covers more columns of voxels is refused.
  double max_columns = max_bake_columns;
};

/// The mesh of where the agent's centre can be. Recast voxelises the level, one tile for each task
/// of `job`; the mesh does not depend on the number of workers.
Result<Mesh> bake_level(const Level& level, const BakeOptions& options = {}, const Job& job = {});

}  // namespace cairnway
