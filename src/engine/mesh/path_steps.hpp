#pragma once

#include "engine/mesh/rules.hpp"

namespace cairnway {

/// Turns `search.route` into the points, links and cost of `path`, in the mesh's own coordinates.
void finish_path(const Mesh& mesh, const MeshRules& rules, MeshSearch::State& search,
                 MeshPath& path);

/// Finds `search.route` by way of polygons. A disc follows the corridor that a point would take.
Status find_corridor(const Mesh& mesh, const MeshRules& rules, std::uint64_t budget,
                     std::uint64_t& expanded, MeshSearch::State& search);

}  // namespace cairnway
