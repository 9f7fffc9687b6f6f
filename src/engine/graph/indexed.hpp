#pragma once

#include "engine/graph/map_state.hpp"

namespace cairnway::graphs {

/// Finds a path with the index, which is built if there is none. The query's starts are rows. It
/// fills `path.nodes` with rows, `search.arcs` and `path.expanded`, and returns how it ended.
Result<Status> find_indexed_path(GraphMap::State& map, const PathQuery& query,
                                 GraphSearch::State& search, GraphPath& path);

/// Replaces `costs` by a row for each of `starts`, which are rows, with an entry for each goal.
Result<> find_indexed_table(GraphMap::State& map, Nodes starts, Nodes goals, CostArray& costs,
                            const Job& job);

}  // namespace cairnway::graphs
