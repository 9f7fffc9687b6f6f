#include "grid/tile_counts.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>

#include "grid/byte_tiles.hpp"

namespace cairnway {
namespace {

/// With up to this many kinds, a vectorised pass for each beats one that counts them all.
constexpr std::size_t few_kinds = 12;

/// Neighbours, which are often alike, go to different tallies so as not to wait for each other.
void count_any_bytes(std::span<const std::uint8_t> tiles, std::span<std::uint32_t> counts) {
  constexpr std::size_t lanes = 4;
  constexpr std::size_t block = 32;
  std::array<std::array<std::uint32_t, 256>, lanes> tallies{};
  for (; tiles.size() > block; tiles = tiles.subspan(block)) {
    if (std::memcmp(tiles.data(), tiles.data() + 1, block) == 0) {
      counts[tiles[0]] += block;
      continue;
    }
    for (std::size_t site = 0; site < block; site += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        ++tallies[lane][tiles[site + lane]];
      }
    }
  }
  for (const std::uint8_t tile : tiles) {
    ++counts[tile];
  }
  for (const auto& tally : tallies) {
    std::ranges::transform(counts, tally, counts.begin(), std::plus());
  }
}

}  // namespace

std::vector<std::uint32_t> count_tiles(const Grid& grid) {
  std::vector<std::uint32_t> counts(grid.palette().size());
  for (const TileId tile : grid.wide_tiles()) {
    ++counts[tile];
  }
  if (grid.wide_tiles().empty()) {
    // A map of walls holds only the first kinds of the plain text palette.
    std::uint8_t bits = 0;
    for (const std::uint8_t tile : grid.narrow_tiles()) {
      bits |= tile;
    }
    const std::span held = std::span(counts).first(std::min<std::size_t>(counts.size(), bits + 1));
    (held.size() <= few_kinds ? count_each_tile : count_any_bytes)(grid.narrow_tiles(), held);
  }
  // The sites that are no cells hold tile 0 too.
  counts[0] = static_cast<std::uint32_t>(grid.width()) * grid.height();
  for (std::size_t kind = 1; kind < counts.size(); ++kind) {
    counts[0] -= counts[kind];
  }
  return counts;
}

}  // namespace cairnway
