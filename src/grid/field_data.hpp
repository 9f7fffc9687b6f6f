#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "cairnway/grid/cost_field.hpp"
#include "grid/search/step_search.hpp"

namespace cairnway {

/// The search tree of a field, over the rectangle that it reaches when the lattice's array is cut
/// into rows of its pitch.
struct CostField::Data {
  Lattice lattice;
  Cell corner;
  std::int32_t pitch = 0;
  std::int32_t rows = 0;
  /// One more than each site's step word; 0 for a site that was not reached.
  ZeroedArray<std::uint64_t> words;
  /// With several sources, one more than the number of each site's nearest.
  ZeroedArray<std::uint32_t> nearest;
  std::uint32_t only_source = 0;
  std::unordered_map<Site, Site> link_parents;
  /// Only with a limit on the cost, in no order.
  std::vector<Site> reached;
  double unit = 1;

  /// Coordinates of a site whose column is below the lattice's pitch.
  Cell place_of(Site site) const {
    if (!lattice.is_trimmed()) {
      return lattice.coordinates_of(site);
    }
    const std::int32_t pitch_of_sites = lattice.pitch();
    const auto number = static_cast<std::int32_t>(site);
    const auto rows_above = static_cast<std::int32_t>(lattice.site_at({0, 0})) / pitch_of_sites;
    return {number % pitch_of_sites, number / pitch_of_sites - rows_above};
  }
  /// The place of a site of the rectangle in the arrays.
  std::size_t slot_of(Site site) const {
    const Cell at = place_of(site);
    return static_cast<std::size_t>(at.y - corner.y) * pitch + (at.x - corner.x);
  }
  double cost_of(std::uint64_t stored) const {
    // A signed conversion is one instruction.
    return static_cast<double>(static_cast<std::int64_t>(step_word::cost(stored - 1))) / unit;
  }
  /// The site that a reached site was reached from, or `no_site` for a source.
  Site parent(Site site) const;
  /// The slot of a cell that was reached.
  std::optional<std::size_t> find(Cell cell) const;
};

/// Floods the view from open `sources`, whose positions in the caller's list are `numbers`.
CostField make_field(const GridView& view, std::span<const Site> sources,
                     std::span<const std::uint32_t> numbers, double max_cost, StepSearch& search,
                     SearchMemory& memory);

}  // namespace cairnway
