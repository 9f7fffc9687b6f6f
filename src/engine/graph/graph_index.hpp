#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/engine/graph_answers.hpp"
#include "cairnway/graph/graph.hpp"

namespace cairnway {

/// What `prepare` builds for a graph. Its nodes are the rows of `Graph::adjacency()`, which the
/// engine has checked, and no weight is negative. Its `const` members may run on many threads.
class GraphIndex {
 public:
  virtual ~GraphIndex() = default;

  /// Replaces `nodes` by those of a shortest path. Returns `ok` or `unreachable`.
  virtual Status find_path(NodeId start, NodeId goal, std::vector<NodeId>& nodes,
                           std::uint64_t& expanded) const = 0;

  /// Replaces `costs` by a row for each start. Returns `ok` or `cancelled`.
  virtual Status table(std::span<const NodeId> starts, std::span<const NodeId> goals,
                       CostArray& costs, const Job& job) const = 0;

  /// Follows an edit that changed, closed or added the arcs from each `start` to its `goal`.
  /// Returns false if it cannot, and is then discarded.
  virtual bool update(const Graph& graph, std::span<const GraphTrip> changed) = 0;

  virtual std::size_t bytes() const = 0;
};

/// Builds the index of a graph that has no negative weight.
Result<std::unique_ptr<GraphIndex>> build_graph_index(const Graph& graph, const Job& job);

}  // namespace cairnway
