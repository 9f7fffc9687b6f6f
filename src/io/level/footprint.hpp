#pragma once

#include <cstdint>
#include <vector>

#include "io/level/level_builder.hpp"

namespace cairnway::io {

/// Where a level's cells lie among its pixels.
struct PixelLayout {
  /// In the file's own numbering of rows and columns.
  Topology topology = Topology::square;
  Point cell_size{1, 1};
  /// The length of a hexagon's two sides that lie along the staggered axis.
  double hex_side = 0;

  Point centre_of(std::int64_t x, std::int64_t y) const;
  /// The cell that holds a pixel.
  std::array<std::int64_t, 2> cell_at(Point pixel) const;
};

/// The shape of an object, in pixels.
struct Footprint {
  enum class Kind : std::uint8_t { point, rectangle, ellipse, polygon, polyline };

  Kind kind = Kind::point;
  /// The shape is given from here, and turned clockwise about here.
  Point anchor;
  double degrees = 0;
  /// Of a rectangle or an ellipse.
  Point corner;
  Point size;
  std::vector<Point> points;

  /// Where a route to the object ends: its middle, or the start of a polyline.
  Point place() const;
  Point to_level(Point local) const;
};

/// Gives a trait to the cells whose centres the shape covers. A shape that is thinner than a cell
/// still covers an unbroken line of them.
Result<> paint_footprint(LevelBuilder& level, const PixelLayout& layout, const Footprint& shape,
                         LevelBuilder::TraitId trait);

}  // namespace cairnway::io
