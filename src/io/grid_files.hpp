#pragma once

#include "cairnway/grid/grid.hpp"
#include "io/formats.hpp"

namespace cairnway::io {

/// A map of that grid, about which nothing more is known yet.
MapFile grid_file(Grid grid);

/// Applies the options that serve grids of every format: masks and wrapping.
Result<> apply_grid_options(const Source& source, MapFile& file);

}  // namespace cairnway::io
