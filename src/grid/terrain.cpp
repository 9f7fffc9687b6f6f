#include "cairnway/grid/terrain.hpp"

#include <cmath>
#include <utility>

namespace cairnway {

Result<Grid> with_terrain(const Grid& grid, std::span<const TerrainCost> terrain) {
  const Palette& old = grid.palette();
  const auto costs = old.costs_under(terrain);
  CAIRNWAY_TRY(costs);
  Palette palette;
  palette.set_advice(old.advice());
  if (old.requires_terrain() && terrain.empty()) {
    palette.require_terrain(old.advice());
  }
  for (TileId tile = 0; tile < old.size(); ++tile) {
    const auto names = old.names(tile);
    const double cost = (*costs)[tile];
    palette.add(
        {{names.begin(), names.end()}, std::isnan(cost) ? std::nullopt : std::optional(cost)});
  }
  auto copy = Grid::from_tile_rows(
      grid.shape(), [&](std::int32_t y, std::span<TileId> row, Palette& kinds) -> Result<> {
        if (y == 0) {
          kinds = std::move(palette);
        }
        for (std::int32_t x = 0; x < grid.width(); ++x) {
          row[x] = grid.tile_at({x, y});
        }
        return {};
      });
  if (copy && !grid.links().empty()) {
    CAIRNWAY_TRY(copy->set_links({grid.links().begin(), grid.links().end()}));
  }
  return copy;
}

}  // namespace cairnway
