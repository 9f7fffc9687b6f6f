#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/bake/bake.hpp"

namespace cairnway {

/// How a level is cut into voxels and tiles. Lengths that are integers count voxels.
struct VoxelPlan {
  /// The least corner of the level. Recast's floats are measured from it.
  Position origin;
  double voxel_size = 0;
  double voxel_height = 0;
  int agent_height = 0;
  int agent_radius = 0;
  int agent_step = 0;
  /// The voxels that a tile takes in from its neighbours, so that both erode their border alike.
  int border = 0;
  Cell tile_size;
  Cell tile_count;

  /// The place of a voxel's corner, in the plane.
  Point place_of(Cell corner) const {
    return {origin.x + corner.x * voxel_size, origin.z + corner.y * voxel_size};
  }
};

/// A level as Recast reads it.
struct VoxelInput {
  /// Three for each point.
  std::vector<float> coordinates;
  /// For each triangle: 0 if it cannot be walked on, and otherwise one more than its area.
  std::vector<unsigned char> areas;
  /// For each tile, the triangles that reach into it.
  std::vector<std::vector<std::uint32_t>> triangles_of_tile;
};

/// A convex polygon of one tile.
struct TilePolygon {
  /// Anticlockwise, in voxels from the level's origin.
  std::vector<Cell> corners;
  /// The polygon of the same tile beyond the side that starts at each corner, or `no_id`.
  std::vector<std::uint32_t> neighbours;
  AreaId area = 0;
  Floor floor;
};

using BakedTile = std::vector<TilePolygon>;

/// The walkable polygons of one tile, by Recast.
Result<BakedTile> voxelise_tile(const Level& level, const VoxelPlan& plan, const VoxelInput& input,
                                std::size_t tile);

/// Joins the tiles into the polygons, surfaces and floors of `data`.
void stitch_tiles(const VoxelPlan& plan, std::vector<BakedTile> tiles, MeshData& data);

}  // namespace cairnway
