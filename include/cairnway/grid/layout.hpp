#pragma once

#include <span>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/grid/lattice.hpp"

namespace cairnway {

/// Where the cells of a topology lie in the plane, with neighbours in a line one unit apart.
class GridLayout {
 public:
  /// The layout is the same for a grid of any size.
  explicit GridLayout(Topology topology);

  /// Whether points in cells and in the plane are the same.
  bool is_square() const { return topology_ == Topology::square; }
  /// The centre of a cell. Between two lines of cells, their offsets are blended.
  Point centre(Point cell) const;
  /// The inverse of `centre`.
  Point to_cells(Point point) const;
  /// The cell whose outline holds a point, which must be within 10^9 of the origin.
  Cell cell_at(Point point) const;
  /// A cell's corners, measured from its centre.
  std::span<const Point> outline() const { return outline_; }

 private:
  /// Column layouts are row layouts with x and y exchanged.
  Point as_rows(Point point) const { return offsets_columns_ ? Point{point.y, point.x} : point; }
  double offset_of(double line) const;

  Topology topology_;
  bool offsets_columns_ = false;
  bool offsets_odd_lines_ = true;
  double line_spacing_ = 1;
  std::vector<Point> outline_;
};

}  // namespace cairnway
