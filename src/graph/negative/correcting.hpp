#pragma once

#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/status.hpp"
#include "cairnway/search/best_first.hpp"
#include "graph/network.hpp"

namespace cairnway::graphs {

/// The order in which a label-correcting search scans the nodes whose costs have fallen.
enum class Schedule : std::uint8_t {
  rounds,    ///< Bellman (1958) and Ford (1956): round after round, in the order of the nodes.
  queue,     ///< Moore (1959), also known as SPFA: first in, first out.
  adaptive,  ///< Rounds in topological order where the graph nearly has one, else the queue.
};

/// What a search with any weights is asked.
struct CorrectingQuery {
  Nodes starts;
  Schedule schedule = Schedule::adaptive;
  /// Stop at the first negative cycle, which leaves the costs void.
  bool stop_at_cycle = false;
  /// Without them a quicker search may be tried first.
  bool needs_parents = true;
  /// The costs are only potentials, so the last digits of doubles do not matter.
  bool may_drift = false;
  std::uint64_t budget = unlimited;
  /// Null, or where to list the nodes that are scanned.
  std::vector<NodeId>* trace = nullptr;
};

/// A closed walk: its first node is also its last.
using Cycle = std::vector<NodeId>;

/// What a search with any weights finds.
struct Corrected {
  /// `unbounded` exactly where a route can take in a negative cycle.
  CostArray costs;
  /// The node before each. From an unbounded node they lead to the first node of one of `cycles`.
  LargeVector<NodeId> parents;
  /// Negative cycles that share no node, from which every unbounded node can be reached.
  std::vector<Cycle> cycles;
  std::uint64_t scanned = 0;

  /// A negative cycle from which the unbounded `node` can be reached.
  const Cycle& cycle_before(NodeId node) const;
};

/// Whether nearly all arcs run to a node with a higher number.
bool is_nearly_in_order(const Adjacency& arcs);

/// The costs from the nearest start. Returns `ok`, even with cycles, `out_of_budget` or
/// `cancelled`.
Status correct_labels(const Network& network, const CorrectingQuery& query, Corrected& answer,
                      const Job& job = {});

}  // namespace cairnway::graphs
