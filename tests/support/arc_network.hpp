#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/random.hpp"

namespace cairnway::testing {

/// Weighted directed arcs, for tests of hierarchies. An arc that weighs `no_route` is closed.
struct ArcNetwork {
  std::uint32_t node_count = 0;
  std::vector<std::uint32_t> tails;
  std::vector<std::uint32_t> heads;
  std::vector<std::int64_t> weights;

  void add(std::uint32_t tail, std::uint32_t head, std::int64_t weight);

  /// A street plan with gaps, one-way streets and a few parallel arcs, loops and flyovers.
  static ArcNetwork town(Random& random, std::uint32_t side, std::int64_t max_weight);
  /// Arcs between any nodes.
  static ArcNetwork tangle(Random& random, std::uint32_t node_count, std::uint32_t arc_count,
                           std::int64_t max_weight);

  /// The costs to every node by relaxing arcs until nothing changes. Sums must fit 63 bits.
  std::vector<std::int64_t> costs_from(std::uint32_t start) const;
};

}  // namespace cairnway::testing
