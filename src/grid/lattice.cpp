#include "cairnway/grid/lattice.hpp"

#include <bit>
#include <utility>

namespace cairnway {
namespace {

bool offsets_columns(Topology topology) {
  return topology == Topology::hex_odd_columns || topology == Topology::hex_even_columns ||
         topology == Topology::staggered_odd_columns ||
         topology == Topology::staggered_even_columns;
}

/// 1 where the even lines are the offset ones, which is the odd layout begun one line later.
std::int32_t first_line(Topology topology) {
  return topology == Topology::hex_even_rows || topology == Topology::hex_even_columns ||
                 topology == Topology::staggered_even_rows ||
                 topology == Topology::staggered_even_columns
             ? 1
             : 0;
}

/// Column layouts are row layouts with x and y exchanged.
Cell as_rows(Cell cell, Topology topology) {
  return offsets_columns(topology) ? Cell{cell.y, cell.x} : cell;
}

}  // namespace

Lattice::Lattice(GridShape shape) : Lattice(untrimmed(shape)) {
  constexpr std::size_t most_padding = 2;
  if (!is_square()) {
    const Lattice trimmed(shape, band_around_cells(shape));
    *this = size_ > most_padding * trimmed.size_ ? trimmed : *this;
  }
}

Lattice Lattice::untrimmed(GridShape shape) {
  return {shape, {.width = static_cast<std::int32_t>(extent(shape)[0])}};
}

Lattice::Lattice(GridShape shape, Band band)
    : shape_(shape),
      columns_(static_cast<std::int32_t>(extent(shape)[0])),
      rows_(static_cast<std::int32_t>(extent(shape)[1])),
      // An odd multiple of eight spreads a column over all cache sets and leaves a wall between
      // rows.
      pitch_(((band.width / 8 + 1) | 1) * 8),
      first_site_(band.first_site),
      lean_(band.lean),
      reciprocal_bits_(31 + static_cast<std::int32_t>(std::bit_width(static_cast<Site>(pitch_)))),
      row_reciprocal_((std::int64_t{2} << reciprocal_bits_) / (2 * pitch_ + lean_) + 1) {
  // All the rectangle's coordinates give sites of the arrays, even where they are not kept.
  const std::size_t spare_rows = is_trimmed() ? columns_ / pitch_ + 1 : 0;
  size_ = (rows_ + 2 * border_rows + spare_rows) * pitch_;
}

/// It has at least three walls on each side of a row's cells.
Lattice::Band Lattice::band_around_cells(GridShape shape) {
  const auto [length, lines] = as_rows({shape.width, shape.height}, shape.topology);
  if (is_hexagonal(shape.topology)) {
    return {length + 8, lines / 2 - 3, -1};
  }
  return 2 * length < lines ? Band{2 * length + 8, -length - 5, 2}
                            : Band{lines + 10, length - 3, -2};
}

std::array<std::int64_t, 2> Lattice::extent(GridShape shape) {
  if (shape.topology == Topology::square) {
    return {shape.width, shape.height};
  }
  const Cell size = as_rows({shape.width, shape.height}, shape.topology);
  const std::int64_t sheared = std::int64_t{size.x} + size.y / 2 + 1;
  return {sheared, is_hexagonal(shape.topology) ? size.y : sheared};
}

Cell Lattice::to_coordinates(Cell cell) const {
  const Cell size = as_rows({shape_.width, shape_.height}, shape_.topology);
  const auto [x, y] = as_rows(cell, shape_.topology);
  const std::int32_t line = y + first_line(shape_.topology);
  if (is_hexagonal(shape_.topology)) {
    return {x - line / 2 + size.y / 2, y};
  }
  return {x + (line + 1) / 2, line / 2 - x + size.x - 1};
}

Cell Lattice::from_coordinates(Cell coordinates) const {
  const Cell size = as_rows({shape_.width, shape_.height}, shape_.topology);
  const std::int32_t first = first_line(shape_.topology);
  if (is_hexagonal(shape_.topology)) {
    const std::int32_t line = coordinates.y + first;
    return as_rows({coordinates.x + line / 2 - size.y / 2, coordinates.y}, shape_.topology);
  }
  const std::int32_t line = coordinates.x + coordinates.y - (size.x - 1);
  return as_rows({coordinates.x - (line + 1) / 2, line - first}, shape_.topology);
}

}  // namespace cairnway
