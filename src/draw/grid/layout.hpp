#pragma once

#include <string>

#include "cairnway/core/point.hpp"
#include "cairnway/grid/layout.hpp"

namespace cairnway {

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
