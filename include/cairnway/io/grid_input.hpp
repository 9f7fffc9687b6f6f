#pragma once

#include <cstdint>
#include <string_view>

#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// The cell under a point that is in cells, or `out_of_bounds` if no grid reaches that far. `what`
/// names the point in the message.
Result<Cell> cell_holding(Point point, std::string_view what);

/// What a whole number means in an edit: the tile of that name if there is one, and otherwise a
/// multiplier. A name is a view of the palette's own.
decltype(TileEdit::tile) tile_of_whole_number(const Palette& palette, std::int64_t number);

}  // namespace cairnway
