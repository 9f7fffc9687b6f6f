#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "cairnway/core/status.hpp"
#include "cairnway/search/best_first.hpp"
#include "cairnway/search/heap.hpp"

namespace cairnway {

/// The answer of a search on a graph that exists only as a function.
template <class Node, class Cost>
struct ImplicitPath {
  /// `ok`, `unreachable` or `out_of_budget`; `overflow` if only paths too dear for `Cost` are left;
  /// `error` if a step cost less than nothing.
  Status status = Status::error;
  Cost cost{};  ///< The sum of the steps, if the status is `ok`.
  /// From the start to the goal, both included.
  std::vector<Node> nodes;
  std::uint64_t expanded = 0;  ///< How often `neighbours` was called.

  /// Whether a goal was reached.
  explicit operator bool() const { return status == Status::ok; }
};

/// The estimate that makes A* Dijkstra's search.
struct NoEstimate {
  /// Always 0.
  template <class Node>
  int operator()(const Node& /*node*/) const {
    return 0;
  }
};

namespace implicit {

template <class Node, class Cost, class Hash, class Neighbours, class IsGoal, class Estimate>
class Space {
 public:
  /// Ties go to the entry that has come furthest and then to the node that was met first.
  struct Entry {
    Cost key;
    Cost cost;
    std::size_t index;

    friend bool operator<(const Entry& a, const Entry& b) {
      return a.key != b.key     ? a.key < b.key
             : a.cost != b.cost ? b.cost < a.cost
                                : a.index < b.index;
    }
  };

  Space(Neighbours& neighbours, IsGoal& is_goal, Estimate& estimate)
      : neighbours_(neighbours), is_goal_(is_goal), estimate_(estimate) {}

  void offer(const Node& node, std::size_t parent, Cost cost, Heap<Entry>& queue) {
    const auto [known, is_new] = indexes_.try_emplace(node, records_.size());
    const std::size_t index = known->second;
    if (is_new) {
      records_.push_back({&known->first, cost, parent});
    } else if (cost < records_[index].cost) {
      records_[index] = {&known->first, cost, parent};
    } else {
      return;
    }
    const auto remaining = std::max(Cost{}, static_cast<Cost>(estimate_(node)));
    if (fits(cost, remaining)) {
      queue.push({static_cast<Cost>(cost + remaining), cost, index});
    }
  }

  Visit visit(const Entry& entry) {
    if (records_[entry.index].cost < entry.cost) {
      return Visit::skip;
    }
    last_ = entry.index;
    return is_goal_(*records_[last_].node) ? Visit::finish : Visit::expand;
  }

  void expand(const Entry& entry, Heap<Entry>& queue) {
    neighbours_(*records_[entry.index].node, [&](const Node& next, Cost step) {
      if (!(step >= Cost{})) {
        bad_step_ = true;
      } else if (fits(entry.cost, step)) {
        offer(next, entry.index, static_cast<Cost>(entry.cost + step), queue);
      }
    });
    if (bad_step_) {
      queue.clear();
    }
  }

  void finish(ImplicitPath<Node, Cost>& path) const {
    if (path.status == Status::unreachable && (bad_step_ || overflowed_)) {
      path.status = bad_step_ ? Status::error : Status::overflow;
    }
    if (path.status == Status::ok) {
      path.cost = records_[last_].cost;
      for (std::size_t index = last_; index != 0; index = records_[index].parent) {
        path.nodes.push_back(*records_[index].node);
      }
      path.nodes.push_back(*records_.front().node);
      std::reverse(path.nodes.begin(), path.nodes.end());
    }
  }

 private:
  struct Record {
    const Node* node;
    Cost cost;
    std::size_t parent;
  };

  bool fits(Cost cost, Cost more) {
    const bool fits = more <= std::numeric_limits<Cost>::max() - cost;
    // An infinite step is no step, rather than an overflow.
    overflowed_ |= !fits && more <= std::numeric_limits<Cost>::max();
    return fits;
  }

  Neighbours& neighbours_;
  IsGoal& is_goal_;
  Estimate& estimate_;
  std::unordered_map<Node, std::size_t, Hash> indexes_;
  std::vector<Record> records_;
  std::size_t last_ = 0;
  bool bad_step_ = false;
  bool overflowed_ = false;
};

}  // namespace implicit

/// A* on a graph that exists only as a function, such as a puzzle or a voxel world.
///
/// `neighbours(node, step)` calls `step(next, cost)` for each move, and `is_goal(node)` ends the
/// search. The path is the cheapest if `estimate(node)` is never more than the cost that remains.
/// On an endless graph, `budget` caps the expansions. `Node` needs `==` and a `Hash`.
template <class Cost, class Node, class Hash = std::hash<Node>, class Neighbours, class IsGoal,
          class Estimate = NoEstimate>
ImplicitPath<Node, Cost> find_implicit_path(const Node& start, Neighbours neighbours,
                                            IsGoal is_goal, Estimate estimate = {},
                                            std::uint64_t budget = unlimited) {
  using Space = implicit::Space<Node, Cost, Hash, Neighbours, IsGoal, Estimate>;
  Space space(neighbours, is_goal, estimate);
  Heap<typename Space::Entry> queue;
  space.offer(start, 0, Cost{}, queue);
  ImplicitPath<Node, Cost> path;
  path.status = run_best_first(space, queue, path.expanded, budget);
  space.finish(path);
  return path;
}

}  // namespace cairnway
