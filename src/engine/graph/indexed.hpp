#pragma once

#include <functional>

#include "engine/graph/map_state.hpp"

namespace cairnway::graphs {

/// Whether the map has a hierarchy that answers the query sooner than a plain search would.
bool hierarchy_serves(const GraphMap::State& map, const PathQuery& query);

/// Finds a path with the index, which the map must have. The query's starts are rows. It
/// fills `path.nodes` with rows, `search.arcs` and `path.expanded`, and returns how it ended.
Result<Status> find_indexed_path(GraphMap::State& map, const PathQuery& query,
                                 GraphSearch::State& search, GraphPath& path);

/// Replaces `costs` by a row for each of `starts`, which are rows, with an entry for each goal.
using IndexedRows = std::function<Result<>(Nodes starts, CostArray& costs)>;

/// Makes the goals ready for `start_count` starts in all. The map's index must be conclusive, and
/// the arguments must outlive the result.
IndexedRows prepare_indexed_rows(GraphMap::State& map, Nodes goals, std::size_t start_count,
                                 const Job& job);

}  // namespace cairnway::graphs
