#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cairnway/bake/bake.hpp"
#include "cairnway/engine/mesh_path.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// The faces of a Wavefront OBJ text. `path` is its name in messages.
Result<Level> parse_level(std::string_view text, const std::filesystem::path& path = "level");

/// The mesh of a file's grid, in that file's own coordinates and with its named places.
Result<MapFile> bake_grid_file(const MapFile& file, const Movement& movement = {});

/// The walkable polygons as Wavefront OBJ, with y up and an area as a material. A flat mesh lies in
/// the plane of x and z; degrees are written as metres.
std::string obj_text(const Mesh& mesh);

/// The walkable polygons as a GeoJSON FeatureCollection, each with its `terrain` and `cost`. A
/// point of a 3D level is written as x, z, height.
std::string geojson_text(const Mesh& mesh);
/// A path on `mesh` as a GeoJSON Feature.
std::string geojson_text(const Mesh& mesh, const MeshPath& path);

/// The walkable polygons of a flat mesh in version 3 of Polyanya's format, which has no areas or
/// links. Degrees are written as metres.
Result<std::string> polyanya_text(const Mesh& mesh);

}  // namespace cairnway
