#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "cairnway/core/names.hpp"
#include "cairnway/core/point.hpp"

namespace cairnway {

/// How cells lie beside each other. In the offset layouts the odd or even rows are pushed right by
/// half a cell, or the odd or even columns down. Staggered cells are diamonds: a straight step
/// crosses an edge and a diagonal step a corner.
enum class Topology : std::uint8_t {
  square,
  hex_odd_rows,
  hex_even_rows,
  hex_odd_columns,
  hex_even_columns,
  staggered_odd_rows,
  staggered_even_rows,
  staggered_odd_columns,
  staggered_even_columns,
};

template <>
struct EnumNames<Topology> {
  static constexpr std::string_view what = "topology";
  static constexpr auto values = std::to_array<std::string_view>(
      {"square", "hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns",
       "staggered-odd-rows", "staggered-even-rows", "staggered-odd-columns",
       "staggered-even-columns"});
};

/// Whether cells have six neighbours, in any of the four layouts.
constexpr bool is_hexagonal(Topology topology) {
  return topology >= Topology::hex_odd_rows && topology <= Topology::hex_even_columns;
}

/// A grid's size in cells, and its topology.
struct GridShape {
  std::int32_t width = 0;                ///< The cells in a row.
  std::int32_t height = 0;               ///< The number of rows.
  Topology topology = Topology::square;  ///< It decides which cells are neighbours.

  /// Compares the sizes and the topology.
  friend bool operator==(GridShape, GridShape) = default;
};

/// A place in the flat arrays of a `Lattice`.
using Site = std::uint32_t;

/// Lays the cells of any topology on a square lattice with a border of walls, so that each
/// neighbour of a site is at a fixed offset and no search checks bounds. Hexagons are sheared into
/// axial coordinates and diamonds are turned by 45 degrees. On a square grid, lattice coordinates
/// are the cell's own.
///
/// A long, thin map then lies aslant and fills little of its rectangle. Its lattice is *trimmed*:
/// each row keeps only the band of columns around its cells.
class Lattice {
 public:
  Lattice() = default;
  /// The shape must have passed `check_grid_size`.
  explicit Lattice(GridShape shape);
  /// The same with every site of the rectangle, which is how saved files number them.
  static Lattice untrimmed(GridShape shape);

  /// The columns and rows that `shape` needs, without the border.
  static std::array<std::int64_t, 2> extent(GridShape shape);

  /// That of the grid which it lays out.
  GridShape shape() const { return shape_; }
  /// Without the border. Unless the grid is square, this is more than its width.
  std::int32_t columns() const { return columns_; }
  /// Without the border.
  std::int32_t rows() const { return rows_; }
  /// The distance between the sites of two rows.
  std::int32_t pitch() const { return pitch_; }
  /// The length of an array with an element for each site.
  std::size_t size() const { return size_; }
  /// Whether rows keep only a band of their columns.
  bool is_trimmed() const { return lean_ != 0; }
  /// The first column that row `y` keeps. Its sites end where those of the next row begin.
  std::int32_t first_column(std::int32_t y) const {
    return first_site_ + (((y + border_rows) * lean_ + 1) >> 1);
  }
  /// The columns of the rectangle that row `y` keeps: the first, and one past the last.
  std::array<std::int32_t, 2> kept_columns(std::int32_t y) const {
    return {std::max(0, first_column(y)), std::min(columns_, first_column(y + 1) + pitch_)};
  }

  /// The site at lattice coordinates, which may be in the border. A column that its row does not
  /// keep gives a site of another row.
  Site site_at(Cell coordinates) const {
    return static_cast<Site>((coordinates.y + border_rows) * pitch_ + coordinates.x);
  }
  /// The inverse of `site_at`.
  Cell coordinates_of(Site site) const {
    const std::int64_t from_first = std::int64_t{site} - first_site_;
    const auto row = static_cast<std::int32_t>((from_first * row_reciprocal_) >> reciprocal_bits_);
    return {static_cast<std::int32_t>(site) - row * pitch_, row - border_rows};
  }

  /// The site of a cell that the grid contains.
  Site site_of(Cell cell) const { return site_at(is_square() ? cell : to_coordinates(cell)); }
  /// The inverse of `site_of`.
  Cell cell_of(Site site) const { return cell_at(coordinates_of(site)); }
  /// The cell at lattice coordinates, which may be off the map.
  Cell cell_at(Cell coordinates) const {
    return is_square() ? coordinates : from_coordinates(coordinates);
  }

  /// Whether cells and lattice coordinates are the same.
  bool is_square() const { return shape_.topology == Topology::square; }
  /// Whether the grid has this cell. It takes no lattice coordinates.
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < shape_.width && cell.y < shape_.height;
  }

 private:
  static constexpr std::int32_t border_rows = 2;

  /// The columns that each row keeps.
  struct Band {
    std::int32_t width = 0;
    std::int32_t first_site = 0;
    std::int32_t lean = 0;
  };

  Lattice(GridShape shape, Band band);
  static Band band_around_cells(GridShape shape);
  Cell to_coordinates(Cell cell) const;
  Cell from_coordinates(Cell coordinates) const;

  GridShape shape_;
  std::int32_t columns_ = 0;
  std::int32_t rows_ = 0;
  std::int32_t pitch_ = 0;
  /// Where the first row of the border begins, and how many columns later every second row does.
  std::int32_t first_site_ = 0;
  std::int32_t lean_ = 0;
  std::int32_t reciprocal_bits_ = 0;
  std::int64_t row_reciprocal_ = 0;
  std::size_t size_ = 0;
};

}  // namespace cairnway
