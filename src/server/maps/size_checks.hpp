#pragma once

#include <cstdint>

#include "cairnway/core/function_ref.hpp"
#include "protocol/handler.hpp"
#include "server/caller.hpp"
#include "server/options.hpp"

namespace cairnway::server {

/// The number of cells or polygons or, on a graph, the greater of those of nodes and edges.
std::uint64_t size_of(const MapFile& file);

/// Fails if the map is larger than clients may make one.
Result<> check_map_size(const MapFile& file, const Limits& limits, Caller& caller);

/// A matrix takes its memory before it starts, so the time limit would come too late.
Result<> check_matrix_size(const Request& request, const MapFile& file, const Limits& limits,
                           Caller& caller);

/// Limits the lists whose places may each take a search, with nothing to stop it between them.
Result<> check_place_count(const Handler& handler, const Request& request, const Limits& limits,
                           Caller& caller);

/// Each cell of `blocked` is laid over the map once for each cell of the unit, before any search.
Result<> check_blocked_area(const Request& request, const MapFile& file, const Limits& limits,
                            Caller& caller);

/// Runs `write` with a limit on how far the answer, or the whole of a batch's, may grow.
Result<Status> within_answer_limit(JsonWriter& answer, const Limits& limits, Caller& caller,
                                   FunctionRef<Result<Status>()> write);

}  // namespace cairnway::server
