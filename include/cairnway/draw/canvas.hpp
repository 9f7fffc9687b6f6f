#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/draw/colour.hpp"

namespace cairnway {

/// How a shape is filled and outlined. Lines have round ends and joins.
struct Style {
  Colour fill;       ///< Lines are never filled.
  Colour stroke;     ///< Clear, by default, which draws no outline.
  double width = 1;  ///< Of the stroke, in pixels.
  /// The length of dashes and of the gaps between them; 0 is a solid line.
  double dash = 0;
};

/// Which part of a text stands at its position.
enum class Align : std::uint8_t { left, centre, right };

/// How a text is written. Its position is at the middle of its height.
struct TextStyle {
  double size = 14;              ///< The font's em, in pixels.
  Colour colour = colours::ink;  ///< Of the letters.
  Align align = Align::left;     ///< Across its position.
  bool bold = false;             ///< It also makes the text a tenth wider.
  /// An outline that keeps it legible on a busy background.
  Colour halo;
};

/// Pixels, row after row from the top left.
struct Image {
  int width = 0;               ///< In pixels.
  int height = 0;              ///< In pixels.
  std::vector<Colour> pixels;  ///< There must be `width * height` of them.
};

/// A picture that is drawn once and rendered as SVG or as pixels. Coordinates are pixels from the
/// top left; later shapes cover earlier ones.
class Canvas {
 public:
  /// Several runs of points in one style. Closed runs are rings, filled by the even-odd rule.
  struct Shape {
    std::vector<std::vector<Point>> runs;  ///< Each is a line through its points.
    bool closed = false;                   ///< Whether each run returns to its first point.
    Style style;                           ///< Only closed runs are filled.
  };
  /// What `circle` adds.
  struct Circle {
    Point centre;       ///< In pixels.
    double radius = 0;  ///< To the middle of its outline.
    Style style;        ///< Its fill and outline.
  };
  /// What `raster` adds.
  struct Raster {
    Point corner;  ///< Its top left.
    Point size;    ///< On the canvas, whatever the image's own.
    Image image;   ///< Never empty.
  };
  /// What `text` adds.
  struct Text {
    Point position;    ///< At the middle of its height.
    std::string text;  ///< Printable UTF-8.
    TextStyle style;   ///< It says which part stands at `position`.
  };
  /// One thing that has been drawn.
  using Item = std::variant<Shape, Circle, Raster, Text>;

  /// An empty picture. No pixels exist until it is rendered.
  Canvas(int width, int height, Colour background = colours::paper)
      : width_(width), height_(height), background_(background) {}

  /// In pixels.
  int width() const { return width_; }
  /// In pixels.
  int height() const { return height_; }
  /// What shows where nothing is drawn.
  Colour background() const { return background_; }
  /// In the order of drawing.
  std::span<const Item> items() const { return items_; }

  /// An open line through the points.
  void line(std::vector<Point> points, const Style& style);
  /// Many lines at once, which is quicker and smaller than one by one.
  void lines(std::vector<std::vector<Point>> runs, const Style& style);
  /// A closed ring, which need not repeat its first point.
  void polygon(std::vector<Point> ring, const Style& style);
  /// Polygons that do not overlap, or a polygon and its holes. Shared edges leave no seam.
  void polygons(std::vector<std::vector<Point>> rings, const Style& style);
  /// `corner` is its top left.
  void rectangle(Point corner, Point size, const Style& style);
  /// The outline lies half inside `radius` and half outside.
  void circle(Point centre, double radius, const Style& style);
  /// A line with a filled head, `head` long, at `to`.
  void arrow(Point from, Point to, double head, const Style& style);
  /// An image stretched over a rectangle, with sharp edges between its pixels.
  void raster(Point corner, Point size, Image image);
  /// One line of UTF-8, which is never taken for markup.
  void text(Point position, std::string_view text, const TextStyle& style = {});
  /// Another picture, with its top left at `corner`.
  void place(Point corner, Canvas picture);

  /// The text of an SVG file that stands alone.
  Result<std::string> svg() const;
  /// The bytes of a PNG file. It fails as `pixels` does.
  Result<std::string> png() const;
  /// Fails if the picture has more than 2^28 pixels.
  Result<Image> pixels() const;

 private:
  int width_;
  int height_;
  Colour background_;
  std::vector<Item> items_;
};

/// The width of a text in pixels.
double text_width(std::string_view text, const TextStyle& style);

/// The bytes of a PNG file.
Result<std::string> encode_png(const Image& image);

}  // namespace cairnway
