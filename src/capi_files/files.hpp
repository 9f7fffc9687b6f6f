#pragma once

#include "cairnway/io/map_file.hpp"
#include "capi/handles.hpp"

namespace cairnway::capi {

/// The map with all that its file said, which is nothing if it has none.
inline MapFile file_of(const cairnway_map& map) {
  return map.file ? *map.file : MapFile{map.map};
}

}  // namespace cairnway::capi
