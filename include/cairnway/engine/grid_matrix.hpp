#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "cairnway/engine/grid_map.hpp"

namespace cairnway {

/// The most entries in a grid's matrix of costs.
inline constexpr std::size_t max_grid_matrix_entries = std::size_t{1} << 27;

/// The cost from each start to each goal, a row for each start; infinite where there is no path.
/// With the automatic method it floods the map from the fewer ends if that is quicker than a search
/// for each pair. It fails if a cost overflows or a search runs out of its budget.
Result<std::vector<double>> cost_matrix(const GridMap& map, std::span<const Cell> starts,
                                        std::span<const Cell> goals,
                                        const PathOptions& options = {}, const Job& job = {});

/// Every cell, row after row: the ends of a matrix for which none are given.
Result<std::vector<Cell>> every_cell(const Grid& grid);

}  // namespace cairnway
