#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/engine/grid_map.hpp"

namespace cairnway::cli {

/// Checks paths on a square grid step by step, from the tiles alone. It shares no code with the
/// searches, so that a fault in their compiled rules cannot hide itself.
class GridReferee {
 public:
  /// The movement must be valid for the map.
  GridReferee(const GridMap& map, const Movement& movement);

  /// What is wrong with a path that was found; empty if it is legal and costs what it says.
  std::string fault_in(const GridPath& path, Trip trip) const;

 private:
  double multiplier(Cell cell) const;
  std::optional<double> step_cost(Cell from, Cell to) const;
  Result<double> price(std::span<const Cell> turns) const;
  Result<double> price(std::span<const Point> points) const;

  const GridMap& map_;
  Movement movement_;
  std::vector<double> tile_costs_;
};

}  // namespace cairnway::cli
