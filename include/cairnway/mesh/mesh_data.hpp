#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "cairnway/mesh/frame.hpp"
#include "cairnway/mesh/geometry.hpp"

namespace cairnway {

/// A position in a mesh's list of areas.
using AreaId = std::uint32_t;
/// Names an obstacle of one mesh. Numbers count from 1 and are never used twice.
using ObstacleId = std::uint32_t;

/// A named kind of ground or of link. A length on it costs `cost` times as much.
struct Area {
  std::string name = "ground";  ///< What `terrain` calls it.
  double cost = 1;              ///< Above 0, and at most `max_coordinate`.
};

/// What polygons must share to be merged.
struct Surface {
  AreaId area = 0;  ///< A position in `MeshData::areas`.
  /// On a 3D level, which of `MeshData::floors` gives the heights.
  std::uint32_t floor = no_id;
  /// The obstacles that stand on it, in rising order.
  std::vector<ObstacleId> obstacles;

  /// An order with no meaning, so that surfaces can be keys.
  friend auto operator<=>(const Surface&, const Surface&) = default;
};

/// Convex polygons and the sides that they share, as builders make them.
struct MeshDraft {
  /// The side of a face that runs from `from` to the start of the next.
  struct Side {
    Point from;  ///< In the plane.
    /// The same side as the neighbour has it, or `no_id` for a wall.
    std::uint32_t twin = no_id;
    /// Says which input segment a wall came from, for builders that need to know.
    std::uint32_t label = no_id;
  };
  /// `count` sides from `first` on, anticlockwise. Faces follow one another without gaps.
  struct Face {
    std::uint32_t first = 0;    ///< A position in `sides`.
    std::uint32_t count = 0;    ///< At least 3.
    std::uint32_t surface = 0;  ///< A position in `MeshData::surfaces`.

    /// The next of its sides, going round.
    std::uint32_t after(std::uint32_t side) const {
      return side + 1 == first + count ? first : side + 1;
    }
  };

  std::vector<Side> sides;  ///< Face after face.
  std::vector<Face> faces;  ///< Each becomes the polygon of the same number.
};

/// The triangles that give the heights of one polygon of a 3D level.
using Floor = std::vector<std::array<Spot, 3>>;

/// The height of `floor` at a point that is on it, or nearly.
double height_on(std::span<const Floor::value_type> floor, Point at);

/// The agent that a 3D level was baked for. Its mesh keeps `radius` away from every wall.
struct BakedAgent {
  double height = 0;  ///< The headroom that it needs, in the level's units.
  double radius = 0;  ///< No other radius can be searched for.
  double step = 0;    ///< The highest step that it climbs.
  /// The side of a voxel, which bounds how far the mesh can be from the true outline.
  double voxel_size = 0;
};

/// A way that leaves the mesh: a jump, a door, a lift.
struct OffMeshLink {
  Spot from;  ///< It is attached to the polygon that is nearest.
  Spot to;    ///< Likewise.
  /// What taking it adds to a path's cost, before the multiplier of `area`.
  double cost = 0;
  AreaId area = 0;       ///< Its kind, by which `terrain` can price or shut it.
  bool two_way = false;  ///< Whether it also leads back, at the same cost.
};

/// All that defines a mesh: what builders produce and files hold.
struct MeshData {
  MeshDraft draft;                           ///< The polygons, with those under obstacles.
  std::vector<Surface> surfaces{Surface{}};  ///< What the faces refer to.
  std::vector<Area> areas{Area{}};           ///< What surfaces and links refer to.
  std::vector<Floor> floors;                 ///< Empty, unless it is a 3D level.
  std::vector<OffMeshLink> links;            ///< A path names a link by its position here.
  std::vector<ObstacleId> obstacles;         ///< Every obstacle that stands, in rising order.
  ObstacleId next_obstacle = 1;              ///< Above any number that has been used.
  MeshFrame frame;   ///< How the plane relates to the mesh's own coordinates.
  BakedAgent agent;  ///< A 3D level needs it.
};

}  // namespace cairnway
