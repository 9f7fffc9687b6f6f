#pragma once

#include "grid/obstacles.hpp"

namespace cairnway {

/// What lies along a straight segment on a square grid.
struct Sight {
  bool is_clear = true;
  /// The segment's length in each cell times that cell's multiplier, if it is clear.
  double cost = 0;
  /// The first cell in the way, if it is not.
  Cell hit;
};

/// What a segment may do where it passes exactly through the corner of a wall.
enum class Corners : std::uint8_t {
  /// As a diagonal step may. Under `never` it is clear only if both cells beside it are open.
  as_steps,
  /// It may always graze one wall, as an any-angle path does.
  may_graze,
};

/// Follows the segment through every cell that it enters (Amanatides and Woo, 1987). Both ends must
/// be on the map. Along an edge it needs one open side, and pays for the cheaper.
Sight follow_line(const GridView& view, Point from, Point to, Corners corners = Corners::as_steps);

/// Whether `follow_line` would be clear between two cells' centres, tested a row at a time.
bool can_see(const GridView& view, Cell from, Cell to);

}  // namespace cairnway
