#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "cairnway/core/point.hpp"

namespace cairnway {

/// What labels say of the best path between two cells, among those that pass a corner.
struct CornerRoute {
  static constexpr std::uint64_t none = std::numeric_limits<std::uint32_t>::max();

  /// In the units of `StepLengths`; `none` or more if there is no such path.
  std::uint64_t length = none;
  /// The label entries and vertices that were looked at.
  std::uint64_t looked_at = 0;
};

/// Where a direct path turns: after its diagonal steps or, without any, after those along the row.
inline Cell bend_between(Cell from, Cell to, bool has_diagonals) {
  const std::int32_t steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  return has_diagonals ? Cell{from.x + std::clamp(to.x - from.x, -steps, steps),
                              from.y + std::clamp(to.y - from.y, -steps, steps)}
                       : Cell{to.x, from.y};
}

/// Writes the turns of the direct path after `from`, which `last` holds, at every `stride` beyond
/// it. There must be room for two. Returns the last.
inline Cell* go_directly(Cell from, Cell to, bool has_diagonals, Cell* last,
                         std::ptrdiff_t stride) {
  const Cell bend = bend_between(from, to, has_diagonals);
  // Legs of no length are common and cannot be predicted, so they are overwritten, not skipped.
  last[stride] = bend;
  last += ((bend.x ^ from.x) | (bend.y ^ from.y)) != 0 ? stride : 0;
  last[stride] = to;
  return last + (((bend.x ^ to.x) | (bend.y ^ to.y)) != 0 ? stride : 0);
}

}  // namespace cairnway
