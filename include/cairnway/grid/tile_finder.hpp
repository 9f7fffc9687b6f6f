#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/grid/palette.hpp"

namespace cairnway {

/// Turns rows of samples, such as costs, classes or pixels, into tiles for `Grid::from_tile_rows`.
/// It remembers samples by their bits, so it converts none that it has just met.
class TileFinder {
 public:
  /// The tile for the sample at a position of the row. It may be asked again for the same sample.
  using TileAt = FunctionRef<TileId(std::size_t x)>;

  /// A sample takes 1, 2, 4 or 8 bytes. `cells` is how many there are in all.
  TileFinder(std::size_t sample_bytes, std::size_t cells);

  /// Reads one sample for each of `tiles`. They need not be aligned.
  void find(const void* samples, std::span<TileId> tiles, TileAt tile_at);

 private:
  struct Entry {
    std::uint64_t bits = 0;
    TileId tile = 0;
  };

  void find_bytes(const std::uint8_t* samples, std::span<TileId> tiles, TileAt tile_at);
  template <class Bits>
  void find_words(const std::uint8_t* samples, std::span<TileId> tiles, TileAt tile_at);

  std::size_t sample_bytes_;
  std::vector<TileId> by_byte_;
  /// The latest wider sample with each hash.
  std::vector<Entry> recent_;
};

}  // namespace cairnway
