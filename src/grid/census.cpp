#include "cairnway/grid/census.hpp"

#include <algorithm>

namespace cairnway {
namespace {

std::vector<TileId> used_tiles(const Grid& grid) {
  std::vector<TileId> tiles;
  for (TileId tile = 0; tile < grid.palette().size(); ++tile) {
    if (grid.count_of(tile) > 0) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

}  // namespace

std::size_t used_tile_count(const Grid& grid) {
  return used_tiles(grid).size();
}

std::vector<TileId> commonest_tiles(const Grid& grid, std::size_t most) {
  std::vector<TileId> tiles = used_tiles(grid);
  const auto kept = tiles.begin() + static_cast<std::ptrdiff_t>(std::min(most, tiles.size()));
  std::partial_sort(tiles.begin(), kept, tiles.end(), [&](TileId a, TileId b) {
    return grid.count_of(a) != grid.count_of(b) ? grid.count_of(a) > grid.count_of(b) : a < b;
  });
  tiles.erase(kept, tiles.end());
  return tiles;
}

}  // namespace cairnway
