#pragma once

#include <cstdint>

#include "cairnway/core/result.hpp"
#include "cairnway/grid/lattice.hpp"
#include "cairnway/io/read_limits.hpp"

namespace cairnway::io {

/// Refuses a size of grid that is empty, or past the limits of all grids or those of the caller.
Result<> check_cells(const ReadLimits& limits, std::int64_t width, std::int64_t height,
                     Topology topology = Topology::square);

/// Refuses more nodes than the caller allows.
Result<> check_nodes(const ReadLimits& limits, std::int64_t count);

}  // namespace cairnway::io
