#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/draw/grid_figures.hpp"
#include "draw/grid/layout.hpp"

namespace cairnway {

/// The longest side of a picture that stands alone, in pixels.
inline constexpr double full_picture_side = 1000;

/// Draws a window of a grid, and the marks that its figures share.
class GridPainter {
 public:
  GridPainter(const GridScene& scene, CellWindow window, double longest_side);

  const CellWindow& window() const { return window_; }
  /// Pixels from one cell to the next.
  double scale() const { return viewport_.scale(); }
  Point at(Point cell) const { return viewport_(layout_.centre(cell)); }
  Point at(Cell cell) const { return at(centre_of(cell)); }
  /// Where the middle of the unit is when its position is `cell`.
  Point unit_at(Point cell) const;
  double line_width() const { return std::clamp(scale() * 0.24, 2.0, 4.5); }
  double mark_radius() const { return std::clamp(scale() * 0.42, 5.0, 10.0); }

  /// A picture of the cells in these colours, with the blocked cells and the links.
  Canvas paint(FunctionRef<Colour(Cell)> colour_of) const;
  void fill_cells(Canvas& canvas, std::span<const Cell> cells, const Style& style) const;
  /// Outlines the cells that a unit larger than one cell covers.
  void draw_footprint(Canvas& canvas, Point position, Colour colour) const;
  /// Adds the entries for what `paint` draws beside the cells.
  void add_to_legend(std::vector<LegendEntry>& legend) const;

 private:
  std::vector<Point> outline_of(Cell cell) const;
  void paint_raster(Canvas& canvas, FunctionRef<Colour(Cell)> colour_of) const;
  void paint_outlines(Canvas& canvas, FunctionRef<Colour(Cell)> colour_of) const;
  void draw_cell_edges(Canvas& canvas) const;
  void draw_links(Canvas& canvas) const;

  const GridScene& scene_;
  GridLayout layout_;
  CellWindow window_;
  Viewport viewport_;
};

}  // namespace cairnway
