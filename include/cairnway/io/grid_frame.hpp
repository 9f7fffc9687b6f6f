#pragma once

#include <string>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// How a grid's cells lie in the file's own coordinates.
struct GridFrame {
  /// Where the centre of cell [0, 0] is.
  Point origin;
  /// The change from one column to the next and from one row to the next, before turning; y is
  /// negative if it points up the map.
  Point step{1, 1};
  /// What the coordinates are, for people: "metres", "cells from -16,-16".
  std::string unit;
  /// The map projection, if the file names one.
  std::string projection;
  /// The cosine and sine of the angle by which the map is turned.
  Point heading{1, 0};
  /// What a straight step measures, by which costs are multiplied. 1 if cells are not square.
  double cell_length = 1;
  /// Whether x and y are longitude and latitude.
  bool geographic = false;

  /// From cells, whose centres are whole numbers, rounded to about a millionth of a cell.
  Point to_file(Point cells) const;
  /// The reverse, without rounding. The result may lie outside the grid.
  Point to_cells(Point point) const;
  /// The centre of the cell that holds a point. On a border it is the cell with greater
  /// coordinates.
  Point cell_at(Point point) const;
  /// Sets `origin` so that `cells` lies at `point`.
  void anchor(Point cells, Point point);
};

}  // namespace cairnway
