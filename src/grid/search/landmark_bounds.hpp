#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "grid/step_costs.hpp"

namespace cairnway {

/// Lower bounds from the triangle inequality on the costs from a few landmarks to every site
/// (Goldberg and Harrelson, 2005).
struct LandmarkBounds {
  static constexpr std::size_t count = 8;
  static constexpr std::int32_t furthest = 0x7FFFFFFF;

  /// The costs from each landmark to one site, in coarse units, rounded down and capped.
  struct Row {
    std::int32_t costs[count];
  };

  /// By site.
  const Row* rows = nullptr;
  /// A little under the coarse unit, so that rounding never makes the bounds inconsistent.
  Cost unit = 0;
  /// Whether every path costs the same both ways.
  bool is_symmetric = false;

  Cost between(Site from, Site to) const {
    std::int32_t ahead = 0;
    std::int32_t behind = 0;
    for (std::size_t landmark = 0; landmark < count; ++landmark) {
      const std::int32_t gain = rows[to].costs[landmark] - rows[from].costs[landmark];
      ahead = std::max(ahead, gain);
      behind = std::min(behind, gain);
    }
    return unit * static_cast<Cost>(is_symmetric ? std::max(ahead, -behind) : ahead);
  }
};

}  // namespace cairnway
