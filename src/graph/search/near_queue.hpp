#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "cairnway/search/heap.hpp"

namespace cairnway::graphs {

/// A heap with its first few entries in a sorted array. The searches of long, thin graphs never
/// hold more, and there a push mispredicts one branch and a pop none.
template <class Entry>
class NearQueue {
 public:
  explicit NearQueue(Heap<Entry>& rest) : rest_(rest) {}

  bool empty() const { return size_ == 0 && rest_.empty(); }
  void clear() {
    size_ = 0;
    rest_.clear();
  }

  void push(Entry entry) {
    if (size_ == near_.size()) {
      spill();
    }
    if (!rest_.empty() && rest_.top() < entry) {
      rest_.push(entry);
      return;
    }
    std::size_t hole = size_++;
    for (; hole > 0 && near_[hole - 1] < entry; --hole) {
      near_[hole] = near_[hole - 1];
    }
    near_[hole] = entry;
  }

  std::size_t size() const { return size_ + rest_.size(); }

  /// Drops the entries that cost more than `known` says of their nodes, which is quicker than
  /// popping them one by one. `spare` is scratch memory.
  template <class Number>
  void drop_stale(const Number* known, std::vector<Entry>& spare) {
    const auto keep_current = [known](std::span<Entry> entries) {
      std::size_t kept = 0;
      for (const Entry entry : entries) {
        entries[kept] = entry;
        kept += static_cast<std::size_t>(entry.cost == known[entry.node]);
      }
      return kept;
    };
    size_ = keep_current({near_.data(), size_});
    spare = rest_.entries();
    rest_.clear();
    for (const Entry entry : std::span(spare).first(keep_current(spare))) {
      rest_.push(entry);
    }
  }

  Entry pop() { return size_ > 0 ? near_[--size_] : rest_.pop(); }

 private:
  /// Moves the dearer half of the array to the heap.
  void spill() {
    size_ /= 2;
    for (std::size_t index = 0; index < size_; ++index) {
      rest_.push(near_[index]);
    }
    std::copy(near_.begin() + size_, near_.end(), near_.begin());
  }

  /// The dearest first. None is dearer than any entry of `rest_`.
  std::array<Entry, 64> near_;
  std::size_t size_ = 0;
  Heap<Entry>& rest_;
};

}  // namespace cairnway::graphs
