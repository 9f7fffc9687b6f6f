#pragma once

#include <string>

#include "io/level/footprint.hpp"
#include "io/level/tilesets.hpp"

namespace cairnway::io {

/// An object of a Tiled map, with the values of its template and its tile filled in.
struct TiledObject {
  std::string name;
  std::string type;
  Trait trait;
  Footprint shape;
};

/// On an isometric map `layout` is that of its objects, whose pixels run along the tiles' edges.
Result<TiledObject> read_tiled_object(const TiledNode& node, const Tilesets& tilesets,
                                      TiledFiles& files, const PixelLayout& layout,
                                      bool is_isometric);

}  // namespace cairnway::io
