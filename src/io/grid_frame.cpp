#include "cairnway/io/grid_frame.hpp"

#include <cmath>

namespace cairnway {
namespace {

/// Far more than rounding error, and far less than anyone means. In cells.
constexpr double border_tolerance = 1e-7;

Point offset_of(const GridFrame& frame, Point cells) {
  const Point upright{cells.x * frame.step.x, cells.y * frame.step.y};
  return frame.heading * upright.x + Point{-frame.heading.y, frame.heading.x} * upright.y;
}

/// Turns -1.9749999999999996 into the -1.975 that it stands for.
double tidied(double value, double step) {
  double scale = 1;
  while (std::abs(step) * scale < 1e7 && scale < 1e20) {
    scale *= 10;
  }
  return std::abs(value * scale) < 0x1p52 ? std::round(value * scale) / scale + 0.0 : value;
}

double nearest_centre(double cells, double step) {
  return step > 0 ? std::floor(cells + 0.5 + border_tolerance)
                  : std::ceil(cells - 0.5 - border_tolerance) + 0.0;
}

}  // namespace

Point GridFrame::to_file(Point cells) const {
  const Point point = origin + offset_of(*this, cells);
  return {tidied(point.x, step.x), tidied(point.y, step.y)};
}

Point GridFrame::to_cells(Point point) const {
  const Point offset = point - origin;
  return {dot(heading, offset) / step.x, cross(heading, offset) / step.y};
}

Point GridFrame::cell_at(Point point) const {
  const Point cells = to_cells(point);
  return {nearest_centre(cells.x, step.x), nearest_centre(cells.y, step.y)};
}

void GridFrame::anchor(Point cells, Point point) {
  origin = point - offset_of(*this, cells);
}

}  // namespace cairnway
