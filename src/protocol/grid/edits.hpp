#pragma once

#include <vector>

#include "cairnway/grid/grid.hpp"
#include "protocol/grid/coordinates.hpp"

namespace cairnway {

/// Entries are `[x, y, tile]`. A tile is a name, a number or `{"cost": multiplier}`; a whole number
/// is the tile of that name if there is one, and otherwise a multiplier. Names stay in the request.
Result<std::vector<TileEdit>> read_tile_edits(Json entries, const Palette& palette,
                                              const GridCoordinates& coordinates);

/// Entries are `{"from", "to", "cost", "two_way"}` or `[x, y, x, y, cost]`, with "two-way" after
/// the cost if it is.
Result<std::vector<Link>> read_links(Json entries, const GridCoordinates& coordinates);

}  // namespace cairnway
