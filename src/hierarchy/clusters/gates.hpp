#pragma once

#include <cstdint>

#include "grid/compiled_grid.hpp"
#include "hierarchy/clusters/cluster_layout.hpp"

namespace cairnway {

/// How far from a border a site can affect its gates.
inline constexpr std::int32_t gate_depth = 4;

/// The sites of an inner border at which paths may cross it, as a bit for each from its north or
/// west end. Every open site of the border can walk to one and the same gate within either cluster,
/// so no route is lost.
std::uint64_t choose_gates(const CompiledGrid& grid, const ClusterLayout& layout,
                           std::uint32_t border);

}  // namespace cairnway
