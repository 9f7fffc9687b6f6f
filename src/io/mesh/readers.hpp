#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cairnway/io/json.hpp"
#include "cairnway/mesh/build.hpp"
#include "io/formats.hpp"

namespace cairnway {

Result<MapFile> read_polyanya_mesh(const Source& source);
Result<MapFile> read_wkt(const Source& source);
Result<MapFile> read_geojson_mesh(const Source& source);
/// Bakes the level for the agent that the options describe.
Result<MapFile> read_obj(const Source& source);

/// The x and y of a JSON list of numbers.
Result<Point> read_plane_point(Json position);
/// The area that an object's `terrain` names, whose multiplier is its `cost`: a number or "wall".
Result<Area> read_area(Json properties);

/// Whether GeoJSON text has polygons.
bool has_geojson_polygons(std::string_view bytes);

/// The map of a mesh that a reader made, or its error with the file's name.
Result<MapFile> mesh_file(const Source& source, Result<Mesh> mesh, std::vector<Note> notes = {});

/// The map of some polygons, in the coordinates that the options name or else in `implied` ones.
/// `skipped` counts the geometries that were not polygons.
Result<MapFile> shapes_file(const Source& source, std::span<const Shape> shapes,
                            MeshCoordinates implied, std::size_t skipped);

}  // namespace cairnway
