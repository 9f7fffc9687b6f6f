#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cairnway/core/status.hpp"

namespace cairnway {

/// The most nodes in a round.
inline constexpr std::size_t largest_round = 32;

/// How many nodes a round may take, and from how many buckets beyond the first.
struct RoundSize {
  std::size_t nodes = 1;
  unsigned further_buckets = 0;
};

/// Best-first search in rounds. Each takes a few of the best nodes together, so that a space can
/// expand them in flat passes with no branch on the data, and their memory reads overlap. That is
/// worth the few nodes that are expanded early or twice.
///
/// `Queue` has `empty()`, `lowest_key()` and `pop_some(nodes, size)`. `Space` has `bound()`, the
/// cost of its best answer so far; `round_size(done)`; and `expand(nodes, queue)`, which returns
/// how many of the nodes were worth expanding.
class Rounds {
 public:
  /// Like `run_best_first`. A round that overruns the budget is paid for by the next calls, so the
  /// answer does not depend on how the search is sliced.
  template <class Node, class Space, class Queue>
  Status run(Space& space, Queue& queue, std::uint64_t& expanded, std::uint64_t budget) {
    const std::uint64_t allowed = paid_ + std::min(budget, ~paid_);
    std::array<Node, largest_round> nodes;
    std::uint64_t done = done_;
    bool has_ended = false;
    while (true) {
      last_key_ = queue.empty() ? last_key_ : queue.lowest_key();
      has_ended = queue.empty() || last_key_ >= space.bound();
      if (has_ended || done >= allowed) {
        break;
      }
      const std::size_t count = queue.pop_some(nodes.data(), space.round_size(done));
      done += space.expand(std::span<const Node>(nodes.data(), count), queue);
    }
    done_ = done;
    expanded += std::min(done, allowed) - paid_;
    paid_ = std::min(done, allowed);
    return has_ended && paid_ == done ? Status::ok : Status::out_of_budget;
  }

  /// The key at which the latest round began, or higher.
  std::uint64_t last_key() const { return last_key_; }

 private:
  std::uint64_t last_key_ = 0;
  std::uint64_t done_ = 0;
  std::uint64_t paid_ = 0;
};

}  // namespace cairnway
