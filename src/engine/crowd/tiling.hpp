#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cairnway/grid/layout.hpp"
#include "cairnway/mesh/local.hpp"
#include "engine/grid/rules_cache.hpp"

namespace cairnway::crowds {

/// A rectangle of the plane that holds every cell of a grid.
Box bounds_of(GridShape shape);

/// The cells of a grid under one movement's rules, as shapes in the plane of their `GridLayout`.
class Tiling {
 public:
  explicit Tiling(GridShape shape) : layout_(shape.topology), bounds_(bounds_of(shape)) {}

  void use(std::shared_ptr<GridRules> rules) { rules_ = std::move(rules); }
  const GridLayout& layout() const { return layout_; }
  const CompiledGrid& grid() const { return rules_->compiled; }

  Point centre(Cell cell) const {
    return layout_.is_square() ? centre_of(cell) : layout_.centre(centre_of(cell));
  }
  /// The cell that holds a point or, for one that is far off the map, a cell just off it.
  Cell cell_holding(Point point) const;
  bool is_open(Cell cell) const {
    return grid().lattice().contains(cell) && grid().open().test(grid().lattice().site_of(cell));
  }
  /// The open cell whose centre is nearest to `point`, among those within `rings` cells of it.
  std::optional<Cell> nearest_open(Point point, std::int32_t rings) const;
  bool has_walls() const;

  /// Lists the faces that wall cells turn to open ones: at least those that reach into `box`.
  void list_walls(const Box& box, std::vector<WallSegment>& walls) const;
  /// The cost of a straight walk, or `wall`.
  double line_cost(Point from, Point to) const;

 private:
  void list_square_walls(const Box& box, std::vector<WallSegment>& walls) const;
  void add_faces(Cell cell, std::vector<WallSegment>& walls) const;
  double offset_line_cost(Point from, Point to) const;

  GridLayout layout_;
  Box bounds_;
  std::shared_ptr<GridRules> rules_;
};

}  // namespace cairnway::crowds
