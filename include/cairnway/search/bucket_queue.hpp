#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cairnway/search/heap.hpp"
#include "cairnway/search/queues.hpp"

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
    free_ = threaded_ = 1;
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
    const std::uint64_t bucket = key >> shift_;
    if (bucket - current_ >= ring_size) [[unlikely]] {
      push_beyond(bucket, node);
    } else {
      push_in_ring(bucket, node);
    }
  }

  [[gnu::always_inline]] Keyed<Node> pop() {
    if (!beyond_.empty()) [[unlikely]] {
      admit_from_beyond();
    }
    std::size_t slot = current_ % ring_size;
    const std::uint64_t ahead = used_[slot / 64] >> (slot % 64);
    current_ += ahead != 0 ? std::countr_zero(ahead) : distance_to_next_word(slot);
    slot = current_ % ring_size;

    const std::uint32_t index = heads_[slot];
    const Item item = items_[index];
    heads_[slot] = item.next;
    used_[slot / 64] ^= std::uint64_t{item.next == none} << (slot % 64);
    items_[index].next = free_;
    free_ = index;
    --in_ring_;
    return {current_ << shift_, item.node};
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

  [[gnu::always_inline]] void push_in_ring(std::uint64_t bucket, Node node) {
    if (free_ == threaded_) [[unlikely]] {
      thread_more_items();
    }
    const std::size_t slot = bucket % ring_size;
    const std::uint32_t index = free_;
    free_ = items_[index].next;
    items_[index] = {node, heads_[slot]};
    heads_[slot] = index;
    used_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    ++in_ring_;
  }

  [[gnu::noinline]] void push_beyond(std::uint64_t bucket, Node node) {
    beyond_.push({bucket, 0, node});
  }

  /// The free list always ends in the first item that has not been threaded onto it.
  [[gnu::noinline]] void thread_more_items() {
    const std::uint32_t end = threaded_ + 32;
    if (items_.size() < end) {
      items_.resize(2 * std::size_t{end} + 4096);
    }
    for (; threaded_ < end; ++threaded_) {
      items_[threaded_].next = threaded_ + 1;
    }
  }

  [[gnu::noinline]] void admit_from_beyond() {
    if (in_ring_ == 0) {
      current_ = beyond_.top().key;
    }
    while (!beyond_.empty() && beyond_.top().key - current_ < ring_size) {
      const Stamped<Node> entry = beyond_.pop();
      push_in_ring(entry.key, entry.node);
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
  std::uint32_t in_ring_ = 0;
  std::uint32_t free_ = 1;
  std::uint32_t threaded_ = 1;
  std::vector<Item> items_;
  Heap<Stamped<Node>> beyond_;
  std::array<std::uint64_t, ring_size / 64> used_{};
  std::array<std::uint32_t, ring_size> heads_{};
};

}  // namespace cairnway
