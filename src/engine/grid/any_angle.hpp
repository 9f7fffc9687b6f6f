#pragma once

#include "engine/grid/workspace.hpp"

namespace cairnway {

/// Replaces `points` by the shortest any-angle path between two open cells of one part, and returns
/// its length in cells. The grid is square, with uniform costs and no links or obstacles.
Result<double> find_any_angle_path(GridWorkspace& workspace, Cell start, Cell goal,
                                   std::vector<Point>& points, std::uint64_t& expanded);

}  // namespace cairnway
