#pragma once

#include <vector>

#include "cairnway/grid/cost_field.hpp"
#include "protocol/cost_summary.hpp"
#include "protocol/grid/options.hpp"

namespace cairnway {

/// A `flow-field` or `distances` request in the engine's terms.
struct GridFieldRequest {
  GridCoordinates coordinates;
  /// Whether the sources are the goals of a flow field rather than starts.
  bool flows = false;
  std::vector<Cell> sources;
  FieldOptions options;
  bool summary = false;
  bool nearest = false;
  bool predecessors = false;

  /// Whether `max_cost` limits it.
  bool is_limited() const { return options.max_cost != FieldOptions().max_cost; }
};

Result<GridFieldRequest> read_grid_field_request(const MapFile& file, const Request& request);

CostField compute_field(const GridMap& map, const GridFieldRequest& request);

/// The count, sum and maximum of the field's finite costs, in the request's units.
CostSummary summarise(const CostField& field, const GridMap& map, const GridFieldRequest& request);

}  // namespace cairnway
