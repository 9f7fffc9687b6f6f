#include "cairnway/grid/grid.hpp"

#include <algorithm>
#include <string>

#include "cairnway/core/huge_pages.hpp"
#include "cairnway/grid/tile_finder.hpp"
#include "core/utf8.hpp"
#include "grid/tile_counts.hpp"

namespace cairnway {
namespace {

constexpr std::size_t narrow_kinds = 256;
constexpr std::size_t most_remembered_costs = 4096;

Result<> check_palette(const Palette& palette) {
  for (TileId tile = 0; tile < palette.size(); ++tile) {
    if (const double cost = palette.cost(tile).value_or(1); cost <= 0) {
      return Error{"the cost of tile " + quote(palette.label(tile)) + " must be above 0, not " +
                   number_text(cost)};
    }
  }
  return {};
}

Result<> check_tiles(std::span<const TileId> tiles, const Palette& palette) {
  // The top bit is set for a tile past the last. Unlike a maximum, this needs only SSE2.
  const auto last = static_cast<TileId>(palette.size() - 1);
  TileId strays = 0;
  for (const TileId tile : tiles) {
    strays |= (last - tile) | tile;
  }
  if (strays >> 31 != 0) {
    return Error{"tile " + std::to_string(std::ranges::max(tiles)) + " is not in the palette of " +
                 std::to_string(palette.size())};
  }
  return {};
}

std::unordered_map<double, TileId> unnamed_tiles_by_cost(const Palette& palette) {
  std::unordered_map<double, TileId> tiles;
  for (TileId tile = 0; tile < std::min(palette.size(), most_remembered_costs); ++tile) {
    if (palette.names(tile).empty() && palette.cost(tile)) {
      tiles.emplace(*palette.cost(tile), tile);
    }
  }
  return tiles;
}

}  // namespace

Result<> check_grid_size(std::int64_t width, std::int64_t height, Topology topology) {
  const std::string size = std::to_string(width) + " x " + std::to_string(height);
  if (width <= 0 || height <= 0) {
    return Error{"a grid needs at least one cell, but this one is " + size};
  }
  if (width <= max_grid_side && height <= max_grid_side) {
    const auto [columns, rows] = Lattice::extent(
        {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), topology});
    if (columns * rows <= max_grid_cells) {
      return {};
    }
  }
  return Error{"a " + size + " grid is too large: the limits are " + std::to_string(max_grid_side) +
               " cells a side and " + std::to_string(max_grid_cells) + " in all" +
               (topology == Topology::square ? "" : ", counting the padding of its layout")};
}

Result<> Grid::check_array(GridShape shape, std::size_t count) {
  CAIRNWAY_TRY(check_grid_size(shape.width, shape.height, shape.topology));
  const std::size_t cells = static_cast<std::size_t>(shape.width) * shape.height;
  if (count != cells) {
    return Error{"a " + std::to_string(shape.width) + " x " + std::to_string(shape.height) +
                 " grid needs " + std::to_string(cells) + " values, not " + std::to_string(count)};
  }
  return {};
}

Grid::Grid(GridShape shape, Palette palette)
    : lattice_(shape),
      palette_(std::move(palette)),
      narrow_tiles_(zeros_on_huge_pages<std::vector<std::uint8_t>>(lattice_.size())) {
  fit_palette();
  tiles_by_cost_ = unnamed_tiles_by_cost(palette_);
}

Result<Grid> Grid::from_rows(std::span<const std::string_view> rows, Topology topology,
                             Palette palette) {
  const std::size_t width = rows.empty() ? 0 : rows.front().size();
  CAIRNWAY_TRY(check_grid_size(static_cast<std::int64_t>(width), std::ssize(rows), topology));
  CAIRNWAY_TRY(check_palette(palette));
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (const auto symbol = first_wide_symbol(rows[y])) {
      return Error{"a tile must be one ASCII character, not " + quote(*symbol)};
    }
    if (rows[y].size() != width) {
      return Error{"the rows are ragged: row " + std::to_string(y) + " has " +
                   std::to_string(rows[y].size()) + " cells, but row 0 has " +
                   std::to_string(width)};
    }
  }

  Grid grid({static_cast<std::int32_t>(width), static_cast<std::int32_t>(rows.size()), topology},
            std::move(palette));
  TileFinder finder(sizeof(char), width * rows.size());
  std::vector<TileId> tiles(width);
  for (std::int32_t y = 0; y < grid.height(); ++y) {
    finder.find(rows[y].data(), tiles, [&](std::size_t x) {
      const std::string symbol(1, rows[y][x]);
      const auto known = grid.palette_.find(symbol);
      return known ? *known : grid.palette_.add({{symbol}, std::nullopt});
    });
    grid.fill_row(y, tiles);
  }
  grid.counts_ = count_tiles(grid);
  return grid;
}

Result<Grid> Grid::from_tiles(GridShape shape, Palette palette, std::span<const TileId> tiles) {
  CAIRNWAY_TRY(check_array(shape, tiles.size()));
  CAIRNWAY_TRY(check_palette(palette));
  CAIRNWAY_TRY(check_tiles(tiles, palette));
  Grid grid(shape, std::move(palette));
  const auto width = static_cast<std::size_t>(shape.width);
  for (std::int32_t y = 0; y < shape.height; ++y) {
    grid.fill_row(y, tiles.subspan(y * width, width));
  }
  grid.counts_ = count_tiles(grid);
  return grid;
}

Result<Grid> Grid::from_tile_rows(GridShape shape, TileRows rows) {
  CAIRNWAY_TRY(check_grid_size(shape.width, shape.height, shape.topology));
  Grid grid(shape, Palette());
  std::vector<TileId> tiles(shape.width);
  for (std::int32_t y = 0; y < shape.height; ++y) {
    CAIRNWAY_TRY(rows(y, tiles, grid.palette_));
    CAIRNWAY_TRY(check_tiles(tiles, grid.palette_));
    grid.fill_row(y, tiles);
  }
  CAIRNWAY_TRY(check_palette(grid.palette_));
  grid.tiles_by_cost_ = unnamed_tiles_by_cost(grid.palette_);
  grid.counts_ = count_tiles(grid);
  return grid;
}

std::size_t Grid::bytes() const {
  return narrow_tiles_.capacity() + palette_.bytes() +
         (wide_tiles_.capacity() + counts_.capacity() + changed_sites_.capacity()) * sizeof(TileId);
}

void Grid::fit_palette() {
  counts_.resize(palette_.size());
  if (palette_.size() > narrow_kinds && wide_tiles_.empty()) {
    wide_tiles_ = zeros_on_huge_pages<std::vector<TileId>>(narrow_tiles_.size());
    std::ranges::copy(narrow_tiles_, wide_tiles_.begin());
    narrow_tiles_ = std::vector<std::uint8_t>();
  }
}

void Grid::fill_row(std::int32_t y, std::span<const TileId> tiles) {
  fit_palette();
  if (lattice_.is_square() && wide_tiles_.empty()) {
    std::transform(tiles.begin(), tiles.end(), &narrow_tiles_[lattice_.site_of({0, y})],
                   [](TileId tile) { return static_cast<std::uint8_t>(tile); });
    return;
  }
  if (lattice_.is_square()) {
    std::ranges::copy(tiles, &wide_tiles_[lattice_.site_of({0, y})]);
    return;
  }
  for (std::int32_t x = 0; x < width(); ++x) {
    store(lattice_.site_of({x, y}), tiles[x]);
  }
}

void Grid::store(Site site, TileId tile) {
  if (wide_tiles_.empty()) {
    narrow_tiles_[site] = static_cast<std::uint8_t>(tile);
  } else {
    wide_tiles_[site] = tile;
  }
}

TileId Grid::tile_for_cost(double cost) {
  // Walls are always shared, even on a raster that has stopped looking for repeats.
  if (tiles_by_cost_.size() >= most_remembered_costs && cost != wall) {
    return palette_.add_cost(cost);
  }
  const auto [entry, is_new] = tiles_by_cost_.try_emplace(cost);
  if (is_new) {
    entry->second = palette_.add_cost(cost);
  }
  return entry->second;
}

}  // namespace cairnway
