#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "hierarchy/corners/corner_plane.hpp"
#include "hierarchy/labels/hub_labels.hpp"

namespace cairnway {

/// Whole lengths of the two kinds of step. Without diagonals, one counts as two straight steps.
struct StepLengths {
  std::uint32_t straight = 1;
  std::uint32_t diagonal = 2;

  bool has_diagonals() const { return diagonal < 2 * straight; }

  /// The length of the shortest way over open ground.
  std::uint32_t between(Cell from, Cell to) const {
    const std::uint32_t across = std::abs(to.x - from.x);
    const std::uint32_t down = std::abs(to.y - from.y);
    return std::max(across, down) * straight + std::min(across, down) * (diagonal - straight);
  }
};

/// The cells of one block that reach a corner directly: every shortest way between them over open
/// ground is legal, whatever the order of its steps, and passes no other corner.
struct CornerView {
  std::uint32_t block;
  std::uint32_t corner;
  std::uint64_t cells;
};

/// Corners joined wherever one reaches another directly, and what each block sees of them. Some
/// shortest path between any two cells is direct, or goes directly from corner to corner.
struct CornerGraph {
  WeightedGraph<std::uint32_t> graph;
  /// Where each block's views begin, and where the last one's end.
  std::vector<std::uint32_t> first_view;
  std::vector<CornerView> views;
};

/// Fails with `out_of_budget` if there would be more than `most_items` arcs and views.
Result<CornerGraph> build_corner_graph(const CornerPlane& plane, StepLengths lengths,
                                       std::uint64_t most_items, const Job& job);

}  // namespace cairnway
