#pragma once

#include <vector>

#include "cairnway/draw/figure.hpp"
#include "cairnway/grid/grid.hpp"

namespace cairnway {

/// The colours of a grid's tiles: dark for walls, and from sand through green to brown as ground
/// gets dearer.
class TileColours {
 public:
  /// With `tell_kinds_apart`, named kinds that cost the same are tinted differently.
  TileColours(const Grid& grid, const Movement& movement, bool tell_kinds_apart = false);

  /// The colour of a cell that the grid contains.
  Colour operator()(Cell cell) const { return colours_[grid_.tile_at(cell)]; }
  /// The cell's multiplier: infinite for a wall and NaN for a tile without a cost.
  double cost(Cell cell) const { return costs_[grid_.tile_at(cell)]; }
  /// The commonest kinds or, if there are many, the cheapest, the dearest and walls.
  std::vector<LegendEntry> legend() const;

 private:
  Colour colour_of(double cost) const;
  void tint_equal_kinds();

  const Grid& grid_;
  std::vector<double> costs_;
  std::vector<Colour> colours_;
  double cheapest_ = wall;
  double dearest_ = 0;
  bool tells_kinds_apart_;
};

}  // namespace cairnway
