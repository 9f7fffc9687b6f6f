#include "support/arc_network.hpp"

#include "cairnway/core/no_route.hpp"

namespace cairnway::testing {

void ArcNetwork::add(std::uint32_t tail, std::uint32_t head, std::int64_t weight) {
  tails.push_back(tail);
  heads.push_back(head);
  weights.push_back(weight);
}

ArcNetwork ArcNetwork::town(Random& random, std::uint32_t side, std::int64_t max_weight) {
  ArcNetwork town = tangle(random, side * side, side / 4, max_weight);
  const auto maybe_add = [&](std::uint32_t tail, std::uint32_t head, int percent) {
    if (random.below(100) < percent) {
      town.add(tail, head, random.below(max_weight + 1));
    }
  };
  for (std::uint32_t node = 0; node < town.node_count; ++node) {
    maybe_add(node, node, 1);
    for (const std::uint32_t next : {node % side + 1 < side ? node + 1 : node, node + side}) {
      if (next != node && next < town.node_count && random.below(5) > 0) {
        maybe_add(node, next, 90);
        maybe_add(next, node, 90);
        maybe_add(node, next, 3);
      }
    }
  }
  return town;
}

ArcNetwork ArcNetwork::tangle(Random& random, std::uint32_t node_count, std::uint32_t arc_count,
                              std::int64_t max_weight) {
  ArcNetwork tangle{.node_count = node_count};
  for (std::uint32_t arc = 0; arc < arc_count; ++arc) {
    const std::uint32_t tail = random.below(node_count);
    const std::uint32_t head = random.below(node_count);
    tangle.add(tail, head, random.below(max_weight + 1));
  }
  return tangle;
}

std::vector<std::int64_t> ArcNetwork::costs_from(std::uint32_t start) const {
  constexpr std::int64_t none = no_route<std::int64_t>;
  std::vector<std::int64_t> costs(node_count, none);
  costs[start] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t arc = 0; arc < tails.size(); ++arc) {
      const std::int64_t before = costs[tails[arc]];
      if (before != none && weights[arc] != none && before + weights[arc] < costs[heads[arc]]) {
        costs[heads[arc]] = before + weights[arc];
        changed = true;
      }
    }
  }
  return costs;
}

}  // namespace cairnway::testing
