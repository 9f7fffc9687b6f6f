#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/core/no_route.hpp"

namespace cairnway {

/// The way along a shortcut, which indexes the arrays of `ShortcutCosts`.
enum Slope : std::uint8_t { upward, downward };

/// A shortcut taken in one direction.
constexpr std::uint32_t leg_of(std::uint32_t shortcut, Slope slope) {
  return 2 * shortcut + slope;
}

/// What a leg stands for: two lower legs, or else an arc and, with `arc_flag` added, its head.
struct Halves {
  static constexpr std::uint32_t arc_flag = std::uint32_t{1} << 31;

  std::uint32_t first;
  std::uint32_t second;

  bool is_arc() const { return second >= arc_flag; }
};

/// Whole costs stop at half their range, so that the sum of two never wraps. Every sum is then
/// compared with a cost, so a result is exact or, if it does not fit, infinite.
template <class Cost>
inline constexpr Cost infinite = std::numeric_limits<Cost>::max() / 2;
template <>
inline constexpr double infinite<double> = no_route<double>;

template <class Cost, class Weight>
Cost to_cost(Weight weight) {
  return static_cast<Cost>(std::min(weight, static_cast<Weight>(infinite<Cost>)));
}

template <class Weight, class Cost>
Weight to_weight(Cost cost) {
  return cost < infinite<Cost> ? static_cast<Weight>(cost) : no_route<Weight>;
}

/// The part of a hierarchy that depends on the weights. `Cost` is `std::uint32_t`, `std::uint64_t`
/// or `double`.
template <class Cost>
struct ShortcutCosts {
  /// By shortcut, and then `label_step` more for vector loads to run into.
  std::array<LargeVector<Cost>, 2> costs;
  /// A node's costs up to each of its ancestors, or down from them, over shortcuts in that one
  /// direction. Past the node's own depth a label is infinite.
  std::array<LargeVector<Cost>, 2> labels;
  /// By leg.
  LargeVector<Halves> halves;

  std::size_t bytes() const { return bytes_of(costs[0], costs[1], labels[0], labels[1], halves); }
};

}  // namespace cairnway
