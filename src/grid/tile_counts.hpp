#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// How many cells hold each kind of tile, from the tiles alone.
std::vector<std::uint32_t> count_tiles(const Grid& grid);

}  // namespace cairnway
