#pragma once

#include <cstdint>
#include <limits>

#include "cairnway/core/status.hpp"

namespace cairnway {

/// A budget that never runs out.
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// What a space makes of an entry that has left the queue.
enum class Visit : std::uint8_t {
  skip,    ///< A better entry for its node has been seen.
  expand,  ///< Its successors are wanted.
  finish,  ///< The search has its answer.
};

/// The observer that compiles away.
struct NoObserver {
  /// Does nothing.
  template <class Entry>
  void operator()(const Entry& /*expanded*/) const {}
};

/// The one best-first loop. The queue decides the order, so it is Dijkstra's search, A*, jump point
/// search, breadth-first or depth-first search by its arguments alone.
///
/// `Queue` has `empty()` and `pop()`. `Space` has `visit(entry)`, which returns a `Visit`, and
/// `expand(entry, queue)`, which pushes the successors that it improves, with their estimates.
/// `observer(entry)` sees each expansion and `expanded` counts them.
///
/// Returns `ok` when the space finishes and `unreachable` when the queue empties. After `budget`
/// expansions it returns `out_of_budget`; all state is in the arguments, so another call resumes.
template <class Space, class Queue, class Observer = NoObserver>
Status run_best_first(Space& space, Queue& queue, std::uint64_t& expanded,
                      std::uint64_t budget = unlimited, Observer&& observer = {}) {
  Status status = Status::unreachable;
  std::uint64_t spent = 0;
  while (!queue.empty()) {
    if (spent == budget) {
      status = Status::out_of_budget;
      break;
    }
    const auto entry = queue.pop();
    const Visit visit = space.visit(entry);
    if (visit == Visit::skip) {
      continue;
    }
    if (visit == Visit::finish) {
      status = Status::ok;
      break;
    }
    ++spent;
    observer(entry);
    space.expand(entry, queue);
  }
  expanded += spent;
  return status;
}

}  // namespace cairnway
