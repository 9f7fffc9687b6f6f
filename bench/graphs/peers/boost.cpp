#include <boost/graph/bellman_ford_shortest_paths.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/floyd_warshall_shortest.hpp>
#include <boost/graph/johnson_all_pairs_shortest.hpp>
#include <memory>

#include "peers.hpp"

namespace cairnway::bench {
namespace {

template <class Weight>
struct State {
  struct Arc {
    Weight weight;
  };
  using Graph =
      boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                         boost::no_property, std::uint32_t, std::uint32_t>;

  State(const PeerRows& rows, const Weight* given, std::size_t row_count)
      : costs(row_count, std::vector<Weight>(rows.nodes)) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
    std::vector<Arc> arcs;
    for (std::uint32_t node = 0; node < rows.nodes; ++node) {
      for (std::uint32_t arc = rows.first[node]; arc < rows.first[node + 1]; ++arc) {
        ends.emplace_back(node, rows.heads[arc]);
        arcs.push_back({given[arc]});
      }
    }
    graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(), rows.nodes);
  }

  auto weights() { return boost::weight_map(get(&Arc::weight, graph)); }
  auto weights_and_costs() {
    return weights().distance_map(
        boost::make_iterator_property_map(costs.front().begin(), get(boost::vertex_index, graph)));
  }

  double checksum() const {
    double sum = 0;
    for (const std::vector<Weight>& row : costs) {
      for (const Weight cost : row) {
        sum += cost < std::numeric_limits<Weight>::max() ? cost : 0;
      }
    }
    return sum;
  }

  Graph graph;
  std::vector<std::vector<Weight>> costs;
};

template <class Weight, class Search>
Peer peer_of(const PeerRows& rows, const Weight* weights, std::size_t row_count, Search search) {
  const auto state = std::make_shared<State<Weight>>(rows, weights, row_count);
  return {[=](std::uint32_t start) { search(*state, start); }, [=] { return state->checksum(); }};
}

template <class Search>
Peer peer_of(const PeerRows& rows, std::size_t row_count, Search search) {
  return rows.real != nullptr ? peer_of(rows, rows.real, row_count, search)
                              : peer_of(rows, rows.whole, row_count, search);
}

}  // namespace

Peer boost_dijkstra(const PeerRows& rows, bool with_colour_map) {
  return peer_of(rows, 1, [with_colour_map](auto& state, std::uint32_t start) {
    if (with_colour_map) {
      boost::dijkstra_shortest_paths(state.graph, start, state.weights_and_costs());
    } else {
      boost::dijkstra_shortest_paths_no_color_map(state.graph, start, state.weights_and_costs());
    }
  });
}

Peer boost_bellman_ford(const PeerRows& rows) {
  return peer_of(rows, 1, [](auto& state, std::uint32_t start) {
    boost::bellman_ford_shortest_paths(state.graph, state.weights_and_costs().root_vertex(start));
  });
}

Peer boost_floyd_warshall(const PeerRows& rows) {
  return peer_of(rows, rows.nodes, [](auto& state, std::uint32_t /*start*/) {
    boost::floyd_warshall_all_pairs_shortest_paths(state.graph, state.costs, state.weights());
  });
}

Peer boost_johnson(const PeerRows& rows) {
  return peer_of(rows, rows.nodes, [](auto& state, std::uint32_t /*start*/) {
    boost::johnson_all_pairs_shortest_paths(state.graph, state.costs, state.weights());
  });
}

}  // namespace cairnway::bench
