#include "grid/obstacles.hpp"

namespace cairnway {

void Obstacles::place(const CompiledGrid& grid, std::span<const Cell> cells,
                      std::span<const Cell> spared) {
  for (const Site site : sites_) {
    toggle(site);
  }
  sites_.clear();
  if (cells.empty()) {
    return;
  }
  const Lattice& lattice = grid.lattice();
  if (covered_neighbours_.size() < lattice.size()) {
    covered_ = BitPlane(lattice.size(), 0);
    covered_neighbours_ = ZeroedArray<DirectionSet>(lattice.size());
  }
  offsets_ = grid.offsets();

  // Until the obstacles go in, the plane is borrowed to mark the spared positions.
  const auto mark_spared = [&](bool value) {
    for (const Cell cell : spared) {
      covered_.assign(lattice.site_of(cell), value);
    }
  };
  mark_spared(true);
  unspared_.clear();
  for (const Cell cell : cells) {
    bool is_spared = false;
    grid.for_each_position_over(lattice.site_of(cell),
                                [&](Site position) { is_spared |= covered_.test(position); });
    if (!is_spared) {
      unspared_.push_back(lattice.site_of(cell));
    }
  }
  mark_spared(false);

  for (const Site site : unspared_) {
    grid.for_each_position_over(site, [&](Site position) {
      if (!covered_.test(position)) {
        toggle(position);
        sites_.push_back(position);
      }
    });
  }
}

void Obstacles::toggle(Site site) {
  covered_.flip(site);
  for (Direction direction = 0; direction < direction_count; ++direction) {
    covered_neighbours_[site + offsets_[direction]] ^= 1U << opposite(direction);
  }
}

}  // namespace cairnway
