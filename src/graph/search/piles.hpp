#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "cairnway/graph/adjacency.hpp"
#include "cairnway/graph/cost_array.hpp"

namespace cairnway::graphs {

/// A node and the cost of a route to it.
template <class Number>
struct Reached {
  Number cost;
  NodeId node;
};

/// A list that is filled through a pointer, by loops that write first and decide afterwards
/// whether to keep what they wrote.
template <class Item>
class Tray {
 public:
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Item* begin() { return items_.data(); }
  Item* end() { return items_.data() + size_; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }
  void clear() { size_ = 0; }

  /// The end of the list, with room for `count` more items.
  Item* room_for(std::size_t count) {
    if (size_ + count > items_.size()) {
      grow(size_ + count);
    }
    return end();
  }
  void push(const Item& item) {
    *room_for(1) = item;
    ++size_;
  }
  void end_at(const Item* end) { size_ = static_cast<std::size_t>(end - items_.data()); }

 private:
  void grow(std::size_t count) {
    LargeVector<Item> larger(count + count / 2);
    std::copy(begin(), end(), larger.data());
    items_.swap(larger);
  }

  LargeVector<Item> items_;
  std::size_t size_ = 0;
};

/// A queue that gives up about the `count` cheapest of its entries at a time, in no order. It is a
/// quickheap (Navarro and Paredes, 2010): a stack of unsorted piles, each cheaper than those below.
/// It only compares costs, so their scale and spread do not matter.
template <class Number>
class Piles {
 public:
  using Entry = Reached<Number>;

  void clear() {
    for (Pile& pile : piles_) {
      pile.entries.clear();
    }
    depth_ = 0;
    buried_ = 0;
    moves_ = 0;
  }

  /// Where new entries go. Call `tidy` after adding some.
  Tray<Entry>& inbox() { return piles_[depth_].entries; }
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

  Number least_cost() const {
    Number least = no_route<Number>;
    for (const Entry& entry : piles_[depth_].entries) {
      least = std::min(least, entry.cost);
    }
    return least;
  }

  /// Replaces `batch` by about the `count` cheapest entries, and by at least one.
  void take(std::size_t count, Tray<Entry>& batch) {
    while (inbox().size() > scan_ratio * count + sample_size && split()) {
    }
    batch.clear();
    if (inbox().size() <= count) {
      std::swap(batch, inbox());
    } else {
      move_cheap(cost_at_rank(count), inbox(), batch);
    }
    piles_[depth_].checked = inbox().size();
  }

 private:
  /// The top pile is scanned whole for each batch, so it is kept to this many batches.
  static constexpr std::size_t scan_ratio = 8;
  static constexpr std::size_t sample_size = 16;

  struct Pile {
    Tray<Entry> entries;
    /// Every entry further down costs more than this.
    Number limit = 0;
    /// The entries before this one are known to be within the limit.
    std::size_t checked = 0;
  };

  /// An estimate of the cost of the `rank`th cheapest entry of the top pile, counting from 1.
  Number cost_at_rank(std::size_t rank) {
    const std::size_t size = inbox().size();
    const std::size_t count = std::min(size, sample_size);
    std::array<Number, sample_size> sample;
    for (std::size_t index = 0; index < count; ++index) {
      sample[index] = inbox().begin()[size > count ? index * size / sample_size : index].cost;
    }
    const std::size_t most_cheaper = (rank - 1) * count / size;
    Number chosen = 0;
    for (std::size_t index = 0; index < count; ++index) {
      std::uint32_t cheaper = 0;
      for (std::size_t other = 0; other < count; ++other) {
        cheaper += sample[other] < sample[index] ? 1 : 0;
      }
      chosen = std::max(chosen, cheaper <= most_cheaper ? sample[index] : Number{0});
    }
    return chosen;
  }

  /// Copies each entry to `cheap` or to `dear`, either of which may be where the entries are.
  void partition(const Entry* entry, const Entry* end, Number pivot, Entry*& cheap, Entry*& dear) {
    moves_ += static_cast<std::size_t>(end - entry);
    Entry* low = cheap;
    Entry* high = dear;
    for (; entry != end; ++entry) {
      const Entry copy = *entry;
      const std::size_t is_dear = pivot < copy.cost;
      *low = copy;
      *high = copy;
      high += is_dear;
      low += 1 - is_dear;
    }
    cheap = low;
    dear = high;
  }

  void move_cheap(Number pivot, Tray<Entry>& from, Tray<Entry>& to) {
    Entry* cheap = to.room_for(from.size());
    Entry* dear = from.begin();
    partition(from.begin(), from.end(), pivot, cheap, dear);
    from.end_at(dear);
    to.end_at(cheap);
  }

  void pass_down() {
    Pile& top = piles_[depth_];
    Tray<Entry>& below = piles_[depth_ - 1].entries;
    Entry* cheap = top.entries.begin() + top.checked;
    Entry* dear = below.room_for(top.entries.size() - top.checked);
    partition(cheap, top.entries.end(), top.limit, cheap, dear);
    buried_ += static_cast<std::size_t>(dear - below.end());
    top.entries.end_at(cheap);
    below.end_at(dear);
    top.checked = top.entries.size();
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
