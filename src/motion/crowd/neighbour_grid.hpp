#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "motion/crowd/body.hpp"
#include "motion/crowd/sieve.hpp"

namespace cairnway::crowds {

/// The slots of the bodies that may be near some agents.
class Candidates {
 public:
  std::span<const std::uint32_t> slots() const { return {slots_.data(), size_}; }

 private:
  friend class NeighbourGrid;

  std::size_t size_ = 0;
  std::vector<std::uint32_t> slots_;
};

/// Bodies sorted by their square cells, so that empty land costs nothing. The cells are numbered in
/// strips four high, down one column and up the next. Bodies that follow each other are therefore
/// close together, and a rectangle is one run of bodies in each strip.
class NeighbourGrid {
 public:
  /// Where a body is filed.
  struct Mark {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t cell = 0;
  };

  /// Chooses cells to suit the bodies' sizes. A quantum is the unit of their coordinates. Bodies
  /// beyond the `map` share the cells at its edge.
  void fit(std::span<const Body> bodies, const Window& map, double quantum);
  Mark mark_of(const Body::Disc& disc) const {
    const std::uint32_t column = column_at(disc.x);
    const std::uint32_t row = row_at(disc.y);
    const std::uint32_t cell =
        first_cell(row / strip_height, column) + (row ^ (0 - column % 2)) % strip_height;
    return {disc.x, disc.y, disc.radius > widest_in_cells_ ? outsize_cell_ : cell};
  }
  /// A mark that no search finds.
  Mark hidden_mark() const { return {.cell = outsize_cell_ + 1}; }
  /// Sorts the bodies, given the mark of each.
  void sort(std::span<const Mark> marks);
  /// The bodies' slots, cell after cell.
  std::span<const std::uint32_t> order() const { return order_; }
  /// How many of those come before the ones with hidden marks.
  std::size_t visible_count() const;

  /// Lists once each body whose edge is within `sights[i]` of the edge of `slots[i]`, with some
  /// that are farther. It is quickest for slots that follow each other in `order`.
  void collect(std::span<const Body> bodies, std::span<const std::uint32_t> slots,
               const float* sights, Candidates& found) const;
  /// Lists every body that overlaps `disc`, and some that are near it.
  void collect(const Body::Disc& disc, Candidates& found) const;

 private:
  static constexpr std::uint32_t strip_height = 4;

  std::uint32_t cell_along(std::int32_t quanta) const {
    return static_cast<std::uint32_t>((quanta * cells_per_quantum_) >> 32);
  }
  std::uint32_t column_at(std::int32_t x) const {
    return cell_along(std::min(std::max(x, map_.left), map_.right) - map_.left);
  }
  std::uint32_t row_at(std::int32_t y) const {
    return cell_along(std::min(std::max(y, map_.top), map_.bottom) - map_.top);
  }
  std::uint32_t first_cell(std::uint32_t strip, std::uint32_t column) const {
    return (strip * columns_ + column) * strip_height;
  }
  /// The place in `order` of the first body in this cell or a later one.
  std::uint32_t start_of(std::uint32_t cell) const;
  void sort_by_digit(std::span<const Mark> marks, unsigned shift);

  Window window_around(const Body::Disc& disc, float sight) const;
  /// Adds the bodies in the last of `windows` that are in none of the others.
  void collect_run(std::uint32_t first, std::uint32_t end, std::span<const Window> windows,
                   Candidates& found) const;
  void collect_windows(std::span<const Window> windows, Candidates& found) const;

  Window map_;
  float quanta_per_unit_ = 1;
  /// A fraction of 2^32.
  std::int64_t cells_per_quantum_ = 1;
  std::uint32_t columns_ = 0;
  /// Wider bodies share one more cell, which every search reads, so that they widen no search.
  std::uint32_t outsize_cell_ = 0;
  float widest_in_cells_ = 0;
  float widest_ = 0;

  /// The sort takes so many bits of a cell at a time. `starts_` is by the highest digit.
  unsigned digit_bits_ = 0;
  unsigned top_shift_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> earlier_order_;
  /// The marks, in `order`.
  std::vector<std::int32_t> xs_;
  std::vector<std::int32_t> ys_;
  std::vector<std::uint32_t> cells_;
};

}  // namespace cairnway::crowds
