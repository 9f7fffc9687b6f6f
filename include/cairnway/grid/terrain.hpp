#pragma once

#include <span>

#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// A copy of the grid in which the costs that `terrain` gives are the tiles' own.
Result<Grid> with_terrain(const Grid& grid, std::span<const TerrainCost> terrain);

}  // namespace cairnway
