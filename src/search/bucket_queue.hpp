#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cairnway/search/heap.hpp"
#include "search/queues.hpp"
#include "search/rounds.hpp"

namespace cairnway {

/// A ring of buckets (Dial, 1969) for keys that never fall below the bucket being emptied. Keys
/// beyond the ring wait in a heap, so no range of costs makes it slower than one.
///
/// A bucket spans `2^shift` keys and pops its newest entry first, with the bucket's lowest key. The
/// search must therefore be ready to improve a node that it has already expanded.
template <class Node>
class BucketQueue {
 public:
  /// Empties the queue, in time proportional to the buckets in use.
  void reset(int shift, std::uint64_t lowest_key) {
    for_each_used_slot([&](std::size_t slot) { heads_[slot] = none; });
    used_.fill(0);
    beyond_.clear();
    free_ = 1;
    threaded_ = 0;
    in_ring_ = 0;
    shift_ = shift;
    current_ = lowest_key >> shift;
  }

  bool empty() const { return in_ring_ == 0 && beyond_.empty(); }
  std::size_t size() const { return in_ring_ + beyond_.size(); }
  std::size_t bytes() const {
    return sizeof(*this) + items_.capacity() * sizeof(Item) + beyond_.bytes();
  }

  [[gnu::always_inline]] void push(std::uint64_t key, Node node) {
    push_each(1, [&](std::size_t /*index*/) { return Keyed<Node>{key, node}; });
  }

  /// Pushes `entry_at(index)` for each index below `count`.
  template <class EntryAt>
  [[gnu::always_inline]] void push_each(std::size_t count, EntryAt&& entry_at) {
    while (in_ring_ + count > threaded_) [[unlikely]] {
      thread_more_items();
    }
    Item* const items = items_.data();
    const std::uint64_t current = current_;
    const int shift = shift_;
    std::uint32_t free = free_;
    in_ring_ += count;
    for (std::size_t index = 0; index < count; ++index) {
      const Keyed<Node> entry = entry_at(index);
      const std::uint64_t bucket = entry.key >> shift;
      if (bucket - current >= ring_size) [[unlikely]] {
        push_beyond(entry);
        continue;
      }
      const std::size_t slot = bucket % ring_size;
      const std::uint32_t item = std::exchange(free, items[free].next);
      items[item] = {entry.node, std::exchange(heads_[slot], item)};
      used_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    }
    free_ = free;
  }

  [[gnu::always_inline]] Keyed<Node> pop() {
    Keyed<Node> entry = {lowest_key(), {}};
    const std::size_t slot = current_ % ring_size;
    Item& item = items_[heads_[slot]];
    entry.node = item.node;
    free_ = std::exchange(heads_[slot], std::exchange(item.next, free_));
    used_[slot / 64] ^= std::uint64_t{heads_[slot] == none} << (slot % 64);
    --in_ring_;
    return entry;
  }

  /// The lowest key of the first bucket that is not empty.
  [[gnu::always_inline]] std::uint64_t lowest_key() {
    if (!beyond_.empty()) [[unlikely]] {
      admit_from_beyond();
    }
    const std::size_t slot = current_ % ring_size;
    const std::uint64_t ahead = used_[slot / 64] >> (slot % 64);
    current_ += ahead != 0 ? std::countr_zero(ahead) : distance_to_next_word(slot);
    return current_ << shift_;
  }

  /// Pops from the bucket that `lowest_key` has just found, and then from those after it.
  [[gnu::always_inline]] std::size_t pop_some(Node* nodes, RoundSize size) {
    Item* const items = items_.data();
    const std::size_t first = current_ % ring_size;
    const std::size_t word = first / 64;
    const std::uint64_t later = used_[(word + 1) % used_.size()] << 1 << (63 - first % 64);
    std::uint64_t buckets =
        (used_[word] >> (first % 64) | later) & ((std::uint64_t{2} << size.further_buckets) - 1);
    std::uint32_t free = free_;
    std::size_t count = 0;
    do {
      const std::size_t slot = (first + std::countr_zero(buckets)) % ring_size;
      std::uint32_t index = heads_[slot];
      do {
        Item& item = items[index];
        nodes[count++] = item.node;
        free = std::exchange(index, std::exchange(item.next, free));
      } while (index != none && count < size.nodes);
      heads_[slot] = index;
      used_[slot / 64] ^= std::uint64_t{index == none} << (slot % 64);
      buckets &= buckets - 1;
    } while (buckets != 0 && count < size.nodes);
    free_ = free;
    in_ring_ -= count;
    return count;
  }

  /// Calls `visit` with every node in the queue, in no order of key.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for_each_used_slot([&](std::size_t slot) {
      for (std::uint32_t index = heads_[slot]; index != none; index = items_[index].next) {
        visit(items_[index].node);
      }
    });
    for (const Stamped<Node>& entry : beyond_.entries()) {
      visit(entry.node);
    }
  }

 private:
  static constexpr std::size_t ring_size = 2048;
  static constexpr std::uint32_t none = 0;

  struct Item {
    Node node;
    std::uint32_t next;
  };

  template <class Visit>
  void for_each_used_slot(Visit&& visit) const {
    for (std::size_t word = 0; word < used_.size(); ++word) {
      for (std::uint64_t bits = used_[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + std::countr_zero(bits));
      }
    }
  }

  [[gnu::noinline]] void push_beyond(Keyed<Node> entry) {
    --in_ring_;
    beyond_.push({entry.key >> shift_, 0, entry.node});
  }

  /// The free list always ends in the first item that has not been threaded onto it.
  [[gnu::noinline]] void thread_more_items() {
    const std::size_t end = threaded_ + 32;
    if (items_.size() <= end) {
      items_.resize(2 * end + 4096);
    }
    while (threaded_ < end) {
      ++threaded_;
      items_[threaded_].next = static_cast<std::uint32_t>(threaded_ + 1);
    }
  }

  [[gnu::noinline]] void admit_from_beyond() {
    if (in_ring_ == 0) {
      current_ = beyond_.top().key;
    }
    while (!beyond_.empty() && beyond_.top().key - current_ < ring_size) {
      const Stamped<Node> entry = beyond_.pop();
      push(entry.key << shift_, entry.node);
    }
  }

  std::size_t distance_to_next_word(std::size_t slot) const {
    std::size_t word = slot / 64 + 1;
    while (used_[word % used_.size()] == 0) {
      ++word;
    }
    return word * 64 + std::countr_zero(used_[word % used_.size()]) - slot;
  }

  std::uint64_t current_ = 0;
  int shift_ = 0;
  std::size_t in_ring_ = 0;
  std::uint32_t free_ = 1;
  std::size_t threaded_ = 0;
  std::vector<Item> items_;
  Heap<Stamped<Node>> beyond_;
  std::array<std::uint64_t, ring_size / 64> used_{};
  std::array<std::uint32_t, ring_size> heads_{};
};

}  // namespace cairnway
