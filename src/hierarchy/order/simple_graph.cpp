#include "hierarchy/order/simple_graph.hpp"

#include <numeric>

namespace cairnway {

SimpleGraph SimpleGraph::from_arcs(std::uint32_t node_count, std::span<const std::uint32_t> tails,
                                   std::span<const std::uint32_t> heads) {
  SimpleGraph repeated;
  repeated.first.assign(node_count + 1, 0);
  for (std::size_t arc = 0; arc < tails.size(); ++arc) {
    ++repeated.first[tails[arc]];
    ++repeated.first[heads[arc]];
  }
  std::partial_sum(repeated.first.begin(), repeated.first.end(), repeated.first.begin());
  repeated.neighbours.resize(2 * tails.size());
  for (std::size_t arc = 0; arc < tails.size(); ++arc) {
    repeated.neighbours[--repeated.first[tails[arc]]] = heads[arc];
    repeated.neighbours[--repeated.first[heads[arc]]] = tails[arc];
  }

  SimpleGraph simple;
  simple.first.reserve(node_count + 1);
  simple.neighbours.reserve(tails.size());
  std::vector<std::uint32_t> last_joined_to(node_count, nowhere);
  for (std::uint32_t node = 0; node < node_count; ++node) {
    last_joined_to[node] = node;
    for (const std::uint32_t neighbour : repeated.around(node)) {
      if (last_joined_to[neighbour] != node) {
        last_joined_to[neighbour] = node;
        simple.neighbours.push_back(neighbour);
      }
    }
    simple.end_row();
  }
  return simple;
}

SimpleGraph SimpleGraph::renumbered(std::span<const std::uint32_t> order) const {
  SimpleGraph result;
  result.first.resize(first.size());
  result.neighbours.resize(neighbours.size());
  std::vector<std::uint32_t> unfilled_end(size());
  for (std::uint32_t node = 0; node < size(); ++node) {
    result.first[node + 1] = result.first[node] + degree(order[node]);
    unfilled_end[order[node]] = result.first[node + 1];
  }
  for (std::uint32_t node = 0; node < size(); ++node) {
    for (const std::uint32_t neighbour : around(order[node])) {
      result.neighbours[--unfilled_end[neighbour]] = node;
    }
  }
  return result;
}

}  // namespace cairnway
