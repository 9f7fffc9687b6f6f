#pragma once

#include <cstddef>

#include "cairnway/graph/graph.hpp"

namespace cairnway::graphs {

/// The connected parts of a graph, with edges taken both ways. Nodes in different parts have no
/// route between them; on a directed graph, nodes in the same part may have none either.
class Parts {
 public:
  explicit Parts(const Graph& graph);

  std::size_t count() const { return count_; }
  /// The lowest node of the part that `node` is in.
  NodeId part_of(NodeId node) const { return lowest_[node]; }
  std::size_t bytes() const { return bytes_of(lowest_); }

 private:
  LargeVector<NodeId> lowest_;
  std::size_t count_ = 0;
};

}  // namespace cairnway::graphs
