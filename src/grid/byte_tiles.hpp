#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace cairnway {

/// Turns bytes, such as pixels or the classes of a raster, into tiles below 255, a vector at a
/// time.
class ByteTiles {
 public:
  ByteTiles() { tiles_.fill(unknown); }

  /// A tile from 255 on is not kept.
  void set(std::uint8_t sample, std::uint32_t tile);
  /// Writes a tile for each sample. False if any sample has none.
  bool find(std::span<const std::uint8_t> samples, std::uint8_t* tiles) const;

  static constexpr std::uint8_t unknown = 255;

 private:
  alignas(16) std::array<std::uint8_t, 256> tiles_{};
  /// A bit for each group of 16 samples in which one has a tile.
  std::uint32_t groups_ = 0;
};

/// Adds to each of `counts` how many of the tiles have its position. Each takes a pass.
void count_each_tile(std::span<const std::uint8_t> tiles, std::span<std::uint32_t> counts);

}  // namespace cairnway
