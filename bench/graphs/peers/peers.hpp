#pragma once

#include <cstdint>
#include <functional>

namespace cairnway::bench {

/// Compressed rows with one of the two kinds of weight.
struct PeerRows {
  std::uint32_t nodes;
  const std::uint32_t* first;
  const std::uint32_t* heads;
  const std::int32_t* whole;
  const double* real;
};

/// A peer with its own copy of a graph and its arrays allocated. `run` is timed; `checksum` then
/// adds up the finite costs that it found.
struct Peer {
  std::function<void(std::uint32_t start)> run;
  std::function<double()> checksum;
};

// Boost searches `compressed_sparse_row_graph` and LEMON `StaticDigraph`, their fastest graphs.

Peer boost_dijkstra(const PeerRows& rows, bool with_colour_map);
Peer boost_bellman_ford(const PeerRows& rows);
Peer boost_floyd_warshall(const PeerRows& rows);
Peer boost_johnson(const PeerRows& rows);
Peer lemon_bellman_ford(const PeerRows& rows);

/// The (add, min) pairs of 32-bit integers or of doubles that one core does in a second when all
/// of them stay in registers.
double min_plus_limit(bool real);

}  // namespace cairnway::bench
