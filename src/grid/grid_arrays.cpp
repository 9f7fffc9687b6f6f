#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "cairnway/grid/grid.hpp"
#include "cairnway/grid/tile_finder.hpp"
#include "grid/byte_tiles.hpp"
#include "grid/cell_text.hpp"
#include "grid/tile_counts.hpp"

namespace cairnway {
namespace {

/// Stands for a value that breaks its array's rule.
constexpr TileId no_tile = ~TileId{0} >> 1;
/// From this many kinds on, it can be told whether values seldom repeat.
constexpr std::size_t kinds_of_a_raster = 8192;
/// How often such a raster looks whether its values have begun to repeat.
constexpr std::int32_t rows_between_looks = 16;

/// Finds in vectors the tiles of rows whose values have all been met: any bytes, or two values of
/// four or eight bytes, which is what most rows of a map of walls hold.
class KnownValues {
 public:
  explicit KnownValues(std::size_t bytes_each) : bytes_each_(bytes_each) {}

  /// False if the row has another value.
  bool find(const std::uint8_t* row, std::span<std::uint8_t> tiles) const {
    if (bytes_each_ == 1) {
      return bytes_.find({row, tiles.size()}, tiles.data());
    }
    if (lessons_ == 0 || lessons_ > most_lessons || bytes_each_ < sizeof(std::uint32_t)) {
      return false;
    }
    return bytes_each_ == sizeof(std::uint32_t) ? find_in<1>(row, tiles) : find_in<2>(row, tiles);
  }

  /// Takes the bytes, or the first two values, of a row that `find` has refused.
  void learn(const std::uint8_t* row, std::span<const TileId> tiles) {
    if (bytes_each_ == 1) {
      for (std::size_t x = 0; x < tiles.size(); ++x) {
        bytes_.set(row[x], tiles[x]);
      }
    } else if (++lessons_ <= most_lessons) {
      const auto other = std::ranges::find_if(tiles, [&](TileId tile) { return tile != tiles[0]; });
      const std::size_t second = other == tiles.end() ? 0 : other - tiles.begin();
      std::memcpy(values_[0].data(), row, bytes_each_);
      std::memcpy(values_[1].data(), row + second * bytes_each_, bytes_each_);
      tiles_ = {static_cast<std::uint8_t>(tiles[0]), static_cast<std::uint8_t>(tiles[second])};
    }
  }

 private:
  static constexpr int most_lessons = 8;

  /// It compares 32 bits at a time, since SSE2 can compare nothing wider.
  template <std::size_t Words>
  bool find_in(const std::uint8_t* row, std::span<std::uint8_t> tiles) const {
    const auto [first, second] = values_;
    const auto [first_tile, second_tile] = tiles_;
    std::uint8_t all_known = 1;
    for (std::size_t x = 0; x < tiles.size(); ++x) {
      std::uint32_t from_first = 0;
      std::uint32_t from_second = 0;
      for (std::size_t word = 0; word < Words; ++word) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, row + (x * Words + word) * sizeof bits, sizeof bits);
        from_first |= bits ^ first[word];
        from_second |= bits ^ second[word];
      }
      tiles[x] = from_first == 0 ? first_tile : second_tile;
      all_known &= (from_first == 0 ? 1 : 0) | (from_second == 0 ? 1 : 0);
    }
    return all_known != 0;
  }

  ByteTiles bytes_;
  std::size_t bytes_each_;
  int lessons_ = 0;
  std::array<std::array<std::uint32_t, 2>, 2> values_{};
  std::array<std::uint8_t, 2> tiles_{};
};

}  // namespace

/// Gives each run of a positive, finite cost a new kind of tile.
void Grid::add_kinds_for(std::span<const double> costs, std::span<TileId> tiles,
                         FunctionRef<TileId(double)> tile_of_other) {
  double before = std::nan("");
  TileId tile = no_tile;
  for (std::size_t x = 0; x < tiles.size(); ++x) {
    if (const double cost = costs[x]; cost != std::exchange(before, cost)) {
      tile = cost > 0 && cost < wall ? palette_.add_cost(cost) : tile_of_other(cost);
    }
    tiles[x] = tile;
  }
}

/// `tile_of` gives `no_tile` for a value that breaks the `rule`.
Result<> Grid::fill_from(Samples samples, FunctionRef<TileId(double)> tile_of,
                         std::string_view rule) {
  std::vector<TileId> buffer(width());
  std::vector<double> values;
  TileFinder finder(samples.bytes_each, samples.count);
  KnownValues usual(samples.bytes_each);
  bool is_raster = false;
  for (std::int32_t y = 0; y < height(); ++y) {
    const std::size_t first = y * buffer.size();
    const std::uint8_t* const row =
        static_cast<const std::uint8_t*>(samples.data) + first * samples.bytes_each;
    const Site site = lattice_.site_of({0, y});
    const bool is_wide = !wide_tiles_.empty();
    if (lattice_.is_square() && !is_wide &&
        usual.find(row, {&narrow_tiles_[site], buffer.size()})) {
      continue;
    }
    const bool is_in_place = lattice_.is_square() && is_wide;
    const std::span<TileId> tiles(is_in_place ? &wide_tiles_[site] : buffer.data(), buffer.size());
    const auto value_at = [&](std::size_t x) {
      double value = 0;
      samples.convert(samples.data, first + x, {&value, 1});
      return value;
    };
    bool has_wrong = false;
    const auto find_tile = [&](double value) {
      const TileId tile = tile_of(value);
      has_wrong |= tile == no_tile;
      return tile;
    };
    const std::size_t kinds_before = palette_.size();
    const bool seeks_repeats = !is_raster || y % rows_between_looks == 0;
    if (!seeks_repeats) {
      values.resize(tiles.size());
      samples.convert(samples.data, first, values);
      add_kinds_for(values, tiles, find_tile);
    } else {
      finder.find(row, tiles, [&](std::size_t x) { return find_tile(value_at(x)); });
    }
    if (has_wrong) {
      const auto x = static_cast<std::int32_t>(std::ranges::find(tiles, no_tile) - tiles.begin());
      return Error{std::string(rule) + ", but cell " + cell_text({x, y}) + " is " +
                   number_text(value_at(x))};
    }
    if (!is_in_place) {
      usual.learn(row, tiles);
      fill_row(y, tiles);
    }
    // Where most values are new, looking for repeats takes longer than it saves.
    if (seeks_repeats && palette_.size() > kinds_of_a_raster) {
      is_raster = palette_.size() - kinds_before > tiles.size() * 3 / 4;
      palette_.reserve(is_raster ? kinds_before + samples.count - first : 0);
    }
  }
  counts_ = count_tiles(*this);
  return {};
}

Result<Grid> Grid::read_occupancy(GridShape shape, Samples samples) {
  CAIRNWAY_TRY(check_array(shape, samples.count));
  // In the plain text palette tile 0 is open and tile 1 is a wall.
  Grid grid(shape, Palette::plain_text());
  const auto tile_of = [](double value) {
    return value == 0 || value == 1 ? static_cast<TileId>(value) : no_tile;
  };
  CAIRNWAY_TRY(grid.fill_from(samples, tile_of, "occupancy must be 0 (open) or 1 (wall)"));
  return grid;
}

Result<Grid> Grid::read_costs(GridShape shape, Samples samples) {
  CAIRNWAY_TRY(check_array(shape, samples.count));
  Grid grid(shape, Palette());
  const auto tile_of = [&grid](double value) {
    return value == 0 || std::isnan(value) ? no_tile : grid.tile_for_cost(value < 0 ? wall : value);
  };
  CAIRNWAY_TRY(grid.fill_from(samples, tile_of, "a cost must be above 0, or negative for a wall"));
  return grid;
}

}  // namespace cairnway
