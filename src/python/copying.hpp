// The loops that turn users' arrays into maps and answers into arrays. None of them needs the GIL.
#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "cairnway/graph/cost_array.hpp"
#include "cairnway/graph/graph.hpp"
#include "cairnway/grid/grid.hpp"

namespace cairnway::python {

/// The types that are read as they are. The package casts any other to one of them, exactly.
using Numbers =
    std::variant<std::span<const std::uint8_t>, std::span<const std::int32_t>,
                 std::span<const std::int64_t>, std::span<const float>, std::span<const double>>;

Result<Grid> grid_of_occupancy(GridShape shape, Numbers values);
Result<Grid> grid_of_costs(GridShape shape, Numbers values);
/// Each value is a tile that is named by that number. It has no cost until `terrain` gives one.
Result<Grid> grid_of_classes(GridShape shape, std::span<const std::int64_t> values,
                             std::span<const TerrainCost> terrain);

Result<LargeVector<NodeId>> copy_nodes(Numbers values);
/// The row of each of `count` entries, from the offsets of compressed rows.
Result<LargeVector<NodeId>> rows_of_entries(std::span<const std::int64_t> offsets,
                                            std::size_t count);
WeightArray copy_weights(Numbers values);

/// Writes the costs as doubles, with infinities for the marks. False if one had to be rounded.
bool copy_as_doubles(const CostArray& costs, std::span<double> doubles);

}  // namespace cairnway::python
