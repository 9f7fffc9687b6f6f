#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "motion/crowd/body.hpp"

namespace cairnway::crowds {

/// The bodies that may be near some agents, who are the first of them.
class Candidates {
 public:
  std::size_t size() const { return size_; }
  const Body::Disc* discs() const { return discs_.data(); }
  const std::uint32_t* slots() const { return slots_.data(); }

 private:
  friend class NeighbourGrid;

  void begin(std::size_t body_count);
  void make_room(std::size_t more);

  std::size_t size_ = 0;
  std::vector<Body::Disc> discs_;
  std::vector<std::uint32_t> slots_;
  /// For each body, the last search that listed it.
  std::vector<std::uint32_t> listed_;
  std::uint32_t search_ = 0;
};

/// Bodies sorted into square cells. The cells wrap round a table whose size follows the number of
/// bodies, so empty land costs nothing.
class NeighbourGrid {
 public:
  /// Chooses cells to suit the bodies' sizes. A quantum is the unit of their coordinates.
  void fit(std::span<const Body> bodies, double quantum);
  std::uint32_t cell_of(const Body::Disc& disc) const {
    return disc.radius > widest_in_cells_ ? cell_count()
                                          : row_start(cell_at(disc.y)) + column(cell_at(disc.x));
  }
  /// A cell that no search reads.
  std::uint32_t hidden_cell() const { return cell_count() + 1; }
  /// Sorts the bodies, given the `cell_of` each.
  void sort(std::span<const std::uint32_t> cells);
  /// The bodies' slots, cell after cell.
  std::span<const std::uint32_t> order() const { return order_; }

  /// Lists `slots`, and then every other body whose edge is within `sights[i]` of the edge of
  /// `slots[i]`, with some that are farther. It is quickest for slots that are in `order`.
  void collect(std::span<const Body> bodies, std::span<const std::uint32_t> slots,
               const float* sights, Candidates& found) const;
  /// Lists every body that overlaps `disc`, and some that are near it.
  void collect(std::span<const Body> bodies, const Body::Disc& disc, Candidates& found) const;

 private:
  /// A rectangle in quanta.
  struct Window {
    std::int64_t left, top, right, bottom;
  };

  std::uint32_t cell_count() const { return std::uint32_t{1} << (column_bits_ + row_bits_); }
  std::int64_t cell_at(std::int64_t coordinate) const {
    return (coordinate * cells_per_quantum_) >> 32;
  }
  std::uint32_t column(std::int64_t x) const {
    return static_cast<std::uint32_t>(x) & ((1U << column_bits_) - 1);
  }
  std::uint32_t row_start(std::int64_t y) const {
    return (static_cast<std::uint32_t>(y) & ((1U << row_bits_) - 1)) << column_bits_;
  }
  Window window_around(const Body::Disc& disc, float sight) const;
  void collect_window(std::span<const Body> bodies, const Window& window, Candidates& found) const;
  void collect_cells(std::span<const Body> bodies, std::uint32_t first, std::uint32_t end,
                     const Window& window, Candidates& found) const;

  float quanta_per_unit_ = 1;
  /// A fraction of 2^32.
  std::int64_t cells_per_quantum_ = 1;
  unsigned column_bits_ = 0;
  unsigned row_bits_ = 0;
  /// Wider bodies share one more cell, which every search reads, so that they widen no search.
  float widest_in_cells_ = 0;
  float widest_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> order_;
};

}  // namespace cairnway::crowds
