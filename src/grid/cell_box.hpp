#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// A rectangle of lattice coordinates, with both of its corners in it. The default one is empty.
struct CellBox {
  Cell low = {std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Cell high = {-1, -1};

  void include(Cell cell) {
    low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
    high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
  }
  CellBox grown(std::int32_t margin) const {
    return {{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}};
  }

  bool contains(Cell cell) const { return overlaps({cell, cell}); }
  bool overlaps(CellBox other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  /// In steps, so 0 for a single site.
  std::int32_t longer_side() const { return std::max({0, high.x - low.x, high.y - low.y}); }
};

}  // namespace cairnway
