#include "engine/crowd/tiling.hpp"

#include <algorithm>
#include <numbers>

#include "grid/sight.hpp"

namespace cairnway::crowds {

Box bounds_of(GridShape shape) {
  const GridLayout layout(shape.topology);
  const Box centres = {{}, layout.centre({shape.width - 1.0, shape.height - 1.0})};
  return centres.grown(layout.is_square() ? 0.5 : 1);
}

Cell Tiling::cell_holding(Point point) const {
  point = bounds_.grown(0.5).clamp(point);
  if (!layout_.is_square()) {
    return layout_.cell_at(point);
  }
  return {static_cast<std::int32_t>(point.x + 1.5) - 1,
          static_cast<std::int32_t>(point.y + 1.5) - 1};
}

std::optional<Cell> Tiling::nearest_open(Point point, std::int32_t rings) const {
  const Cell middle = cell_holding(point);
  if (is_open(middle)) {
    return middle;
  }
  const GridShape shape = grid().lattice().shape();
  rings = std::min(rings, std::max(shape.width, shape.height) + 2);
  const double ring_width = layout_.is_square() ? 1 : 0.5;
  std::optional<Cell> best;
  double least = endless;
  for (std::int32_t ring = 1; ring <= rings && ring * ring_width - 0.5 < least; ++ring) {
    for (std::int32_t y = -ring; y <= ring; ++y) {
      for (std::int32_t x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Cell cell = {middle.x + x, middle.y + y};
        if (is_open(cell) && distance(point, centre(cell)) < least) {
          least = distance(point, centre(cell));
          best = cell;
        }
      }
    }
  }
  return best;
}

bool Tiling::has_walls() const {
  for (std::size_t kind = 0; kind < grid().grid().palette().size(); ++kind) {
    const auto tile = static_cast<TileId>(kind);
    if (grid().grid().count_of(tile) > 0 && !grid().costs().is_open(tile)) {
      return true;
    }
  }
  // The edge of any other grid is jagged.
  return !layout_.is_square();
}

void Tiling::list_square_walls(const Box& box, std::vector<WallSegment>& walls) const {
  const Cell first = cell_holding(box.low);
  const Cell last = cell_holding(box.high);
  const auto& open = grid().open();
  // The lattice has a border of walls, which the cells just beyond the map's edge fall on.
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    const std::int64_t row = grid().lattice().site_at({0, y});
    const std::int64_t end = row + last.x + 1;
    for (std::int64_t site = open.find_next(row + first.x, end, false); site < end;
         site = open.find_next(site + 1, end, false)) {
      const Cell cell = {static_cast<std::int32_t>(site - row), y};
      for (const Cell side : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        if (is_open({cell.x + side.x, cell.y + side.y})) {
          const Point outward = centre_of(side) * 0.5;
          const Point middle = centre_of(cell) + outward;
          walls.push_back({middle + left_of(outward), middle - left_of(outward)});
        }
      }
    }
  }
}

/// The neighbour across a side is as far beyond its middle as the cell's centre is before it.
void Tiling::add_faces(Cell cell, std::vector<WallSegment>& walls) const {
  const Point middle = centre(cell);
  Point before = layout_.outline().back();
  for (const Point corner : layout_.outline()) {
    if (is_open(layout_.cell_at(middle + before + corner))) {
      const bool faces_left = cross(corner - before, before + corner) > 0;
      walls.push_back(faces_left ? WallSegment{middle + before, middle + corner}
                                 : WallSegment{middle + corner, middle + before});
    }
    before = corner;
  }
}

void Tiling::list_walls(const Box& box, std::vector<WallSegment>& walls) const {
  walls.clear();
  if (layout_.is_square()) {
    list_square_walls(box, walls);
    return;
  }
  const Cell first = cell_holding(box.low);
  const Cell last = cell_holding(box.high);
  for (std::int32_t y = first.y - 1; y <= last.y + 1; ++y) {
    for (std::int32_t x = first.x - 1; x <= last.x + 1; ++x) {
      if (!is_open({x, y})) {
        add_faces({x, y}, walls);
      }
    }
  }
}

double Tiling::offset_line_cost(Point from, Point to) const {
  const Point way = to - from;
  double covered = 0;
  double cost = 0;
  for (Cell cell = cell_holding(from); is_open(cell);) {
    const Point middle = centre(cell);
    double leaves_at = 1;
    Point to_next;
    Point before = layout_.outline().back();
    for (const Point corner : layout_.outline()) {
      const Point outward = before + corner;
      // The margin keeps rounding from leading back and forth across a side that it runs along.
      if (const double rate = dot(way, outward); rate > 1e-9 * length(way)) {
        if (const double at = dot(middle + corner - from, outward) / rate; at < leaves_at) {
          leaves_at = at;
          to_next = outward;
        }
      }
      before = corner;
    }
    cost += (leaves_at - covered) * grid().multiplier(grid().lattice().site_of(cell));
    if (leaves_at == 1) {
      const bool has_diamonds = !is_hexagonal(grid().lattice().shape().topology);
      return cost * length(way) * (has_diamonds ? std::numbers::sqrt2 : 1);
    }
    covered = leaves_at;
    cell = layout_.cell_at(middle + to_next);
  }
  return wall;
}

double Tiling::line_cost(Point from, Point to) const {
  if (!layout_.is_square()) {
    return offset_line_cost(from, to);
  }
  const Box inside = bounds_.grown(-1e-4);
  const Sight sight = follow_line(GridView(grid()), inside.clamp(from), inside.clamp(to));
  return sight.is_clear ? sight.cost : wall;
}

}  // namespace cairnway::crowds
