#pragma once

#include "cairnway/io/map_file.hpp"
#include "io/network/network.hpp"

namespace cairnway::io {

/// Builds a network into a map, with its notes.
Result<MapFile> graph_file(Network& network, const NetworkOptions& options);

}  // namespace cairnway::io
