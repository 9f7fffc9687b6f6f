#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cairnway/core/point.hpp"
#include "cairnway/core/status.hpp"

namespace cairnway {

/// A cell that a field reaches, and its cost.
struct ReachedCell {
  Cell cell;        ///< Never a wall.
  double cost = 0;  ///< From or to the nearest source, and finite.
};

/// The cheapest cost between each cell and the nearest of some sources: the goals of a flow field,
/// or the starts of a distance map. It owns its data, and any number of threads may read it.
class CostField {
 public:
  Status status = Status::error;  ///< Unless it is `ok`, no cell is reached.
  std::string message;  ///< The cause, when `status` is `error`, `out_of_bounds` or `overflow`.

  /// The cell's cost; infinite for a wall, a cell off the map and one that was not reached.
  double cost(Cell cell) const;
  /// The cell one step (or one link) nearer to the source: the next cell in a flow field, the
  /// predecessor in a distance map. Nothing at a source, or where the cost is infinite.
  std::optional<Cell> next(Cell cell) const;
  /// The position of the cell's nearest source in the list that was given.
  std::optional<std::size_t> nearest(Cell cell) const;
  /// Every cell with a finite cost, row after row. It takes time in proportion to the range.
  std::vector<ReachedCell> reached() const;

  /// Writes the `cost` of each cell, row after row from `first_row`, for as many whole rows as fit.
  /// That is several times quicker than asking cell by cell. A field that failed writes nothing.
  void copy_costs(std::span<double> costs, std::int32_t first_row = 0) const;
  /// The same for the step from each cell to its `next`, which is `{0, 0}` where there is none.
  void copy_directions(std::span<Cell> directions, std::int32_t first_row = 0) const;

  /// What the engine's own sources share. Copies of a field share it too.
  struct Data;
  CostField() = default;
  /// For the engine. Fields come from `GridMap::flow_field` and `GridMap::distances`.
  explicit CostField(std::shared_ptr<const Data> data)
      : status(Status::ok), data_(std::move(data)) {}

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace cairnway
