#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hierarchy/corners/corner_graph.hpp"

namespace cairnway {

/// How some cells of a block reach a hub: directly to a corner, and on along that corner's label.
struct BlockEntry {
  std::uint64_t cells;
  std::uint32_t hub;
  /// From the corner to the hub.
  std::uint32_t distance;
  Place corner;
  std::uint32_t first_step;
};

/// Merges the labels of the corners that a block sees into one label for the block. Each cell keeps
/// one entry for each hub that is the most important corner on the shortest paths to it.
struct BlockMerger {
  static constexpr std::size_t block_cells = 64;
  /// A distance for each cell of a block.
  struct alignas(64) Distances {
    std::uint32_t cells[block_cells];
  };

  /// A label entry of a corner in view. Those of one hub form a list.
  struct Candidate {
    std::uint32_t view;
    std::uint32_t entry;
    std::uint32_t distance;
    std::uint32_t previous;
  };

  /// One thread's memory. Lists and positions count from 1, so that 0 means none.
  struct Scratch {
    std::vector<Distances> to_view;
    std::vector<Candidate> candidates;
    std::vector<std::uint32_t> last_candidate;
    std::vector<std::uint32_t> hubs;
    std::vector<Distances> to_kept_hub;
    std::vector<std::uint32_t> kept_position;
    std::vector<BlockEntry> options;
  };

  /// Appends the entries of the block that has these views.
  void merge(std::span<const CornerView> views, Scratch& scratch,
             std::vector<BlockEntry>& entries) const;

  const CornerPlane& plane;
  StepLengths lengths;
  const HubLabels<std::uint32_t>& labels;
};

}  // namespace cairnway
