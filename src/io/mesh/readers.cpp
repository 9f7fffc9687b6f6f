#include "io/mesh/readers.hpp"

#include "cairnway/engine/mesh_map.hpp"

namespace cairnway {

Result<MapFile> mesh_file(const Source& source, Result<Mesh> mesh, std::vector<Note> notes) {
  if (!mesh) {
    return Error{source.error(mesh.error().message).message, mesh.error().status};
  }
  return MapFile{.map = std::make_shared<MeshMap>(*std::move(mesh)), .notes = std::move(notes)};
}

Result<MapFile> shapes_file(const Source& source, std::span<const Shape> shapes,
                            MeshCoordinates implied, std::size_t skipped) {
  if (shapes.empty()) {
    return source.error("there is no polygon to walk in");
  }
  const std::optional<Coordinates> given = source.options.network.coordinates;
  MeshCoordinates coordinates = implied;
  if (given) {
    coordinates =
        given == Coordinates::planar ? MeshCoordinates::planar : MeshCoordinates::geographic;
  }
  std::vector<Note> notes;
  if (coordinates == MeshCoordinates::geographic && !given) {
    notes.push_back(
        {"coordinates",
         "longitude and latitude, measured in metres; --coordinates planar takes them as "
         "they are"});
  }
  if (skipped > 0) {
    notes.push_back({"skipped", "geometries that are not polygons: " + std::to_string(skipped)});
  }
  return mesh_file(source, mesh_from_shapes(shapes, coordinates, source.job), std::move(notes));
}

}  // namespace cairnway
