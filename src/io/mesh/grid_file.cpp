#include "cairnway/engine/mesh_map.hpp"
#include "cairnway/io/mesh_files.hpp"

namespace cairnway {

Result<MapFile> bake_grid_file(const MapFile& file, const Movement& movement) {
  MapFile baked{.format = file.format, .notes = file.notes, .places = file.places};
  CellPlacement placement;
  if (file.frame && file.frame->geographic) {
    baked.notes.push_back({"coordinates", "cells, because the raster's degrees are not lengths"});
  } else if (file.frame) {
    const GridFrame& frame = *file.frame;
    placement = {frame.origin, frame.heading * frame.step.x, left_of(frame.heading) * frame.step.y};
  }
  for (NamedPlace& place : baked.places) {
    place.point = placement.place_of(place.point);
  }
  auto mesh = mesh_from_grid(file.grid(), movement, placement);
  CAIRNWAY_TRY(mesh);
  baked.map = std::make_shared<MeshMap>(*std::move(mesh));
  return baked;
}

}  // namespace cairnway
