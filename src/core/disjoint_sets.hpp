#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

namespace cairnway {

/// Union-find with path halving (Tarjan and van Leeuwen, 1984), in the caller's array. Each item
/// points to a lower one of its set or, if it is the least and so the leader, to itself.
class DisjointSets {
 public:
  /// Puts each item in a set of its own.
  explicit DisjointSets(std::span<std::uint32_t> links) : links_(links) {
    std::iota(links.begin(), links.end(), 0);
  }

  std::uint32_t leader_of(std::uint32_t item) {
    while (links_[item] != item) {
      links_[item] = links_[links_[item]];
      item = links_[item];
    }
    return item;
  }

  /// Returns the leader of the united set.
  std::uint32_t unite(std::uint32_t a, std::uint32_t b) {
    const auto [low, high] = std::minmax({leader_of(a), leader_of(b)});
    links_[high] = low;
    return low;
  }

  /// Leaves the leader of each item in the array.
  void flatten() {
    for (std::uint32_t& link : links_) {
      link = links_[link];
    }
  }

 private:
  std::span<std::uint32_t> links_;
};

}  // namespace cairnway
