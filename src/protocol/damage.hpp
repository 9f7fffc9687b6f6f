#pragma once

// What becomes of a map when a request on it runs out of memory.

#include "protocol/handler.hpp"

namespace cairnway {

/// Marks the map with what the handler, which has failed to allocate, may have left half made.
void note_damage(const Handler& handler, OpenMap& map);

/// A copy of a grid whose caches are damaged. It loses its indexes if there is no room for them.
MapFile with_whole_caches(const MapFile& file);

/// Makes a damaged map fit for use, without its planners and crowds, or says why it cannot be.
/// It needs the map to itself.
Result<> repair(OpenMap& map);

}  // namespace cairnway
