#pragma once

#include "cairnway/io/map_file.hpp"
#include "cairnway/protocol/session.hpp"
#include "protocol/request.hpp"

namespace cairnway::graphs {

/// The map in the `graph` field of a `load` request.
Result<MapFile> read_inline_graph(const Request& request, const SessionOptions& options);

}  // namespace cairnway::graphs
