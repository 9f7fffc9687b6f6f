#pragma once

#include <cstddef>
#include <vector>

#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// The number of kinds of tile that at least one cell holds.
std::size_t used_tile_count(const Grid& grid);

/// Up to `most` of those kinds, from the one that the most cells hold.
std::vector<TileId> commonest_tiles(const Grid& grid, std::size_t most);

}  // namespace cairnway
