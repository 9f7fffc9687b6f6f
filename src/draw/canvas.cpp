#include "cairnway/draw/canvas.hpp"

#include <utility>

#include "core/utf8.hpp"

namespace cairnway {
namespace {

void shift(Canvas::Shape& shape, Point offset) {
  for (std::vector<Point>& run : shape.runs) {
    for (Point& point : run) {
      point = point + offset;
    }
  }
}
void shift(Canvas::Circle& circle, Point offset) {
  circle.centre = circle.centre + offset;
}
void shift(Canvas::Raster& raster, Point offset) {
  raster.corner = raster.corner + offset;
}
void shift(Canvas::Text& text, Point offset) {
  text.position = text.position + offset;
}

}  // namespace

void Canvas::line(std::vector<Point> points, const Style& style) {
  lines({std::move(points)}, style);
}

void Canvas::lines(std::vector<std::vector<Point>> runs, const Style& style) {
  items_.emplace_back(Shape{std::move(runs), false, {{}, style.stroke, style.width, style.dash}});
}

void Canvas::polygon(std::vector<Point> ring, const Style& style) {
  polygons({std::move(ring)}, style);
}

void Canvas::polygons(std::vector<std::vector<Point>> rings, const Style& style) {
  items_.emplace_back(Shape{std::move(rings), true, style});
}

void Canvas::rectangle(Point corner, Point size, const Style& style) {
  polygon({corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}}, style);
}

void Canvas::circle(Point centre, double radius, const Style& style) {
  items_.emplace_back(Circle{centre, radius, style});
}

void Canvas::arrow(Point from, Point to, double head, const Style& style) {
  if (from == to) {
    return;
  }
  const Point along = (to - from) * (head / distance(from, to));
  const Point across = Point{-along.y, along.x} * 0.45;
  line({from, to - along * 0.9}, style);
  polygon({to, to - along + across, to - along - across}, {.fill = style.stroke});
}

void Canvas::raster(Point corner, Point size, Image image) {
  if (!image.pixels.empty()) {
    items_.emplace_back(Raster{corner, size, std::move(image)});
  }
}

void Canvas::text(Point position, std::string_view text, const TextStyle& style) {
  std::string clean;
  while (!text.empty()) {
    const Character character = first_character(text);
    clean += character.is_printable() ? text.substr(0, character.size) : "\xef\xbf\xbd";
    text.remove_prefix(character.size);
  }
  items_.emplace_back(Text{position, std::move(clean), style});
}

void Canvas::place(Point corner, Canvas picture) {
  if (picture.background_ != background_) {
    rectangle(corner, centre_of({picture.width_, picture.height_}), {.fill = picture.background_});
  }
  for (Item& item : picture.items_) {
    std::visit([&](auto& drawn) { shift(drawn, corner); }, item);
    items_.push_back(std::move(item));
  }
}

}  // namespace cairnway
