#pragma once

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/grid_map.hpp"

namespace cairnway {

/// Writes the palette, the tiles, the links and the indexes, as docs/cairn-format.md describes
/// them.
Result<> save_grid(const GridMap& map, ByteWriter& writer);
/// Reads what `save_grid` wrote, and checks it.
Result<GridMap> load_grid(ByteReader& reader);
/// The same, unless `accept` refuses its shape before anything is allocated.
Result<GridMap> load_grid_if(ByteReader& reader, FunctionRef<Result<>(GridShape)> accept);

}  // namespace cairnway
