#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cairnway/core/point.hpp"
#include "grid/compiled_grid.hpp"

namespace cairnway {

/// Cuts a lattice into blocks of 8 x 8 cells, so that a set of a block's cells is one word, row
/// after row. A ring of blocks lies around the lattice, so that no scan checks bounds.
class BlockLayout {
 public:
  static constexpr std::int32_t side = 8;

  BlockLayout() = default;
  explicit BlockLayout(const Lattice& lattice)
      : pitch_((lattice.columns() + side - 1) / side + 2),
        block_rows_((lattice.rows() + side - 1) / side + 2) {}

  /// The most blocks along either side.
  std::uint32_t longest_side() const { return std::max(pitch_, block_rows_); }
  std::uint32_t size() const { return static_cast<std::uint32_t>(pitch_) * block_rows_; }

  std::uint32_t block_of(Cell cell) const {
    return static_cast<std::uint32_t>(((cell.y >> 3) + 1) * pitch_ + (cell.x >> 3) + 1);
  }
  static unsigned bit_of(Cell cell) { return (cell.y & 7) * side + (cell.x & 7); }
  static std::uint64_t mask_of(Cell cell) { return std::uint64_t{1} << bit_of(cell); }

  Cell cell_at(std::uint32_t block, unsigned bit) const {
    const auto row = static_cast<std::int32_t>(block) / pitch_;
    const auto column = static_cast<std::int32_t>(block) % pitch_;
    return {(column - 1) * side + static_cast<std::int32_t>(bit % side),
            (row - 1) * side + static_cast<std::int32_t>(bit / side)};
  }

 private:
  std::int32_t pitch_ = 0;
  std::int32_t block_rows_ = 0;
};

/// Lattice coordinates in one word. The lattices that have corner indexes are small enough.
using Place = std::uint32_t;

inline Place place_of(Cell cell) {
  return static_cast<Place>(cell.y) << 16 | static_cast<Place>(cell.x);
}
inline Cell cell_at(Place place) {
  return {static_cast<std::int32_t>(place & 0xFFFF), static_cast<std::int32_t>(place >> 16)};
}

/// The corners of a grid of one cost: the cells where a shortest path can be forced to turn (the
/// subgoals of Uras, Koenig and Hernandez, 2013). At any other cell a turn can be cut short, or its
/// two steps can swap places. All cells here are lattice coordinates.
class CornerPlane {
 public:
  explicit CornerPlane(const CompiledGrid& grid);

  /// Blocks cover the whole rectangle, so a very thin, trimmed lattice has too many for its sites.
  static bool suits(const Lattice& lattice) {
    return !lattice.is_trimmed() || BlockLayout(lattice).size() <= lattice.size();
  }

  const CompiledGrid& grid() const { return *grid_; }
  const BlockLayout& layout() const { return layout_; }
  const std::vector<Cell>& corners() const { return corners_; }
  /// Whether corners are so dense that the map is more like noise than like a level.
  bool is_crowded() const { return corners_.size() > open_count_ / 12; }
  std::uint64_t open_in(std::uint32_t block) const { return blocks_[block].open; }
  std::uint64_t corners_in(std::uint32_t block) const { return blocks_[block].corners; }

  bool is_corner(Cell cell) const {
    return (corners_in(layout_.block_of(cell)) & BlockLayout::mask_of(cell)) != 0;
  }

  /// A corner's position in `corners()`.
  std::uint32_t number_of(Cell corner) const {
    const std::uint32_t block = layout_.block_of(corner);
    return first_[block] + std::popcount(corners_in(block) & (BlockLayout::mask_of(corner) - 1));
  }

 private:
  struct Block {
    std::uint64_t open = 0;
    std::uint64_t corners = 0;
  };

  const CompiledGrid* grid_;
  BlockLayout layout_;
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> first_;
  std::vector<Cell> corners_;
  std::uint64_t open_count_ = 0;
};

}  // namespace cairnway
