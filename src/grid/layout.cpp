#include "cairnway/grid/layout.hpp"

#include <cmath>
#include <numbers>

namespace cairnway {

GridLayout::GridLayout(Topology topology) : topology_(topology) {
  const std::string_view name = name_of(topology);
  offsets_columns_ = name.ends_with("columns");
  offsets_odd_lines_ = name.find("even") == std::string_view::npos;
  if (is_square()) {
    outline_ = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  } else if (is_hexagonal(topology)) {
    const double tip = std::numbers::inv_sqrt3;
    line_spacing_ = 1.5 * tip;
    outline_ = {{0, -tip}, {0.5, -tip / 2}, {0.5, tip / 2},
                {0, tip},  {-0.5, tip / 2}, {-0.5, -tip / 2}};
  } else {
    line_spacing_ = 0.5;
    outline_ = {{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}};
  }
  for (Point& corner : outline_) {
    corner = as_rows(corner);
  }
}

double GridLayout::offset_of(double line) const {
  const double oddness = std::abs(line - 2 * std::floor(line / 2 + 0.5));
  return is_square() ? 0 : (offsets_odd_lines_ ? oddness : 1 - oddness) / 2;
}

Point GridLayout::centre(Point cell) const {
  const auto [along, line] = as_rows(cell);
  return as_rows({along + offset_of(line), line * line_spacing_});
}

Point GridLayout::to_cells(Point point) const {
  point = as_rows(point);
  const double line = point.y / line_spacing_;
  return as_rows({point.x - offset_of(line), line});
}

Cell GridLayout::cell_at(Point point) const {
  const auto nearest_in = [&](double line) {
    return as_rows({std::floor(as_rows(point).x - offset_of(line) + 0.5), line});
  };
  const double line = std::floor(as_rows(point).y / line_spacing_);
  const Point before = nearest_in(line);
  const Point after = nearest_in(line + 1);
  const Point cell =
      distance(point, centre(before)) < distance(point, centre(after)) ? before : after;
  return {static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y)};
}

}  // namespace cairnway
