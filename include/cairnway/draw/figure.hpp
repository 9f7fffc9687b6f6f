#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/draw/canvas.hpp"

namespace cairnway {

/// Maps a rectangle of the world to a canvas, keeping its proportions.
class Viewport {
 public:
  /// Fits the rectangle from `least` to `most` into `longest_side` pixels, inside a margin. With
  /// `y_up`, greater y is higher in the picture.
  Viewport(Point least, Point most, double longest_side, double margin = 0, bool y_up = false);
  /// The same for the rectangle around some points.
  static Viewport around(std::span<const Point> points, double longest_side, double margin = 0,
                         bool y_up = false);

  /// An empty picture of the right size.
  Canvas canvas(Colour background = colours::paper) const;
  /// Pixels for each unit of the world.
  double scale() const { return scale_; }
  ///@{
  /// Where points of the world fall on the canvas, in pixels.
  Point operator()(Point world) const;
  std::vector<Point> operator()(std::span<const Point> world) const;
  ///@}

 private:
  Point least_;
  Point most_;
  double scale_;
  double margin_;
  bool y_up_;
};

/// A route: a line with a pale edge that sets it off from any background.
void draw_route(Canvas& canvas, std::vector<Point> points, double width = 3,
                Colour colour = colours::route);
///@{
/// The marks for the ends of a route, which differ in shape as well as in colour.
void draw_start(Canvas& canvas, Point position, double radius = 7);
void draw_goal(Canvas& canvas, Point position, double radius = 7);
///@}

/// One picture of a figure.
struct Panel {
  Canvas picture;       ///< It keeps its own size.
  std::string title;    ///< In bold above it, unless empty.
  std::string caption;  ///< In small type between the title and the picture.
};

/// What a colour or a mark means.
struct LegendEntry {
  /// What stands before the label: a square, a stroke, or the mark of an end.
  enum class Mark : std::uint8_t { area, line, start, goal };
  std::string label;       ///< One short line.
  Colour colour;           ///< The marks of the ends have their own.
  Mark mark = Mark::area;  ///< A square, by default.
};

/// The key to the `heat` ramp.
struct HeatScale {
  std::string label;  ///< What the ramp measures.
  std::string low;    ///< Written at its pale end.
  std::string high;   ///< Written at its dark end.
  /// Where on the ramp `low` is.
  double from = 0;
};

/// Pictures with a title above and a legend below.
struct Figure {
  std::string title;          ///< Left out if it is empty.
  std::string subtitle;       ///< Likewise, below the title.
  std::vector<Panel> panels;  ///< Row after row.
  /// How many panels stand in a row.
  int columns = 1;
  std::vector<LegendEntry> legend;  ///< It wraps to the width of the panels.
  std::optional<HeatScale> scale;   ///< It stands first in the legend.
};

/// Lays a figure out.
Canvas compose(Figure figure);

}  // namespace cairnway
