#pragma once

#include <bit>
#include <cstdint>
#include <utility>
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

/// A set of numbers that gives up its least one quickly, however few it holds.
class RankSet {
 public:
  explicit RankSet(std::size_t bound) {
    do {
      bound = bound / 64 + 1;
      levels_.emplace_back(bound, 0);
    } while (bound > 1);
  }

  bool empty() const { return levels_.back().front() == 0; }

  void insert(std::size_t bit) {
    for (auto& words : levels_) {
      if (std::exchange(words[bit / 64], words[bit / 64] | std::uint64_t{1} << bit % 64) != 0) {
        return;
      }
      bit /= 64;
    }
  }

  /// Takes the least number, which is known to be at least `floor`.
  std::size_t take_least(std::size_t floor) {
    std::size_t word = floor / 64;
    if (levels_.front()[word] == 0) {
      word = 0;
      for (std::size_t level = levels_.size() - 1; level > 0; --level) {
        word = word * 64 + std::countr_zero(levels_[level][word]);
      }
    }
    const std::size_t least = word * 64 + std::countr_zero(levels_.front()[word]);
    for (auto& words : levels_) {
      words[word] &= words[word] - 1;
      if (words[word] != 0) {
        break;
      }
      word /= 64;
    }
    return least;
  }

 private:
  /// A bit for each number, then a bit for each word of those that is not zero, and so on.
  std::vector<std::vector<std::uint64_t>> levels_;
};

/// The nodes that wait to be scanned, taken in rounds that each go through one fixed order.
class RoundSchedule {
 public:
  /// An empty `order` is that of the nodes' numbers. With `sweeps`, a node joins the present round
  /// if its turn is still to come, so that one round settles a graph without cycles.
  RoundSchedule(NodeId node_count, std::vector<NodeId> order, bool sweeps)
      : order_(std::move(order)),
        ranks_(order_.size()),
        sweeps_(sweeps),
        present_(node_count),
        next_(node_count) {
    for (NodeId rank = 0; rank < order_.size(); ++rank) {
      ranks_[order_[rank]] = rank;
    }
  }

  bool empty() const { return present_.empty() && next_.empty(); }

  void push(NodeId node) {
    const NodeId rank = order_.empty() ? node : ranks_[node];
    (sweeps_ && rank > last_ ? present_ : next_).insert(rank);
  }

  NodeId pop() {
    if (present_.empty()) {
      std::swap(present_, next_);
      last_ = 0;
    }
    last_ = static_cast<NodeId>(present_.take_least(last_));
    return order_.empty() ? last_ : order_[last_];
  }

  NodeId upcoming(std::size_t /*steps*/) const { return 0; }

 private:
  std::vector<NodeId> order_;
  std::vector<NodeId> ranks_;
  bool sweeps_;
  RankSet present_;
  RankSet next_;
  /// The rank that was taken last.
  NodeId last_ = 0;
};

}  // namespace cairnway::graphs
