#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "hierarchy/corners/corner_plane.hpp"

namespace cairnway {

/// The best path between two cells among those that pass a corner.
struct CornerRoute {
  static constexpr std::uint64_t none = std::numeric_limits<std::uint32_t>::max();

  /// In the units of `StepLengths`; `none` or more if there is no such path.
  std::uint64_t length = none;
  /// The label entries and vertices that were looked at.
  std::uint64_t looked_at = 0;
  /// Its corners in order, some perhaps twice in a row, in the first `count` places.
  std::vector<Place> places;
  std::size_t count = 0;
};

}  // namespace cairnway
