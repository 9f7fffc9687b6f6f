#pragma once

#include <string>

#include "cli/invocation.hpp"
#include "cli/path_report.hpp"
#include "protocol/grid/coordinates.hpp"

namespace cairnway::cli {

/// Adds the commands that only grids have, and every view of a grid.
void add_grid_commands(Program& program);

Result<Status> show_grid_path(Invocation& invocation);
Result<Status> show_grid_comparison(Invocation& invocation);
Result<Status> show_grid_field(Invocation& invocation);
Result<Status> show_grid_matrix(Invocation& invocation);
Result<Status> show_grid_info(Invocation& invocation);
/// For `line` and `check-path`.
Result<Status> show_grid_passage(Invocation& invocation);
Result<Status> show_grid_sealing(Invocation& invocation);

/// A point of the grid as the request would write it: "3,4".
std::string place_text(const GridCoordinates& coordinates, Point point);
/// The one place, or how many there are, as in "3 goals".
std::string places_text(const GridCoordinates& coordinates, std::span<const Cell> cells,
                        std::string_view noun);

}  // namespace cairnway::cli
