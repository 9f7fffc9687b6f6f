#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/names.hpp"
#include "cairnway/mesh/geometry.hpp"

namespace cairnway {

/// A point in a mesh's own coordinates. On a 3D level `y` is up; other meshes leave `z` at 0.
struct Position {
  double x = 0;  ///< In degrees, the longitude.
  double y = 0;  ///< In degrees, the latitude; on a 3D level, the height.
  double z = 0;  ///< A flat mesh refuses any but 0.

  /// Exact, with no tolerance.
  friend bool operator==(Position, Position) = default;
};

/// A point in the plane that searches work in, with its height if the mesh is a 3D level.
struct Spot {
  Point at;           ///< On a 3D level, its x and z.
  double height = 0;  ///< On a 3D level its y, and elsewhere 0.
};

/// What the numbers of a `Position` mean.
enum class MeshCoordinates : std::uint8_t {
  planar,      ///< x and y in any unit, with y towards the top of a picture.
  cells,       ///< The cells of a grid, with y towards the bottom.
  geographic,  ///< Longitude and latitude on WGS 84. Lengths are in metres.
  level,       ///< x, y and z with y up.
};

template <>
struct EnumNames<MeshCoordinates> {
  static constexpr std::string_view what = "kind of coordinates";
  static constexpr auto values =
      std::to_array<std::string_view>({"planar", "cells", "geographic", "level"});
};

/// Converts between a mesh's own coordinates and the plane.
///
/// Degrees are scaled to metres around the middle of each group of nearby shapes, and the groups
/// are laid side by side. Scaling keeps the lines of GeoJSON straight, so shapes that touch in the
/// file touch in the plane.
class MeshFrame {
 public:
  MeshFrame() = default;
  /// For `geographic`, `shapes` holds the box of each shape in longitude and latitude.
  explicit MeshFrame(MeshCoordinates coordinates, std::span<const Box> shapes = {});

  /// What the numbers of this mesh's positions mean.
  MeshCoordinates coordinates() const { return coordinates_; }
  /// Whether positions have three coordinates, and floors may lie above one another.
  bool is_level() const { return coordinates_ == MeshCoordinates::level; }
  /// Whether positions are points of the plane as they stand.
  bool is_plain() const { return !is_level() && charts_.empty(); }
  /// The box of each group, from which the same frame can be made again.
  std::vector<Box> groups() const;
  /// The most by which a length in the plane can differ from the true one, as a fraction.
  double distortion() const { return distortion_; }

  /// Degrees that are far from every group are first moved to the margin of the nearest.
  Spot to_plane(Position position) const;
  /// Converts an outline as a whole, by the scale of the group that is nearest to it.
  Ring to_plane(std::span<const Position> outline) const;
  /// The inverse of `to_plane`, apart from rounding.
  Position from_plane(Spot spot) const;
  /// The true length of the straight segment from `a` to `b`.
  double length(Position a, Position b) const;
  /// `position` as users write it, for messages.
  std::string describe(Position position) const;
  /// The same for a point of the plane, at height 0.
  std::string describe(Point at) const;

 private:
  struct Chart {
    Box degrees;
    Point metres_per_degree;
    /// Where its middle lies on the plane's x axis, and where its share of that axis ends.
    double offset = 0;
    double end = 0;

    Point to_plane(Point place) const;
  };

  const Chart& chart_near(Point place) const;

  MeshCoordinates coordinates_ = MeshCoordinates::planar;
  std::vector<Chart> charts_;
  double distortion_ = 0;
};

}  // namespace cairnway
