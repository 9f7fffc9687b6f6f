#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace cairnway {

/// A d-ary heap that pops the entry that is first under `Before`. Unlike `std::priority_queue` it
/// orders ties in the same way on every platform, and it keeps its memory when cleared.
template <class Entry, std::size_t Arity = 4, class Before = std::less<>>
class Heap {
 public:
  /// Whether every entry has been popped.
  bool empty() const { return entries_.empty(); }
  /// Counts repeated entries too.
  std::size_t size() const { return entries_.size(); }
  /// The memory that it holds, which only grows.
  std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }
  /// Drops the entries, and keeps their memory.
  void clear() { entries_.clear(); }
  /// The entry that `pop` would give. There must be one.
  const Entry& top() const { return entries_.front(); }
  /// Every entry, in no useful order.
  const std::vector<Entry>& entries() const { return entries_; }

  /// In logarithmic time.
  void push(Entry entry) {
    entries_.push_back(entry);
    sift_up(entries_.size() - 1, entry);
  }

  /// Takes out the first entry. There must be one.
  Entry pop() {
    const Entry first = entries_.front();
    const Entry last = entries_.back();
    entries_.pop_back();
    if (!entries_.empty()) {
      // The last entry nearly always belongs at the bottom, so sink the hole without testing it.
      sift_up(sink_hole(), last);
    }
    return first;
  }

 private:
  std::size_t sink_hole() {
    Entry* const entries = entries_.data();
    const std::size_t count = entries_.size();
    std::size_t hole = 0;
    std::size_t first_child = 1;
    for (; first_child + Arity <= count; first_child = hole * Arity + 1) {
      const std::size_t best = best_of(first_child, Arity);
      entries[hole] = entries[best];
      hole = best;
    }
    if (first_child < count) {
      const std::size_t best = best_of(first_child, count - first_child);
      entries[hole] = entries[best];
      hole = best;
    }
    return hole;
  }

  std::size_t best_of(std::size_t first, std::size_t count) const {
    std::size_t best = first;
    for (std::size_t offset = 1; offset < count; ++offset) {
      best = Before{}(entries_[first + offset], entries_[best]) ? first + offset : best;
    }
    return best;
  }

  void sift_up(std::size_t hole, const Entry& entry) {
    while (hole > 0) {
      const std::size_t parent = (hole - 1) / Arity;
      if (!Before{}(entry, entries_[parent])) {
        break;
      }
      entries_[hole] = entries_[parent];
      hole = parent;
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace cairnway
