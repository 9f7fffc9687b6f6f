#pragma once

#include <vector>

#include "protocol/grid/options.hpp"
#include "protocol/open_map.hpp"

namespace cairnway {

/// A `path` request in the engine's terms.
struct GridPathRequest {
  GridCoordinates coordinates;
  Cell start;
  std::vector<Cell> goals;
  PathOptions options;
  std::optional<std::string_view> planner;
};

Result<GridPathRequest> read_grid_path_request(const MapFile& file, const Request& request);

/// Runs the request, with its planner if it names one.
GridPath find_requested_path(OpenMap& map, const GridPathRequest& request, const Job& job = {});

/// Writes the route, if there is one, and what every search reports.
void write_grid_path(const GridPath& path, const GridCoordinates& coordinates, JsonWriter& out);

/// A `matrix` request in the engine's terms.
struct GridMatrixRequest {
  GridCoordinates coordinates;
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  PathOptions options;
};

Result<GridMatrixRequest> read_grid_matrix_request(const MapFile& file, const Request& request);

}  // namespace cairnway
