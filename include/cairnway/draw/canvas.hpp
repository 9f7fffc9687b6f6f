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
  Colour fill;
  Colour stroke;
  double width = 1;
  /// The length of dashes and of the gaps between them; 0 is a solid line.
  double dash = 0;
};

/// Which part of a text stands at its position.
enum class Align : std::uint8_t { left, centre, right };

/// How a text is written. Its position is at the middle of its height.
struct TextStyle {
  double size = 14;
  Colour colour = colours::ink;
  Align align = Align::left;
  bool bold = false;
  /// An outline that keeps it legible on a busy background.
  Colour halo;
};

/// Pixels, row after row from the top left.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

/// A picture that is drawn once and rendered as SVG or as pixels. Coordinates are pixels from the
/// top left; later shapes cover earlier ones.
class Canvas {
 public:
  /// Several runs of points in one style. Closed runs are rings, filled by the even-odd rule.
  struct Shape {
    std::vector<std::vector<Point>> runs;
    bool closed = false;
    Style style;
  };
  struct Circle {
    Point centre;
    double radius = 0;
    Style style;
  };
  struct Raster {
    Point corner;
    Point size;
    Image image;
  };
  struct Text {
    Point position;
    std::string text;
    TextStyle style;
  };
  using Item = std::variant<Shape, Circle, Raster, Text>;

  Canvas(int width, int height, Colour background = colours::paper)
      : width_(width), height_(height), background_(background) {}

  int width() const { return width_; }
  int height() const { return height_; }
  Colour background() const { return background_; }
  std::span<const Item> items() const { return items_; }

  void line(std::vector<Point> points, const Style& style);
  /// Many lines at once, which is quicker and smaller than one by one.
  void lines(std::vector<std::vector<Point>> runs, const Style& style);
  void polygon(std::vector<Point> ring, const Style& style);
  /// Polygons that do not overlap, or a polygon and its holes. Shared edges leave no seam.
  void polygons(std::vector<std::vector<Point>> rings, const Style& style);
  void rectangle(Point corner, Point size, const Style& style);
  void circle(Point centre, double radius, const Style& style);
  /// A line with a filled head, `head` long, at `to`.
  void arrow(Point from, Point to, double head, const Style& style);
  /// An image stretched over a rectangle, with sharp edges between its pixels.
  void raster(Point corner, Point size, Image image);
  /// One line of UTF-8, which is never taken for markup.
  void text(Point position, std::string_view text, const TextStyle& style = {});
  /// Another picture, with its top left at `corner`.
  void place(Point corner, Canvas picture);

  Result<std::string> svg() const;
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
