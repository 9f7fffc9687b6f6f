#pragma once

#include "cairnway/mesh/mesh.hpp"
#include "grid/compiled_grid.hpp"

namespace cairnway {

/// The mesh of a square grid's open cells, as one area.
Result<Mesh> mesh_of_open_cells(const CompiledGrid& grid);

}  // namespace cairnway
