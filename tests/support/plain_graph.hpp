#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "cairnway/core/random.hpp"

namespace cairnway::testing {

struct PlainEdge {
  std::uint32_t from;
  std::uint32_t to;
  std::int64_t weight;
};

/// A graph as a bare list of edges, for references and generators.
struct PlainGraph {
  std::uint32_t nodes = 0;
  std::vector<PlainEdge> edges;
  bool directed = true;
  /// The nodes below this are never passed through.
  std::uint32_t zones = 0;

  /// The edges, and on an undirected graph each of them the other way too.
  std::vector<PlainEdge> arcs() const;
};

// Generators. Weights run from `least` to `most`.

/// Edges between any nodes, so with parallel edges and self-loops.
PlainGraph scattered_graph(Random& random, std::uint32_t nodes, std::size_t edges,
                           std::int64_t least, std::int64_t most);
/// Like a road network: a lattice of two-way streets that lacks three in ten.
PlainGraph street_graph(Random& random, std::uint32_t width, std::uint32_t height,
                        std::int64_t least, std::int64_t most);
/// Like a social network: each new node befriends others in proportion to their friends.
PlainGraph social_graph(Random& random, std::uint32_t nodes, std::uint32_t friends,
                        std::int64_t least, std::int64_t most);
/// Arcs that each run at most `reach` nodes forwards, so that there is no cycle.
PlainGraph acyclic_graph(Random& random, std::uint32_t nodes, std::uint32_t reach,
                         std::int64_t least, std::int64_t most);
/// A lattice with cheap rungs and dear, uneven rails, on which plain SPFA is quadratic.
PlainGraph strip_graph(Random& random, std::uint32_t width, std::uint32_t length);

/// Adds a random potential below `range` at each node, which turns arcs negative but no cycle.
void add_potentials(Random& random, PlainGraph& graph, std::int64_t range);
void shuffle_nodes(Random& random, PlainGraph& graph);

// References.

inline constexpr std::int64_t plain_none = std::numeric_limits<std::int64_t>::max();
inline constexpr std::int64_t plain_unbounded = std::numeric_limits<std::int64_t>::min();

/// The cheapest walks of at most `max_edges` edges, by the textbook rounds.
std::vector<std::int64_t> plain_walks(const PlainGraph& graph,
                                      const std::vector<std::uint32_t>& starts,
                                      std::size_t max_edges);
/// The same without a limit, with `plain_unbounded` beyond a negative cycle.
std::vector<std::int64_t> plain_distances(const PlainGraph& graph,
                                          const std::vector<std::uint32_t>& starts);
/// The cost of every sequence of different nodes that joins two nodes, cheapest first.
std::vector<std::int64_t> plain_simple_paths(const PlainGraph& graph, std::uint32_t start,
                                             std::uint32_t goal);

}  // namespace cairnway::testing
