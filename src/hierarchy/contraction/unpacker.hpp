#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/large_vector.hpp"
#include "hierarchy/contraction/shortcut_costs.hpp"

namespace cairnway {

/// Replaces legs by the arcs that they stand for. Recursion would wait for memory at every step, so
/// it splits all legs at once, level by level, and keeps their order in a linked list.
class Unpacker {
 public:
  /// Appends the arcs and their heads. False if there would be more than `max_arcs`.
  bool unpack(std::span<const Halves> halves, std::span<const std::uint32_t> legs,
              std::size_t max_arcs, std::vector<std::uint32_t>& arcs,
              std::vector<std::uint32_t>& nodes);

  /// Cuts out every stretch between two visits to a node. Arcs that cost nothing allow those.
  void remove_loops(std::uint32_t node_count, std::vector<std::uint32_t>& arcs,
                    std::vector<std::uint32_t>& nodes);

 private:
  struct Piece {
    Halves halves;
    std::uint32_t next;
  };

  void split_level(std::span<const Halves> halves);

  LargeVector<Piece> pieces_;
  /// The pieces that may be legs still. Each has its leg in `halves.first`.
  LargeVector<std::uint32_t> level_;
  LargeVector<std::uint32_t> next_level_;
  /// Where each node last stood in a path. It is never cleared, so entries are checked.
  std::vector<std::uint32_t> positions_;
};

}  // namespace cairnway
