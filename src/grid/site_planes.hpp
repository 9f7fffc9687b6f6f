#pragma once

#include <cstdint>

#include "cairnway/grid/grid.hpp"
#include "core/zeroed_array.hpp"
#include "grid/bit_plane.hpp"
#include "grid/moves.hpp"
#include "grid/step_costs.hpp"

namespace cairnway {

/// An empty plane that can be read at any neighbour of any site.
inline BitPlane plane_for(const Lattice& lattice) {
  return {lattice.size(), static_cast<std::size_t>(lattice.pitch())};
}

/// The sites of the cells that are not walls.
BitPlane passable_sites(const Grid& grid, const StepCosts& costs);

/// The top-left sites of the squares of side `size` that lie wholly in `passable`.
BitPlane fitting_sites(const Lattice& lattice, const BitPlane& passable, std::int32_t size);

/// How far to each side a disc of cells reaches, in each row from its middle one to its last.
std::vector<std::int32_t> disc_rows(double radius);

/// The sites where such a disc covers nothing but `passable` cells and what is beyond the map.
BitPlane clear_sites(const Lattice& lattice, const BitPlane& passable,
                     std::span<const std::int32_t> disc);

/// For each site, the set of its neighbours that are in `open`.
ZeroedArray<DirectionSet> open_neighbours(const Lattice& lattice, const BitPlane& open);

/// The open sites that have an open neighbour with another multiplier.
BitPlane uneven_sites(const Grid& grid, const StepCosts& costs, const BitPlane& open);

}  // namespace cairnway
