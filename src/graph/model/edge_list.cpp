#include "cairnway/graph/graph.hpp"
#include "graph/model/weights.hpp"

namespace cairnway {

EdgeList::EdgeList(std::initializer_list<Edge> edges) {
  for (const Edge& edge : edges) {
    add(edge.from, edge.to, edge.weight);
  }
}

void EdgeList::reserve(std::size_t count) {
  from.reserve(count);
  to.reserve(count + Adjacency::padding);
  std::visit([count](auto& all) { all.reserve(count + Adjacency::padding); }, weights);
}

void EdgeList::add_wide_weight(GraphCost weight) {
  graphs::widen_for(weights, weight);
  const auto append = [weight]<class Weight>(LargeVector<Weight>& all) {
    all.push_back(graphs::weight_as<Weight>(weight));
  };
  std::visit(append, weights);
}

}  // namespace cairnway
