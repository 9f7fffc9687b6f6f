#include "cairnway/graph/adjacency.hpp"

#include <algorithm>
#include <numeric>

namespace cairnway {

ArcId Adjacency::cheapest_arc(NodeId from, NodeId to) const {
  ArcId best = no_arc;
  for (ArcId arc = first[from]; arc < first[from + 1]; ++arc) {
    if (heads[arc] == to && (best == no_arc || weight(arc) < weight(best))) {
      best = arc;
    }
  }
  return best;
}

Adjacency Adjacency::reversed() const {
  Adjacency turned;
  turned.first.assign(first.size(), 0);
  for (ArcId arc = 0; arc < arc_count(); ++arc) {
    ++turned.first[heads[arc]];
  }
  std::partial_sum(turned.first.begin(), turned.first.end(), turned.first.begin());
  turned.heads.assign(arc_count() + padding, 0);

  // Each row fills from its end, which leaves `first` at the starts of the rows.
  const auto fill = [&]<class Weight>(const LargeVector<Weight>& forward) {
    LargeVector<Weight> backward(turned.heads.size(), 0);
    for (NodeId node = node_count(); node-- > 0;) {
      for (ArcId arc = first[node + 1]; arc-- > first[node];) {
        const ArcId slot = --turned.first[heads[arc]];
        turned.heads[slot] = node;
        backward[slot] = forward[arc];
      }
    }
    turned.weights = std::move(backward);
  };
  std::visit(fill, weights);
  return turned;
}

std::size_t Adjacency::bytes() const {
  return bytes_of(first, heads) +
         std::visit([](const auto& all) { return bytes_of(all); }, weights);
}

}  // namespace cairnway
