#include <algorithm>

#include "cairnway/draw/figure.hpp"

namespace cairnway {

Viewport::Viewport(Point least, Point most, double longest_side, double margin, bool y_up)
    : least_(least), most_(most), margin_(margin), y_up_(y_up) {
  const double extent = std::max(most.x - least.x, most.y - least.y);
  scale_ = extent > 0 ? (longest_side - 2 * margin) / extent : 1;
}

Viewport Viewport::around(std::span<const Point> points, double longest_side, double margin,
                          bool y_up) {
  Point least = points.empty() ? Point{} : points.front();
  Point most = least;
  for (const Point point : points) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  return {least, most, longest_side, margin, y_up};
}

Canvas Viewport::canvas(Colour background) const {
  const auto pixels = [&](double extent) {
    return std::max(1, static_cast<int>(std::lround(extent * scale_ + 2 * margin_)));
  };
  return {pixels(most_.x - least_.x), pixels(most_.y - least_.y), background};
}

Point Viewport::operator()(Point world) const {
  const double down = y_up_ ? most_.y - world.y : world.y - least_.y;
  return {margin_ + (world.x - least_.x) * scale_, margin_ + down * scale_};
}

std::vector<Point> Viewport::operator()(std::span<const Point> world) const {
  std::vector<Point> points;
  points.reserve(world.size());
  for (const Point point : world) {
    points.push_back((*this)(point));
  }
  return points;
}

}  // namespace cairnway
