#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cairnway/search/heap.hpp"
#include "search/rounds.hpp"

namespace cairnway {

/// What the queues for `run_best_first` pop: a node, and a key that no entry left undercuts.
template <class Node>
struct Keyed {
  std::uint64_t key;
  Node node;
};

/// An entry that goes before older ones with the same key. On open ground that sends A* straight to
/// the goal, and not over every cell that lies on some shortest path.
template <class Node>
struct Stamped {
  std::uint64_t key;
  std::uint32_t stamp;
  Node node;

  friend bool operator<(const Stamped& a, const Stamped& b) {
    return a.key < b.key + (a.stamp > b.stamp ? 1 : 0);
  }
};

/// The beginner's open list, which is scanned for its best entry.
template <class Entry>
class ScannedList {
 public:
  bool empty() const { return entries_.empty(); }
  std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }
  void clear() { entries_.clear(); }
  void push(Entry entry) {
    entries_.push_back(entry);
    best_is_last_ = false;
  }

  /// Scans for the best entry, and moves it to the end.
  const Entry& top() {
    if (!best_is_last_) {
      std::iter_swap(std::min_element(entries_.begin(), entries_.end()), entries_.end() - 1);
      best_is_last_ = true;
    }
    return entries_.back();
  }

  Entry pop() {
    const Entry entry = top();
    entries_.pop_back();
    best_is_last_ = false;
    return entry;
  }

 private:
  std::vector<Entry> entries_;
  bool best_is_last_ = false;
};

/// Pops in exact order of key from a `Heap` or a `ScannedList` of stamped entries.
template <class Node, class Container>
class OrderedQueue {
 public:
  bool empty() const { return entries_.empty(); }
  std::size_t bytes() const { return entries_.bytes(); }
  void clear() {
    entries_.clear();
    stamp_ = 0;
  }
  void push(std::uint64_t key, Node node) { entries_.push({key, stamp_++, node}); }
  Keyed<Node> pop() {
    const Stamped<Node> entry = entries_.pop();
    return {entry.key, entry.node};
  }

  /// For `Rounds`. A round is one node, so that the order stays exact.
  template <class EntryAt>
  void push_each(std::size_t count, EntryAt&& entry_at) {
    for (std::size_t index = 0; index < count; ++index) {
      const Keyed<Node> entry = entry_at(index);
      push(entry.key, entry.node);
    }
  }
  std::uint64_t lowest_key() { return entries_.top().key; }
  std::size_t pop_some(Node* nodes, RoundSize /*size*/) {
    *nodes = pop().node;
    return 1;
  }

 private:
  Container entries_;
  std::uint32_t stamp_ = 0;
};

template <class Node>
using BinaryHeapQueue = OrderedQueue<Node, Heap<Stamped<Node>, 2>>;
template <class Node>
using ListQueue = OrderedQueue<Node, ScannedList<Stamped<Node>>>;

/// First in, first out; or last in, first out.
template <class Entry>
class PlainQueue {
 public:
  bool empty() const { return first_ == entries_.size(); }
  std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }
  void reset(bool last_in_first_out) {
    entries_.clear();
    first_ = 0;
    is_stack_ = last_in_first_out;
  }
  void push(Entry entry) { entries_.push_back(entry); }

  Entry pop() {
    if (is_stack_) {
      const Entry entry = entries_.back();
      entries_.pop_back();
      return entry;
    }
    if (first_ > 1024 && first_ > entries_.size() / 2) {
      entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(first_));
      first_ = 0;
    }
    return entries_[first_++];
  }

 private:
  std::vector<Entry> entries_;
  std::size_t first_ = 0;
  bool is_stack_ = false;
};

}  // namespace cairnway
