#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

struct GraphRoute;

/// A route in its file's own coordinates.
struct GeoRoute {
  std::vector<Point> points;  ///< From the start to the goal.
  double cost = 0;            ///< It is written as it is, with no conversion of units.
  /// On a graph, the names of its nodes.
  std::vector<std::string> nodes;
  /// `partial` if it stops short of its goal.
  Status status = Status::ok;
};

/// The line of a route on a graph, which follows its edges' shapes where the file has them.
Result<GeoRoute> trace_route(const MapFile& file, const GraphRoute& route);

/// A FeatureCollection with a LineString for each route. It names the file's projection unless the
/// coordinates are longitudes and latitudes.
std::string routes_as_geojson(const MapFile& file, std::span<const GeoRoute> routes);

/// Writes an ESRI ASCII raster of `size` cells that lies where the map does, and a `.prj` beside it
/// if the map had one. A cell whose value is not finite has no data.
Result<> write_esri_ascii(const std::filesystem::path& path, const MapFile& file, Cell size,
                          FunctionRef<double(Cell)> value_of);

}  // namespace cairnway
