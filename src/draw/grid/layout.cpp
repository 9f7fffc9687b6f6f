#include "draw/grid/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cairnway {
namespace {

/// A map with longer sides than this has cells too small to make out.
constexpr std::int32_t longest_side_shown_whole = 300;
constexpr std::int32_t least_margin = 8;

}  // namespace

void CellWindow::include(Cell cell) {
  first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
  last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
}

CellWindow CellWindow::in_context(GridShape shape) const {
  const std::int32_t map_side = std::max(shape.width, shape.height);
  const std::int32_t side = std::max(width(), height());
  if (map_side <= longest_side_shown_whole || side > map_side / 4) {
    return whole(shape);
  }
  const std::int32_t margin = std::max(least_margin, side / 4);
  const Cell reach = {margin + (side - width()) / 2, margin + (side - height()) / 4};
  return {
      {std::max(0, first.x - reach.x), std::max(0, first.y - reach.y)},
      {std::min(shape.width - 1, last.x + reach.x), std::min(shape.height - 1, last.y + reach.y)}};
}

std::string describe_window(CellWindow window, GridShape shape) {
  if (window.width() == shape.width && window.height() == shape.height) {
    return "";
  }
  return fmt::format("cells {},{} to {},{} of {} x {}", window.first.x, window.first.y,
                     window.last.x, window.last.y, shape.width, shape.height);
}

}  // namespace cairnway
