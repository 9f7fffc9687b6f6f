#pragma once

#include <vector>

#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// As a link's cost: what a straight step into the cell that it enters costs, under the terrain and
/// the metric of each search.
inline constexpr double cost_of_a_step = -wall;

/// Links that join each edge of a square grid to the opposite one, by straight steps.
Result<std::vector<Link>> wrapping_links(GridShape shape);

}  // namespace cairnway
