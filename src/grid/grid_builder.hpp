#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/grid/grid.hpp"
#include "cairnway/grid/tile_finder.hpp"
#include "grid/byte_tiles.hpp"

namespace cairnway {

/// Makes a square grid from the rows of a picture or a raster, from the top. Each row is looked up,
/// stored and counted while it is in the cache, and no memory is touched before its row comes.
class GridBuilder {
 public:
  /// The size must have passed `check_grid_size`. A sample takes 1, 2, 4 or 8 bytes.
  GridBuilder(std::int32_t width, std::int32_t height, std::size_t sample_bytes,
              Palette palette = {});

  /// Where the caller adds kinds as it meets them. Their costs must be above 0.
  Palette& palette() { return palette_; }
  /// Takes a sample for each cell of the next row. `tile_at` is asked about those that are new.
  void add_row(const void* samples, TileFinder::TileAt tile_at);
  /// After the last row.
  Grid finish() &&;

 private:
  bool add_known_bytes(const std::uint8_t* samples);
  void add_tiles();
  void widen_for_palette();
  void count_row(std::span<const std::uint8_t> tiles);
  template <class Tile>
  std::span<Tile> next_row(std::vector<Tile>& tiles) const;

  Lattice lattice_;
  Palette palette_;
  bool has_byte_samples_;
  ByteTiles byte_tiles_;
  TileFinder finder_;
  std::vector<TileId> row_;
  std::int32_t y_ = 0;
  /// Only one is used, as in `Grid`.
  std::vector<std::uint8_t> narrow_tiles_;
  std::vector<TileId> wide_tiles_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace cairnway
