#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "cairnway/graph/adjacency.hpp"

namespace cairnway::graphs {

/// The nodes that wait to be scanned, first in, first out. A node may wait only once at a time.
class FifoSchedule {
 public:
  explicit FifoSchedule(NodeId node_count) : ring_(node_count + 1) {}

  bool empty() const { return front_ == back_; }
  void push(NodeId node) {
    ring_[back_] = node;
    back_ = after(back_);
  }
  NodeId pop() {
    const NodeId node = ring_[front_];
    front_ = after(front_);
    return node;
  }
  /// A node that is due in about `steps` turns, or some other node.
  NodeId upcoming(std::size_t steps) const {
    const std::size_t waiting_before_wrap = (front_ <= back_ ? back_ : ring_.size()) - front_;
    return steps < waiting_before_wrap ? ring_[front_ + steps] : 0;
  }

 private:
  std::size_t after(std::size_t position) const {
    return position + 1 == ring_.size() ? 0 : position + 1;
  }

  LargeVector<NodeId> ring_;
  std::size_t front_ = 0;
  std::size_t back_ = 0;
};

/// The nodes that wait to be scanned, taken in rounds that each go through one fixed order.
class RoundSchedule {
 public:
  /// An empty `order` is that of the nodes' numbers.
  RoundSchedule(NodeId node_count, std::vector<NodeId> order)
      : order_(std::move(order)), ranks_(order_.size()) {
    for (NodeId rank = 0; rank < order_.size(); ++rank) {
      ranks_[order_[rank]] = rank;
    }
    std::size_t bits = node_count + 1;
    do {
      bits = bits / 64 + 1;
      levels_.emplace_back(bits + 1, 0);
    } while (bits > 1);
  }

  bool empty() const { return levels_.back().front() == 0; }

  void push(NodeId node) {
    std::size_t bit = order_.empty() ? node : ranks_[node];
    for (auto& words : levels_) {
      const std::uint64_t before = words[bit / 64];
      words[bit / 64] = before | std::uint64_t{1} << bit % 64;
      if (before != 0) {
        return;
      }
      bit /= 64;
    }
  }

  NodeId pop() {
    const std::size_t rank = next_waiting();
    cursor_ = rank + 1;
    std::size_t bit = rank;
    for (auto& words : levels_) {
      words[bit / 64] &= ~(std::uint64_t{1} << bit % 64);
      if (words[bit / 64] != 0) {
        break;
      }
      bit /= 64;
    }
    return order_.empty() ? static_cast<NodeId>(rank) : order_[rank];
  }

  NodeId upcoming(std::size_t /*steps*/) const { return 0; }

 private:
  /// The first rank that waits from the cursor on, or else the first of all.
  std::size_t next_waiting() const {
    std::size_t level = 0;
    std::size_t bit = cursor_;
    for (; level < levels_.size(); ++level) {
      if (const std::uint64_t ahead = levels_[level][bit / 64] >> bit % 64; ahead != 0) {
        bit += std::countr_zero(ahead);
        break;
      }
      bit = level + 1 < levels_.size() ? bit / 64 + 1 : 0;
    }
    while (level-- > 0) {
      bit = bit * 64 + std::countr_zero(levels_[level][bit]);
    }
    return bit;
  }

  std::vector<NodeId> order_;
  std::vector<NodeId> ranks_;
  /// A bit for each rank, then a bit for each word of those that is not zero, and so on.
  std::vector<std::vector<std::uint64_t>> levels_;
  std::size_t cursor_ = 0;
};

}  // namespace cairnway::graphs
