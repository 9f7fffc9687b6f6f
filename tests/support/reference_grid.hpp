#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "support/random_grid.hpp"

namespace cairnway::testing {

/// The rules of a grid written out plainly, in floating point and the map's own cells, sharing no
/// code with the engine.
struct ReferenceGrid {
  struct Step {
    Cell to;
    double cost;
  };
  using Costs = std::vector<std::vector<double>>;

  Rows rows;
  Movement movement;
  Topology topology = Topology::square;
  std::vector<Link> links;
  /// Cells that are walls too.
  std::vector<Cell> blocked;

  int width() const { return static_cast<int>(rows.front().size()); }
  int height() const { return static_cast<int>(rows.size()); }

  /// The multiplier of a cell, or `wall` if the unit cannot stand there.
  double multiplier(Cell cell) const;
  bool is_open(Cell cell) const { return multiplier(cell) < wall; }
  /// Every step and link that leaves an open cell.
  std::vector<Step> steps_from(Cell cell) const;

  /// Dijkstra's costs by row and column, from the sources or towards them; `wall` where none.
  Costs costs(std::span<const Cell> sources, bool towards = false) const;
  /// The cost of a path that lists every cell, or nothing if it is illegal.
  std::optional<double> price(std::span<const Cell> path) const;
  /// The cost of a straight segment, from clipping it to every cell; nothing if it enters a wall or
  /// passes a corner that the diagonal rule forbids. It must not run along an edge.
  std::optional<double> price_segment(Point from, Point to) const;
  /// The number of connected parts, with links taken both ways.
  std::size_t part_count() const;
  /// Where a cell's centre is drawn, in units in which straight neighbours are 1 apart.
  Point position(Cell cell) const;
};

}  // namespace cairnway::testing
