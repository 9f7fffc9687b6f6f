#pragma once

#include <span>
#include <vector>

#include "grid/compiled_grid.hpp"
#include "search/bytes_held.hpp"

namespace cairnway {

/// Cells that are walls for one request. They lie over the compiled grid, which is not copied;
/// placing them takes time in proportion to their number times the unit's area.
class Obstacles {
 public:
  /// Replaces the obstacles. Those under a unit that stands at one of `spared` are left out.
  void place(const CompiledGrid& grid, std::span<const Cell> cells, std::span<const Cell> spared);

  bool empty() const { return sites_.empty(); }
  /// The sites where the unit would stand on an obstacle.
  std::span<const Site> sites() const { return sites_; }
  /// These two need obstacles to have been placed.
  bool covers(Site site) const { return covered_.test(site); }
  DirectionSet covered_neighbours(Site site) const { return covered_neighbours_[site]; }
  std::size_t bytes() const {
    return covered_.bytes() + covered_neighbours_.bytes() + bytes_held(unspared_, sites_);
  }

 private:
  void toggle(Site site);

  std::vector<Site> unspared_;
  std::vector<Site> sites_;
  SiteOffsets offsets_{};
  BitPlane covered_;
  ZeroedArray<DirectionSet> covered_neighbours_;
};

/// A compiled grid with a request's obstacles on it, followed forwards or from the goal backwards.
class GridView {
 public:
  explicit GridView(const CompiledGrid& grid, const Obstacles* obstacles = nullptr,
                    bool reversed = false)
      : grid_(&grid),
        obstacles_(obstacles != nullptr && !obstacles->empty() ? obstacles : nullptr),
        reversed_(reversed) {}

  const CompiledGrid& grid() const { return *grid_; }
  const Lattice& lattice() const { return grid_->lattice(); }
  bool has_obstacles() const { return obstacles_ != nullptr; }
  bool is_reversed() const { return reversed_; }

  bool is_open(Site site) const {
    return grid_->open().test(site) && !(has_obstacles() && obstacles_->covers(site));
  }
  DirectionSet neighbours(Site site) const {
    const DirectionSet open = grid_->neighbours()[site];
    return has_obstacles() ? open & ~obstacles_->covered_neighbours(site) : open;
  }
  DirectionSet moves(Site site) const { return grid_->table().legal[neighbours(site)]; }
  const LinkTable& links() const { return grid_->links(reversed_); }

 private:
  const CompiledGrid* grid_;
  const Obstacles* obstacles_;
  bool reversed_;
};

}  // namespace cairnway
