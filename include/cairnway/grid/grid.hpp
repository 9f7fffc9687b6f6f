#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/point.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/grid/lattice.hpp"
#include "cairnway/grid/palette.hpp"

namespace cairnway {

inline constexpr std::int64_t max_grid_side = 1 << 20;  ///< The longest side of a grid, in cells.
/// The most cells: those of 16,384 x 16,384 and a quarter more.
inline constexpr std::int64_t max_grid_cells = std::int64_t{20480} * 16384;

/// Refuses a size that is empty or past the limits. Readers call this before they allocate.
Result<> check_grid_size(std::int64_t width, std::int64_t height,
                         Topology topology = Topology::square);

/// A way between any two cells: stairs, a ladder, a teleporter.
struct Link {
  Cell from;  ///< Where it is entered. It cannot be used while either end is a wall.
  Cell to;    ///< Where it comes out.
  /// What taking it adds to a path's cost, whatever the terrain. It may be 0.
  double cost = 0;
  bool two_way = false;  ///< Whether it also leads back, at the same cost.

  /// Compares every member.
  friend bool operator==(const Link&, const Link&) = default;
};

/// A new tile for a cell: one of the palette's by name, or a multiplier or `wall`.
struct TileEdit {
  Cell cell;                                    ///< It must be on the map.
  std::variant<std::string_view, double> tile;  ///< A name is borrowed only for the call.
};

/// An array of any arithmetic type, row after row.
template <class Values>
concept NumberArray = std::ranges::contiguous_range<Values> &&
                      std::is_arithmetic_v<std::ranges::range_value_t<Values>>;

/// A rectangle of tiles and the links between them. It knows nothing of how units move.
class Grid {
 public:
  /// One symbol (a byte) for each cell. A symbol that the palette lacks becomes a kind with no
  /// cost.
  static Result<Grid> from_rows(std::span<const std::string_view> rows,
                                Topology topology = Topology::square,
                                Palette palette = Palette::plain_text());
  ///@{
  /// The same with the palette of plain text.
  static Result<Grid> from_rows(std::initializer_list<std::string_view> rows,
                                Topology topology = Topology::square) {
    return from_rows(std::span(rows.begin(), rows.size()), topology);
  }
  static Result<Grid> from_rows(const std::vector<std::string>& rows,
                                Topology topology = Topology::square) {
    return from_rows(std::vector<std::string_view>(rows.begin(), rows.end()), topology);
  }
  ///@}

  /// 0 is open and 1 is a wall; anything else is an error. The tiles are named `.` and `#`.
  template <NumberArray Values>
  static Result<Grid> from_occupancy(GridShape shape, const Values& values) {
    return read_array(read_occupancy, shape, values);
  }

  /// Each value is its cell's multiplier. Negative or infinite is a wall; 0 and NaN are errors.
  template <NumberArray Values>
  static Result<Grid> from_costs(GridShape shape, const Values& values) {
    return read_array(read_costs, shape, values);
  }

  /// Each value is a position in `palette`.
  static Result<Grid> from_tiles(GridShape shape, Palette palette, std::span<const TileId> tiles);

  /// Fills row `y` with positions in the palette, to which it adds kinds as it meets them.
  using TileRows = FunctionRef<Result<>(std::int32_t y, std::span<TileId> row, Palette& palette)>;
  /// Asks for each row once, from the top, so that a reader needs no array of its own.
  static Result<Grid> from_tile_rows(GridShape shape, TileRows rows);

  /// No edit changes it.
  GridShape shape() const { return lattice_.shape(); }
  /// In cells.
  std::int32_t width() const { return shape().width; }
  /// In cells.
  std::int32_t height() const { return shape().height; }
  /// Whether the cell is on the map, wall or not.
  bool contains(Cell cell) const { return lattice_.contains(cell); }
  /// Converts between cells and the sites that the arrays are indexed by.
  const Lattice& lattice() const { return lattice_; }
  /// An edit that gives a cost may add kinds to it, and may renumber them.
  const Palette& palette() const { return palette_; }
  /// As `set_links` was given them.
  std::span<const Link> links() const { return links_; }
  /// The memory of the tiles, the palette and the log of edits.
  std::size_t bytes() const;

  /// The tile of a cell that the grid contains.
  TileId tile_at(Cell cell) const { return tile_at_site(lattice_.site_of(cell)); }
  /// The same by site. A site of the border has tile 0, though no unit can stand there.
  TileId tile_at_site(Site site) const {
    return wide_tiles_.empty() ? narrow_tiles_[site] : wide_tiles_[site];
  }
  /// The number of cells that hold the tile.
  std::size_t count_of(TileId tile) const { return counts_[tile]; }
  ///@{
  /// The tiles by site: bytes while the palette has at most 256 kinds. The other array is empty.
  std::span<const std::uint8_t> narrow_tiles() const { return narrow_tiles_; }
  std::span<const TileId> wide_tiles() const { return wide_tiles_; }
  ///@}

  /// Applies every edit or, if one is wrong, none. Each call that succeeds is one revision.
  Result<> edit(std::span<const TileEdit> edits);
  /// Replaces the links, as one revision.
  Result<> set_links(std::vector<Link> links);

  /// The number of changes since the grid was made.
  std::uint64_t revision() const { return revision_; }
  /// The sites whose tiles have changed after `revision`, perhaps repeated. Nothing if the links
  /// have changed too, or if the log no longer goes back that far: then start afresh.
  std::optional<std::span<const Site>> changes_since(std::uint64_t revision) const;

 private:
  friend class GridBuilder;

  /// An array of numbers without its type.
  struct Samples {
    const void* data;
    std::size_t count;
    std::size_t bytes_each;
    /// Converts as many as `values` holds, from `first` on.
    void (*convert)(const void* data, std::size_t first, std::span<double> values);
  };

  template <class Values>
  static Result<Grid> read_array(Result<Grid> (*read)(GridShape, Samples), GridShape shape,
                                 const Values& values) {
    using Value = std::ranges::range_value_t<Values>;
    if constexpr (sizeof(Value) > sizeof(double)) {
      return read_array(read, shape, std::vector<double>(std::begin(values), std::end(values)));
    } else {
      const auto convert = [](const void* data, std::size_t first, std::span<double> doubles) {
        const Value* next = static_cast<const Value*>(data) + first;
        for (double& value : doubles) {
          value = static_cast<double>(*next++);
        }
      };
      return read(shape, {std::data(values), std::size(values), sizeof(Value), convert});
    }
  }

  Grid(GridShape shape, Palette palette);
  static Result<> check_array(GridShape shape, std::size_t count);
  static Result<Grid> read_occupancy(GridShape shape, Samples samples);
  static Result<Grid> read_costs(GridShape shape, Samples samples);
  Result<> fill_from(Samples samples, FunctionRef<TileId(double)> tile_of, std::string_view rule);
  void add_kinds_for(std::span<const double> costs, std::span<TileId> tiles,
                     FunctionRef<TileId(double)> tile_of_other);
  void fit_palette();
  void fill_row(std::int32_t y, std::span<const TileId> tiles);
  void store(Site site, TileId tile);
  TileId tile_for_cost(double cost);
  void trim_log();
  void drop_unused_costs();

  Lattice lattice_;
  Palette palette_;
  std::vector<std::uint8_t> narrow_tiles_;
  std::vector<TileId> wide_tiles_;
  std::vector<std::uint32_t> counts_;
  /// Finds unnamed kinds again. It stops growing on rasters, whose values seldom repeat.
  std::unordered_map<double, TileId> tiles_by_cost_;
  std::size_t kinds_before_tidying_ = 0;
  std::vector<Link> links_;

  std::uint64_t revision_ = 0;
  std::vector<Site> changed_sites_;
  /// Where each of the latest revisions begins in `changed_sites_`.
  std::vector<std::size_t> revision_starts_;
};

}  // namespace cairnway
