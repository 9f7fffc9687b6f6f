#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "cairnway/engine/mesh_map.hpp"

namespace cairnway {

/// The most pairs in one matrix on a mesh, each of which is a search.
inline constexpr std::size_t max_mesh_matrix_pairs = 25'000'000;

/// The cost from each start to each goal, row after row: infinite where there is no path or an end
/// is not on the mesh.
Result<std::vector<double>> cost_matrix(const MeshMap& map, std::span<const Position> starts,
                                        std::span<const Position> goals,
                                        const MeshPathOptions& options = {}, const Job& job = {});

}  // namespace cairnway
