#pragma once

#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "io/limits.hpp"

namespace cairnway {

/// The content of a `GRID` section: the palette, the tiles, the links and the indexes.
Result<> write_cairn_grid(const GridMap& map, ByteWriter& writer);
Result<GridMap> read_cairn_grid(ByteReader& reader, const ReadLimits& limits);

}  // namespace cairnway
