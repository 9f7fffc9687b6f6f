#include <lemon/bellman_ford.h>
#include <lemon/static_graph.h>

#include <memory>

#include "peers.hpp"

namespace cairnway::bench {
namespace {

template <class Weight>
Peer peer_of(const PeerRows& rows, const Weight* given) {
  using Graph = lemon::StaticDigraph;
  using Weights = Graph::ArcMap<Weight>;
  struct State {
    Graph graph;
    Weights weights{graph};
    lemon::BellmanFord<Graph, Weights> search{graph, weights};
  };
  std::vector<std::pair<int, int>> ends;
  for (std::uint32_t node = 0; node < rows.nodes; ++node) {
    for (std::uint32_t arc = rows.first[node]; arc < rows.first[node + 1]; ++arc) {
      ends.emplace_back(node, rows.heads[arc]);
    }
  }
  const auto state = std::make_shared<State>();
  state->graph.build(static_cast<int>(rows.nodes), ends.begin(), ends.end());
  for (std::size_t arc = 0; arc < ends.size(); ++arc) {
    state->weights[Graph::arc(static_cast<int>(arc))] = given[arc];
  }
  const auto checksum = [state] {
    double sum = 0;
    for (Graph::NodeIt node(state->graph); node != lemon::INVALID; ++node) {
      sum += state->search.reached(node) ? state->search.dist(node) : 0;
    }
    return sum;
  };
  return {[state](std::uint32_t start) { state->search.run(Graph::node(static_cast<int>(start))); },
          checksum};
}

}  // namespace

Peer lemon_bellman_ford(const PeerRows& rows) {
  return rows.real != nullptr ? peer_of(rows, rows.real) : peer_of(rows, rows.whole);
}

}  // namespace cairnway::bench
