#pragma once

#include "engine/grid/workspace.hpp"

namespace cairnway {

/// Whether the workspace's rules have an exact index that is up to date.
bool has_index(GridWorkspace& workspace);

/// Builds or repairs what `method` searches, if it is `indexed` or `hpa`.
Result<> build_index_for(Method method, GridRules& rules, const Job& job);

/// Finds `route` by `indexed` or `hpa`, building what they need, between two open sites of one
/// part. Adds its work to `expanded`. An error may also be `Status::unreachable`.
Result<> find_prepared_route(Method method, GridWorkspace& workspace, Site start, Site goal,
                             Route& route, std::uint64_t& expanded);

}  // namespace cairnway
