#include "cairnway/grid/tile_finder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace cairnway {
namespace {

/// No grid has so many kinds that a tile has this bit.
constexpr TileId byte_not_met = TileId{1} << 31;
constexpr int most_hash_bits = 12;

}  // namespace

TileFinder::TileFinder(std::size_t sample_bytes, std::size_t cells) : sample_bytes_(sample_bytes) {
  if (sample_bytes == 1) {
    by_byte_.assign(256, byte_not_met);
    return;
  }
  recent_.resize(std::bit_ceil(std::clamp<std::size_t>(cells / 4, 16, 1 << most_hash_bits)));
  // An empty entry must hold bits that belong elsewhere. Zero belongs in the first.
  recent_[0].bits = 1;
}

void TileFinder::find(const void* samples, std::span<TileId> tiles, TileAt tile_at) {
  const auto* const bytes = static_cast<const std::uint8_t*>(samples);
  switch (sample_bytes_) {
    case 1:
      return find_bytes(bytes, tiles, tile_at);
    case 2:
      return find_words<std::uint16_t>(bytes, tiles, tile_at);
    case 4:
      return find_words<std::uint32_t>(bytes, tiles, tile_at);
    default:
      return find_words<std::uint64_t>(bytes, tiles, tile_at);
  }
}

void TileFinder::find_bytes(const std::uint8_t* samples, std::span<TileId> tiles, TileAt tile_at) {
  TileId* const known = by_byte_.data();
  TileId any = 0;
  std::size_t x = 0;
  for (; x + 16 <= tiles.size(); x += 16) {
    std::array<std::uint64_t, 2> words{};
    std::memcpy(words.data(), samples + x, sizeof words);
    // Most maps are long runs of one value.
    if (((words[0] ^ words[1]) | (words[0] ^ std::rotl(words[0], 8))) == 0) {
      const TileId tile = known[samples[x]];
      std::fill_n(&tiles[x], 16, tile);
      any |= tile;
      continue;
    }
    for (std::size_t lane = 0; lane < 16; lane += 4) {
      const std::uint8_t* const four = samples + x + lane;
      const std::array found = {known[four[0]], known[four[1]], known[four[2]], known[four[3]]};
      std::memcpy(&tiles[x + lane], found.data(), sizeof found);
      any |= found[0] | found[1] | found[2] | found[3];
    }
  }
  for (; x < tiles.size(); ++x) {
    any |= tiles[x] = known[samples[x]];
  }
  for (x = 0; (any & byte_not_met) != 0 && x < tiles.size(); ++x) {
    TileId& tile = known[samples[x]];
    tile = tile == byte_not_met ? tile_at(x) : tile;
    tiles[x] = tile;
  }
}

template <class Bits>
void TileFinder::find_words(const std::uint8_t* samples, std::span<TileId> tiles, TileAt tile_at) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  Entry* const recent = recent_.data();
  const std::size_t last_entry = recent_.size() - 1;
  for (std::size_t x = 0; x < tiles.size(); ++x) {
    Bits sample = 0;
    std::memcpy(&sample, samples + x * sizeof sample, sizeof sample);
    const std::uint64_t bits = sample;
    // Whole doubles differ only in their top bits, which a product would push out.
    const std::uint64_t hash = (bits ^ bits >> 32) * golden_ratio >> (64 - most_hash_bits);
    Entry& entry = recent[hash & last_entry];
    if (entry.bits != bits) [[unlikely]] {
      entry = {bits, tile_at(x)};
    }
    tiles[x] = entry.tile;
  }
}

}  // namespace cairnway
