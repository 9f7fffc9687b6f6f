#include "io/level/footprint.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/io/geography.hpp"

namespace cairnway::io {
namespace {

using Kind = Footprint::Kind;

/// What testing one cell against one side of a shape counts as, in cells of a tile layer.
constexpr std::int64_t work_of_a_test = 2;

bool staggers_columns(Topology topology) {
  return name_of(topology).ends_with("columns");
}

bool shifts_odd_lines(Topology topology) {
  return name_of(topology).find("odd") != std::string_view::npos;
}

Point transposed_if(bool transposes, Point point) {
  return transposes ? Point{point.y, point.x} : point;
}

/// Rounds down, to no more than any level reaches.
std::int64_t whole_cells(double cells) {
  constexpr double far = 0x1p40;
  return static_cast<std::int64_t>(std::isnan(cells) ? far
                                                     : std::clamp(std::floor(cells), -far, far));
}

/// The distances between cells along a staggered line and between lines, in Tiled's whole pixels.
Point pitch_of(const PixelLayout& layout) {
  const Point size = transposed_if(staggers_columns(layout.topology), layout.cell_size);
  return {std::max(2 * std::floor(size.x / 2), 1.0),
          std::max(std::floor((size.y - layout.hex_side) / 2) + layout.hex_side, 1.0)};
}

bool polygon_contains(std::span<const Point> corners, Point point) {
  bool is_inside = false;
  Point previous = corners.back();
  for (const Point corner : corners) {
    if ((corner.y > point.y) != (previous.y > point.y)) {
      const double along = (point.y - corner.y) / (previous.y - corner.y);
      is_inside ^= point.x < corner.x + along * (previous.x - corner.x);
    }
    previous = corner;
  }
  return is_inside;
}

/// The corners of the shape, or of the rectangle round an ellipse, in the level's pixels.
std::vector<Point> outline_of(const Footprint& shape) {
  std::vector<Point> outline = shape.points;
  if (shape.kind == Kind::rectangle || shape.kind == Kind::ellipse) {
    outline = {shape.corner, shape.corner + Point{shape.size.x, 0}, shape.corner + shape.size,
               shape.corner + Point{0, shape.size.y}};
  }
  for (Point& point : outline) {
    point = shape.to_level(point);
  }
  return outline;
}

bool ellipse_contains(std::span<const Point> box, Point point) {
  const Point from_middle = point - (box[0] + box[2]) * 0.5;
  const Point across = box[1] - box[0];
  const Point down = box[3] - box[0];
  return length({dot(from_middle, across) / dot(across, across),
                 dot(from_middle, down) / dot(down, down)}) <= 0.5;
}

class Painter {
 public:
  Painter(LevelBuilder& level, const PixelLayout& layout, LevelBuilder::TraitId trait)
      : level_(level), layout_(layout), trait_(trait) {}

  void paint_pixel(Point pixel) {
    if (const auto [x, y] = layout_.cell_at(pixel); level_.box().contains(x, y)) {
      level_.paint(x, y, trait_);
    }
  }

  Result<> paint_line(Point from, Point to) {
    const double step = std::min(layout_.cell_size.x, layout_.cell_size.y) / 4;
    const std::int64_t steps = 1 + whole_cells(distance(from, to) / step);
    CAIRNWAY_TRY(level_.spend(steps * 16 * work_of_a_test));
    for (std::int64_t done = 0; done <= steps; ++done) {
      paint_pixel(from + (to - from) * (static_cast<double>(done) / static_cast<double>(steps)));
    }
    return {};
  }

  /// Returns how many cells it painted.
  Result<std::size_t> paint_area(std::span<const Point> outline, bool is_ellipse) {
    CellBox reach;
    for (const Point corner : outline) {
      const auto [x, y] = layout_.cell_at(corner);
      reach.include({x - 1, y - 1, x + 2, y + 2});
    }
    const CellBox& box = level_.box();
    reach = {std::max(reach.first_x, box.first_x), std::max(reach.first_y, box.first_y),
             std::min(reach.end_x, box.end_x), std::min(reach.end_y, box.end_y)};
    std::size_t painted = 0;
    for (std::int64_t y = reach.first_y; y < reach.end_y && !reach.empty(); ++y) {
      CAIRNWAY_TRY(
          level_.spend((reach.end_x - reach.first_x) * std::ssize(outline) * work_of_a_test));
      for (std::int64_t x = reach.first_x; x < reach.end_x; ++x) {
        const Point centre = layout_.centre_of(x, y);
        if (is_ellipse ? ellipse_contains(outline, centre) : polygon_contains(outline, centre)) {
          level_.paint(x, y, trait_);
          ++painted;
        }
      }
    }
    return painted;
  }

 private:
  LevelBuilder& level_;
  const PixelLayout& layout_;
  LevelBuilder::TraitId trait_;
};

/// Widens a rectangle about its middle to at least one cell each way.
Footprint widened(Footprint shape, Point cell_size) {
  const Point size{std::max(shape.size.x, cell_size.x), std::max(shape.size.y, cell_size.y)};
  shape.corner = shape.corner - (size - shape.size) * 0.5;
  shape.size = size;
  return shape;
}

}  // namespace

Point PixelLayout::centre_of(std::int64_t x, std::int64_t y) const {
  const Point cell{static_cast<double>(x), static_cast<double>(y)};
  if (topology == Topology::square) {
    return {(cell.x + 0.5) * cell_size.x, (cell.y + 0.5) * cell_size.y};
  }
  const bool transposes = staggers_columns(topology);
  const Point place = transposed_if(transposes, cell);
  const bool is_shifted = ((transposes ? x : y) % 2 != 0) == shifts_odd_lines(topology);
  const Point pitch = pitch_of(*this);
  return transposed_if(transposes, {(place.x + (is_shifted ? 1 : 0.5)) * pitch.x,
                                    (place.y + 1) * pitch.y - hex_side / 2});
}

std::array<std::int64_t, 2> PixelLayout::cell_at(Point pixel) const {
  if (topology == Topology::square) {
    return {whole_cells(pixel.x / cell_size.x), whole_cells(pixel.y / cell_size.y)};
  }
  const Point pitch = transposed_if(staggers_columns(topology), pitch_of(*this));
  const std::array near = {whole_cells(pixel.x / pitch.x), whole_cells(pixel.y / pitch.y)};
  std::array nearest = near;
  double least = wall;
  for (std::int64_t y = near[1] - 1; y <= near[1]; ++y) {
    for (std::int64_t x = near[0] - 1; x <= near[0]; ++x) {
      const Point gap = centre_of(x, y) - pixel;
      const double measure = is_hexagonal(topology)
                                 ? dot(gap, gap)
                                 : std::abs(gap.x) / cell_size.x + std::abs(gap.y) / cell_size.y;
      if (measure < least) {
        least = measure;
        nearest = {x, y};
      }
    }
  }
  return nearest;
}

Point Footprint::to_level(Point local) const {
  const Point turn = unit_vector(degrees);
  return anchor + Point{local.x * turn.x - local.y * turn.y, local.x * turn.y + local.y * turn.x};
}

Point Footprint::place() const {
  if (kind == Kind::rectangle || kind == Kind::ellipse) {
    return to_level(corner + size * 0.5);
  }
  if (kind == Kind::point || points.empty()) {
    return anchor;
  }
  Point sum;
  for (const Point point : points) {
    sum = sum + point;
  }
  return to_level(kind == Kind::polyline ? points.front()
                                         : sum * (1 / static_cast<double>(points.size())));
}

Result<> paint_footprint(LevelBuilder& level, const PixelLayout& layout, const Footprint& shape,
                         LevelBuilder::TraitId trait) {
  Painter painter(level, layout, trait);
  const bool has_size = shape.size.x > 0 || shape.size.y > 0;
  const std::vector<Point> outline = outline_of(
      shape.kind == Kind::rectangle && has_size ? widened(shape, layout.cell_size) : shape);
  if (shape.kind == Kind::polyline) {
    for (std::size_t point = 1; point < outline.size(); ++point) {
      CAIRNWAY_TRY(painter.paint_line(outline[point - 1], outline[point]));
    }
    return {};
  }
  const auto painted = painter.paint_area(outline, shape.kind == Kind::ellipse);
  CAIRNWAY_TRY(painted);
  if (*painted == 0) {
    painter.paint_pixel(shape.place());
  }
  return {};
}

}  // namespace cairnway::io
