#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "core/zeroed_array.hpp"
#include "grid/bit_plane.hpp"
#include "grid/jump_planes.hpp"
#include "grid/link_table.hpp"
#include "grid/moves.hpp"
#include "grid/parts.hpp"
#include "grid/step_costs.hpp"

namespace cairnway {

/// A grid as one kind of unit sees it, in the form that searches read. It refers to the grid for
/// its tiles, and is valid only while its revision is the grid's.
class CompiledGrid {
 public:
  static Result<CompiledGrid> make(const Grid& grid, const Movement& movement);

  /// Replays the grid's edits, or compiles it again. After a failure it stays out of date.
  Result<> catch_up();

  /// Labels the connected parts, unless it has done so, and keeps them up to date from then on.
  /// Other threads may search meanwhile, if they ask nothing about parts.
  void label_parts();

  const Grid& grid() const { return *grid_; }
  const Lattice& lattice() const { return grid_->lattice(); }
  const Movement& movement() const { return movement_; }
  std::uint64_t revision() const { return revision_; }
  std::size_t bytes() const;

  StepRule rule() const { return rule_; }
  const MoveTable& table() const { return *table_; }
  const SiteOffsets& offsets() const { return offsets_; }

  /// The sites where the unit can stand, which allows for its size.
  const BitPlane& open() const { return open_; }
  /// For each site, which of its neighbours are open.
  const DirectionSet* neighbours() const { return neighbours_.data(); }
  /// The legal steps from an open site. A step is legal both ways or neither.
  DirectionSet moves(Site site) const { return table_->legal[neighbours_[site]]; }

  const StepCosts& costs() const { return costs_; }
  /// The cost of stepping onto an open site.
  const StepCost& step_onto(Site site) const { return costs_.step(grid_->tile_at_site(site)); }
  double multiplier(Site site) const { return costs_.multiplier(grid_->tile_at_site(site)); }
  /// Unless costs are uniform: the sites that have an open neighbour with another cost.
  const BitPlane& uneven() const { return uneven_; }

  const LinkTable& links(bool reversed = false) const { return reversed ? links_in_ : links_out_; }
  bool has_links() const { return !links_out_.empty(); }

  /// Whether jump point search applies: uniform costs, no links, and not hexagons.
  bool can_jump() const {
    return costs_.is_uniform() && !has_links() && rule_ != StepRule::hexagonal;
  }
  const JumpPlanes& jump_planes() const { return *jump_planes_; }

  /// These two need `label_parts`. Open sites in different parts have no route. In the same part
  /// they have one, unless it needs a link the wrong way.
  Parts::Label part_of(Site site) const {
    return has_links() ? linked_part(linked_parts_, parts_->of(site)) : parts_->of(site);
  }
  std::size_t part_count() const { return parts_->count() - linked_parts_.size(); }

  /// Calls `visit` with each site where the unit would cover `site`.
  template <class Visit>
  void for_each_position_over(Site site, Visit&& visit) const {
    const Cell corner = lattice().coordinates_of(site);
    if (!disc_.empty()) {
      const auto reach = static_cast<std::int32_t>(disc_.size() - 1);
      for (std::int32_t y = std::max(0, corner.y - reach);
           y <= std::min(lattice().rows() - 1, corner.y + reach); ++y) {
        const std::int32_t half = disc_[std::abs(y - corner.y)];
        for (std::int32_t x = std::max(0, corner.x - half);
             x <= std::min(lattice().columns() - 1, corner.x + half); ++x) {
          visit(lattice().site_at({x, y}));
        }
      }
      return;
    }
    for (std::int32_t y = std::max(0, corner.y - movement_.size + 1); y <= corner.y; ++y) {
      for (std::int32_t x = std::max(0, corner.x - movement_.size + 1); x <= corner.x; ++x) {
        visit(lattice().site_at({x, y}));
      }
    }
  }

 private:
  /// Maps each part that links join to another, except the one that stands for them all.
  using LinkedParts = std::unordered_map<Parts::Label, Parts::Label>;

  CompiledGrid(const Grid& grid, Movement movement, StepCosts costs);

  bool unit_fits(Site site) const;
  void replay(Site site);
  void set_open(Site site, bool is_open);
  bool is_uneven(Site site) const;
  void add_what_costs_need();
  LinkedParts join_linked_parts(const Parts& parts) const;
  static Parts::Label linked_part(const LinkedParts& linked, Parts::Label part);

  const Grid* grid_;
  Movement movement_;
  std::uint64_t revision_;
  StepRule rule_;
  const MoveTable* table_;
  SiteOffsets offsets_;
  StepCosts costs_;
  /// For a unit larger than a cell: the cells that are not walls.
  BitPlane passable_;
  /// For a round unit: `disc_rows` of its radius.
  std::vector<std::int32_t> disc_;
  BitPlane open_;
  ZeroedArray<DirectionSet> neighbours_;
  BitPlane uneven_;
  std::optional<JumpPlanes> jump_planes_;
  std::optional<Parts> parts_;
  LinkTable links_out_;
  LinkTable links_in_;
  LinkedParts linked_parts_;
};

}  // namespace cairnway
