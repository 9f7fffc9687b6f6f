#include "hierarchy/order/peeling.hpp"

#include <numeric>

namespace cairnway {
namespace {

/// Eliminating a node with up to three neighbours never adds to the number of edges.
constexpr std::uint32_t max_peeled_degree = 3;
/// A round that removes less than one node in so many is the last for its degree.
constexpr std::uint32_t least_yield = 32;

enum class Fate : std::uint8_t { open, eliminated, kept };

/// Chooses nodes of which no two are neighbours, so that a chain becomes a balanced tree.
std::vector<Fate> choose_independent(const SimpleGraph& graph, std::uint32_t max_degree) {
  std::vector<Fate> fates(graph.size(), Fate::open);
  for (std::uint32_t degree = 1; degree <= max_degree; ++degree) {
    for (std::uint32_t node = 0; node < graph.size(); ++node) {
      if (fates[node] != Fate::open || graph.degree(node) > degree) {
        continue;
      }
      fates[node] = Fate::eliminated;
      for (const std::uint32_t neighbour : graph.around(node)) {
        fates[neighbour] = Fate::kept;
      }
    }
  }
  return fates;
}

Subgraph eliminate(const Subgraph& before, const std::vector<Fate>& fates,
                   std::vector<std::uint32_t>& order) {
  const SimpleGraph& graph = before.graph;
  Subgraph after;
  std::vector<std::uint32_t> survivor(graph.size(), nowhere);
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    if (fates[node] == Fate::eliminated) {
      order.push_back(before.originals[node]);
    } else {
      survivor[node] = static_cast<std::uint32_t>(after.originals.size());
      after.originals.push_back(before.originals[node]);
    }
  }

  after.graph.neighbours.reserve(graph.neighbours.size());
  std::vector<std::uint32_t> last_joined_to(graph.size(), nowhere);
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    if (survivor[node] == nowhere) {
      continue;
    }
    last_joined_to[node] = node;
    for (const std::uint32_t& neighbour : graph.around(node)) {
      const bool survives = survivor[neighbour] != nowhere;
      for (const std::uint32_t other :
           survives ? std::span(&neighbour, 1) : graph.around(neighbour)) {
        if (last_joined_to[other] != node) {
          last_joined_to[other] = node;
          after.graph.neighbours.push_back(survivor[other]);
        }
      }
    }
    after.graph.end_row();
  }
  return after;
}

}  // namespace

Subgraph peel(const SimpleGraph& graph, std::vector<std::uint32_t>& order) {
  Subgraph core{graph, std::vector<std::uint32_t>(graph.size())};
  std::iota(core.originals.begin(), core.originals.end(), 0);
  for (std::uint32_t max_degree = 2; max_degree <= max_peeled_degree;) {
    const std::uint32_t size = core.graph.size();
    core = eliminate(core, choose_independent(core.graph, max_degree), order);
    if (size - core.graph.size() <= size / least_yield) {
      ++max_degree;
    }
  }
  return core;
}

}  // namespace cairnway
