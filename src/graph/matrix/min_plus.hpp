#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "cairnway/graph/cost_array.hpp"

namespace cairnway::graphs {

// Kernels of (min, +) algebra on costs that are not negative. Whole costs are added without their
// sign bit, so a sum that does not fit is more than `no_route` and is never taken.

/// The side of the square tiles of Floyd-Warshall.
inline constexpr std::size_t tile_side = 64;

/// Lowers each of the `count` entries of `row` to `cost` plus the same entry of `other`.
void relax_row(std::int32_t* row, const std::int32_t* other, std::int32_t cost, std::size_t count);
void relax_row(std::int64_t* row, const std::int64_t* other, std::int64_t cost, std::size_t count);
void relax_row(double* row, const double* other, double cost, std::size_t count);
inline void relax_row(Int128* row, const Int128* other, Int128 cost, std::size_t count) {
  for (std::size_t index = 0; cost != no_route<Int128> && index < count; ++index) {
    row[index] = std::min(row[index], cost + other[index]);
  }
}

/// The size of a row of a panel, which holds one node's costs to a few goals.
inline constexpr std::size_t panel_bytes = 256;

/// Another row of a panel, and the weight of the arc to its node.
template <class Number>
struct PanelOffer {
  const Number* row;
  Number weight;
};

/// Lowers a row of a panel by `count` offers, and returns whether any entry fell.
bool relax_panel_row(std::int32_t* row, const PanelOffer<std::int32_t>* offers, std::size_t count);
bool relax_panel_row(std::int64_t* row, const PanelOffer<std::int64_t>* offers, std::size_t count);
bool relax_panel_row(double* row, const PanelOffer<double>* offers, std::size_t count);

/// Lowers `target`, a tile whose rows are `stride` apart, to the product of the packed tiles `left`
/// and `right`. All three are aligned to a cache line.
void relax_tile(std::int32_t* target, std::size_t stride, const std::int32_t* left,
                const std::int32_t* right);
void relax_tile(std::int64_t* target, std::size_t stride, const std::int64_t* left,
                const std::int64_t* right);
void relax_tile(double* target, std::size_t stride, const double* left, const double* right);
inline void relax_tile(Int128* target, std::size_t stride, const Int128* left,
                       const Int128* right) {
  for (std::size_t row = 0; row < tile_side; ++row) {
    for (std::size_t via = 0; via < tile_side; ++via) {
      relax_row(target + row * stride, right + via * tile_side, left[row * tile_side + via],
                tile_side);
    }
  }
}

}  // namespace cairnway::graphs
