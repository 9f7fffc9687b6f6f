#include "hierarchy/corners/corner_plane.hpp"

#include <array>

namespace cairnway {
namespace {

/// By a site's set of open neighbours: whether some legal arrival makes it a jump point.
std::array<bool, 256> corner_table(const MoveTable& table) {
  std::array<bool, 256> is_corner{};
  for (std::size_t around = 0; around < is_corner.size(); ++around) {
    for_each_direction(table.legal[around], [&](Direction back) {
      is_corner[around] |= holds(table.forced[around], opposite(back));
    });
  }
  return is_corner;
}

}  // namespace

CornerPlane::CornerPlane(const CompiledGrid& grid)
    : grid_(&grid), layout_(grid.lattice()), blocks_(layout_.size()), first_(layout_.size(), 0) {
  const Lattice& lattice = grid.lattice();
  const std::array<bool, 256> makes_corner = corner_table(grid.table());
  for (std::int32_t y = 0; y < lattice.rows(); ++y) {
    const auto [first, end] = lattice.kept_columns(y);
    for (std::int32_t x = first, width = 0; x < end; x += width) {
      const Site site = lattice.site_at({x, y});
      width = std::min(BlockLayout::side - x % BlockLayout::side, end - x);
      const std::uint64_t open = grid.open().window(site) & low_bits(width);
      std::uint64_t corners = 0;
      for (std::int32_t offset = 0; offset < width; ++offset) {
        corners |= std::uint64_t{makes_corner[grid.neighbours()[site + offset]]} << offset;
      }
      Block& block = blocks_[layout_.block_of({x, y})];
      block.open |= open << BlockLayout::bit_of({x, y});
      block.corners |= (open & corners) << BlockLayout::bit_of({x, y});
    }
  }
  for (std::uint32_t block = 0; block < layout_.size(); ++block) {
    open_count_ += std::popcount(open_in(block));
    first_[block] = static_cast<std::uint32_t>(corners_.size());
    for (std::uint64_t rest = corners_in(block); rest != 0; rest &= rest - 1) {
      corners_.push_back(layout_.cell_at(block, std::countr_zero(rest)));
    }
  }
}

}  // namespace cairnway
