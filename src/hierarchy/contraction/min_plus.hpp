#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cairnway {

/// The shortcuts from the nodes of one chain to one of their uppers, the "pivot", and to the uppers
/// beyond it. Each pair of a node and an upper beyond makes a triangle with the pivot.
struct Fan {
  /// From the chain's first node to the pivot. Those to the uppers beyond follow it.
  std::uint32_t shortcut;
  /// Where the uppers beyond the pivot begin among all lists, and how many they are.
  std::uint32_t first_beyond;
  std::uint16_t beyond;
  /// The chain's nodes below the pivot, and the degree of the first.
  std::uint16_t nodes;
  std::uint16_t degree;
};

/// The vector loops of a hierarchy, for the processor at hand.
template <class Cost>
struct MinPlus {
  /// Lowers each of `count` costs, a multiple of `label_step`, to `offset` plus its `offers` entry
  /// where that is less.
  void (*lower)(Cost* costs, const Cost* offers, Cost offset, std::size_t count);

  /// The same for several `offsets`, whose rows of offers are `pitch` apart.
  void (*lower_by_rows)(Cost* costs, const Cost* offers, std::size_t pitch,
                        std::span<const Cost> offsets, std::size_t count);

  /// For each upper beyond the pivot, the least over the fan's nodes of `pivot_costs` at the
  /// shortcut to the pivot plus `beyond_costs` at the shortcut to that upper, and the first
  /// shortcut to the pivot that gives it. It writes up to a multiple of `label_step`.
  void (*best_in_fan)(const Fan& fan, const Cost* pivot_costs, const Cost* beyond_costs, Cost* best,
                      Cost* shortcuts);

  static MinPlus get();
};

}  // namespace cairnway
