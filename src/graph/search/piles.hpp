#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "cairnway/graph/cost_array.hpp"
#include "graph/search/sieves.hpp"

namespace cairnway::graphs {

/// Nodes, each with the cost of a route to it, in lists that kernels fill through a cursor.
template <class Number>
class Tray {
 public:
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::span<const NodeId> nodes() const { return {nodes_.data(), size_}; }
  std::span<const Number> costs() const { return {costs_.data(), size_}; }
  Cursor<Number> begin() { return {nodes_.data(), costs_.data()}; }

  /// The end of the lists, with room for `count` more entries.
  Cursor<Number> room_for(std::size_t count) {
    if (const std::size_t needed = size_ + count + Sieves<Number>::overrun;
        needed > nodes_.size()) {
      grow(needed + needed / 4);
    }
    return begin() + size_;
  }
  /// Says how many entries have been written.
  void set_size(std::size_t size) { size_ = size; }

 private:
  void grow(std::size_t capacity) {
    const auto regrow = [&]<class Item>(LargeVector<Item>& items) {
      LargeVector<Item> larger(capacity);
      std::copy_n(items.data(), size_, larger.data());
      items.swap(larger);
    };
    regrow(nodes_);
    regrow(costs_);
  }

  LargeVector<NodeId> nodes_;
  LargeVector<Number> costs_;
  std::size_t size_ = 0;
};

/// A queue that gives up about the `count` cheapest of its entries at a time, in no order. It is a
/// quickheap (Navarro and Paredes, 2010): a stack of unsorted piles, each cheaper than those below.
/// It only compares costs, so their scale and spread do not matter.
template <class Number>
class Piles {
 public:
  void clear() {
    for (Pile& pile : piles_) {
      pile.entries.set_size(0);
    }
    depth_ = 0;
    buried_ = 0;
    moves_ = 0;
  }

  /// Where new entries go. Call `tidy` after adding some.
  Tray<Number>& inbox() { return piles_[depth_].entries; }
  std::size_t size() const { return buried_ + piles_[depth_].entries.size(); }
  /// How many times an entry has been looked at.
  std::size_t moves() const { return moves_; }

  /// Passes down the entries that are too dear for the top pile, and uncovers one that has any.
  void tidy() {
    while (depth_ > 0) {
      pass_down();
      if (!inbox().empty()) {
        return;
      }
      --depth_;
      buried_ -= inbox().size();
    }
  }

  /// Drops the entries that cost more than `known` says of their nodes. Call `tidy` afterwards.
  void drop_stale(const Number* known) {
    buried_ = 0;
    for (std::size_t depth = 0; depth <= depth_; ++depth) {
      Tray<Number>& entries = piles_[depth].entries;
      entries.set_size(
          Sieves<Number>::keep_current(entries.begin(), entries.size(), known, entries.begin()));
      piles_[depth].checked = 0;
      buried_ += depth < depth_ ? entries.size() : 0;
    }
  }

  Number least_cost() const {
    Number least = no_route<Number>;
    for (const Number cost : piles_[depth_].entries.costs()) {
      least = std::min(least, cost);
    }
    return least;
  }

  /// Replaces `batch` by about the `count` cheapest entries, and by at least one. Returns the
  /// highest cost among them.
  Number take(std::size_t count, Tray<Number>& batch) {
    while (inbox().size() > scan_ratio * count + 4 * sample_size && split()) {
    }
    const Number pivot =
        inbox().size() <= count ? std::ranges::max(inbox().costs()) : cost_at_rank(count);
    move_cheap(pivot, inbox(), batch);
    piles_[depth_].checked = inbox().size();
    return pivot;
  }

 private:
  /// The top pile is scanned whole for each batch, so it is kept to this many batches.
  static constexpr std::size_t scan_ratio = 8;
  static constexpr std::size_t sample_size = 16;

  struct Pile {
    Tray<Number> entries;
    /// Every entry further down costs more than this.
    Number limit = 0;
    /// The entries before this one are known to be within the limit.
    std::size_t checked = 0;
  };

  /// An estimate of the cost of the `rank`th cheapest entry of the top pile, counting from 1.
  Number cost_at_rank(std::size_t rank) {
    const std::span<const Number> costs = inbox().costs();
    std::array<Number, sample_size> sample;
    for (std::size_t index = 0; index < sample_size; ++index) {
      sample[index] = costs[index * costs.size() / sample_size];
    }
    std::array<Number, sample_size> cheaper{};
    for (const Number other : sample) {
#pragma GCC unroll 1
      for (std::size_t index = 0; index < sample_size; ++index) {
        cheaper[index] += other < sample[index] ? Number{1} : Number{0};
      }
    }
    const std::size_t most_cheaper = (rank - 1) * sample_size / costs.size();
    Number chosen = 0;
    for (std::size_t index = 0; index < sample_size; ++index) {
      const bool is_low = cheaper[index] <= static_cast<Number>(most_cheaper);
      chosen = std::max(chosen, sample[index] * is_low);
    }
    return chosen;
  }

  /// Replaces `to` by the entries of `from` that cost at most `pivot`.
  void move_cheap(Number pivot, Tray<Number>& from, Tray<Number>& to) {
    moves_ += from.size();
    to.set_size(0);
    to.set_size(Sieves<Number>::partition(from.begin(), from.size(), pivot,
                                          to.room_for(from.size()), from.begin()));
    from.set_size(from.size() - to.size());
  }

  void pass_down() {
    Pile& top = piles_[depth_];
    Tray<Number>& below = piles_[depth_ - 1].entries;
    const Cursor<Number> unchecked = top.entries.begin() + top.checked;
    const std::size_t count = top.entries.size() - top.checked;
    const std::size_t cheap =
        Sieves<Number>::partition(unchecked, count, top.limit, unchecked, below.room_for(count));
    moves_ += count;
    buried_ += count - cheap;
    below.set_size(below.size() + count - cheap);
    top.checked += cheap;
    top.entries.set_size(top.checked);
  }

  /// Puts the cheaper part of the top pile on a new one. False if ties leave no dearer part.
  bool split() {
    const Number pivot = cost_at_rank(inbox().size() / 3);
    if (depth_ + 1 == piles_.size()) {
      piles_.emplace_back();
    }
    Pile& old_top = piles_[depth_];
    Pile& new_top = piles_[depth_ + 1];
    move_cheap(pivot, old_top.entries, new_top.entries);
    if (old_top.entries.empty()) {
      std::swap(old_top.entries, new_top.entries);
      return false;
    }
    old_top.checked = old_top.entries.size();
    buried_ += old_top.entries.size();
    new_top.limit = pivot;
    ++depth_;
    return true;
  }

  std::vector<Pile> piles_ = std::vector<Pile>(1);
  std::size_t depth_ = 0;
  /// The entries below the top pile.
  std::size_t buried_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace cairnway::graphs
