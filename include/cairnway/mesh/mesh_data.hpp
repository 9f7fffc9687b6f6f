#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "cairnway/mesh/frame.hpp"
#include "cairnway/mesh/geometry.hpp"

namespace cairnway {

using AreaId = std::uint32_t;
using ObstacleId = std::uint32_t;

/// A named kind of ground or of link. A length on it costs `cost` times as much.
struct Area {
  std::string name = "ground";
  double cost = 1;
};

/// What polygons must share to be merged.
struct Surface {
  AreaId area = 0;
  /// On a 3D level, which of `MeshData::floors` gives the heights.
  std::uint32_t floor = no_id;
  /// The obstacles that stand on it, in rising order.
  std::vector<ObstacleId> obstacles;

  friend auto operator<=>(const Surface&, const Surface&) = default;
};

/// Convex polygons and the sides that they share, as builders make them.
struct MeshDraft {
  /// The side of a face that runs from `from` to the start of the next.
  struct Side {
    Point from;
    /// The same side as the neighbour has it, or `no_id` for a wall.
    std::uint32_t twin = no_id;
    /// Says which input segment a wall came from, for builders that need to know.
    std::uint32_t label = no_id;
  };
  /// `count` sides from `first` on, anticlockwise. Faces follow one another without gaps.
  struct Face {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t surface = 0;

    std::uint32_t after(std::uint32_t side) const {
      return side + 1 == first + count ? first : side + 1;
    }
  };

  std::vector<Side> sides;
  std::vector<Face> faces;
};

/// The triangles that give the heights of one polygon of a 3D level.
using Floor = std::vector<std::array<Spot, 3>>;

/// The height of `floor` at a point that is on it, or nearly.
double height_on(std::span<const Floor::value_type> floor, Point at);

/// The agent that a 3D level was baked for. Its mesh keeps `radius` away from every wall.
struct BakedAgent {
  double height = 0;
  double radius = 0;
  double step = 0;
  /// The side of a voxel, which bounds how far the mesh can be from the true outline.
  double voxel_size = 0;
};

/// A way that leaves the mesh: a jump, a door, a lift.
struct OffMeshLink {
  Spot from;
  Spot to;
  /// What taking it adds to a path's cost, before the multiplier of `area`.
  double cost = 0;
  AreaId area = 0;
  bool two_way = false;
};

/// All that defines a mesh: what builders produce and files hold.
struct MeshData {
  MeshDraft draft;
  std::vector<Surface> surfaces{Surface{}};
  std::vector<Area> areas{Area{}};
  std::vector<Floor> floors;
  std::vector<OffMeshLink> links;
  /// Every obstacle that stands, in rising order, and the number of the next one.
  std::vector<ObstacleId> obstacles;
  ObstacleId next_obstacle = 1;
  MeshFrame frame;
  BakedAgent agent;
};

}  // namespace cairnway
