#pragma once

#include <span>
#include <string>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/grid/lattice.hpp"

namespace cairnway {

/// Where the cells of a topology lie in the plane, with neighbours in a line one unit apart.
class GridLayout {
 public:
  explicit GridLayout(Topology topology);

  bool is_square() const { return topology_ == Topology::square; }
  /// The centre of a cell. Only a square grid has points between its cells.
  Point centre(Point cell) const;
  /// A cell's corners, measured from its centre.
  std::span<const Point> outline() const { return outline_; }

 private:
  Topology topology_;
  bool offsets_columns_ = false;
  int offset_parity_ = 1;
  double line_spacing_ = 1;
  std::vector<Point> outline_;
};

/// A rectangle of cells, both corners included.
struct CellWindow {
  Cell first;
  Cell last;

  static CellWindow whole(GridShape shape) { return {{0, 0}, {shape.width - 1, shape.height - 1}}; }
  std::int32_t width() const { return last.x - first.x + 1; }
  std::int32_t height() const { return last.y - first.y + 1; }
  bool contains(Cell cell) const {
    return cell.x >= first.x && cell.y >= first.y && cell.x <= last.x && cell.y <= last.y;
  }
  void include(Cell cell);
  /// This window with a margin if it is a small part of a large map, and otherwise the whole map.
  CellWindow in_context(GridShape shape) const;
};

/// Which cells the window holds, or nothing if it is the whole map.
std::string describe_window(CellWindow window, GridShape shape);

}  // namespace cairnway
