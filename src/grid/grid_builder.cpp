#include "grid/grid_builder.hpp"

#include <algorithm>
#include <utility>

#include "cairnway/core/huge_pages.hpp"
#include "grid/tile_counts.hpp"

namespace cairnway {
namespace {

constexpr std::size_t kinds_in_a_byte = 256;
/// With more kinds, one pass at the end counts them sooner than a pass for each.
constexpr std::size_t most_kinds_counted_by_row = 20;

template <class Tile>
void reserve_sites(std::vector<Tile>& tiles, const Lattice& lattice) {
  tiles.reserve(lattice.size());
  prefer_huge_pages(tiles.data(), lattice.size() * sizeof(Tile));
}

}  // namespace

GridBuilder::GridBuilder(std::int32_t width, std::int32_t height, std::size_t sample_bytes,
                         Palette palette)
    : lattice_(GridShape{width, height}),
      palette_(std::move(palette)),
      has_byte_samples_(sample_bytes == 1),
      finder_(sample_bytes, static_cast<std::size_t>(width) * height),
      row_(width) {
  reserve_sites(narrow_tiles_, lattice_);
}

template <class Tile>
std::span<Tile> GridBuilder::next_row(std::vector<Tile>& tiles) const {
  tiles.resize(lattice_.site_of({0, y_}) + row_.size());
  return std::span(tiles).last(row_.size());
}

void GridBuilder::add_row(const void* samples, TileFinder::TileAt tile_at) {
  const auto* const bytes = static_cast<const std::uint8_t*>(samples);
  if (!has_byte_samples_) {
    finder_.find(samples, row_, tile_at);
    add_tiles();
  } else if (!add_known_bytes(bytes)) {
    finder_.find(samples, row_, [&](std::size_t x) {
      const TileId tile = tile_at(x);
      byte_tiles_.set(bytes[x], tile);
      return tile;
    });
    add_tiles();
  }
  ++y_;
}

bool GridBuilder::add_known_bytes(const std::uint8_t* samples) {
  if (!wide_tiles_.empty()) {
    return false;
  }
  const std::span<std::uint8_t> tiles = next_row(narrow_tiles_);
  if (!byte_tiles_.find({samples, tiles.size()}, tiles.data())) {
    return false;
  }
  count_row(tiles);
  return true;
}

void GridBuilder::add_tiles() {
  widen_for_palette();
  if (!wide_tiles_.empty()) {
    std::ranges::copy(row_, next_row(wide_tiles_).begin());
    return;
  }
  const std::span<std::uint8_t> tiles = next_row(narrow_tiles_);
  std::transform(row_.begin(), row_.end(), tiles.begin(),
                 [](TileId tile) { return static_cast<std::uint8_t>(tile); });
  count_row(tiles);
}

void GridBuilder::widen_for_palette() {
  if (palette_.size() > kinds_in_a_byte && wide_tiles_.empty()) {
    reserve_sites(wide_tiles_, lattice_);
    wide_tiles_.assign(narrow_tiles_.begin(), narrow_tiles_.end());
    // Before the first row there is nothing to copy, and an empty array would stand for narrow.
    wide_tiles_.resize(std::max<std::size_t>(wide_tiles_.size(), 1));
    narrow_tiles_ = std::vector<std::uint8_t>();
  }
}

void GridBuilder::count_row(std::span<const std::uint8_t> tiles) {
  if (palette_.size() <= most_kinds_counted_by_row) {
    counts_.resize(palette_.size());
    count_each_tile(tiles, counts_);
  } else {
    counts_.clear();
  }
}

Grid GridBuilder::finish() && {
  widen_for_palette();
  const bool is_wide = !wide_tiles_.empty();
  narrow_tiles_.resize(is_wide ? 0 : lattice_.size());
  wide_tiles_.resize(is_wide ? lattice_.size() : 0);
  // The constructor takes in the palette. Given one cell, it fills no array that would be dropped.
  Grid grid({1, 1}, std::move(palette_));
  grid.lattice_ = lattice_;
  grid.narrow_tiles_ = std::move(narrow_tiles_);
  grid.wide_tiles_ = std::move(wide_tiles_);
  grid.counts_ = is_wide || counts_.empty() ? count_tiles(grid) : std::move(counts_);
  grid.counts_.resize(grid.palette().size());
  return grid;
}

}  // namespace cairnway
