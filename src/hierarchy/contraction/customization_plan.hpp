#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hierarchy/contraction/min_plus.hpp"
#include "hierarchy/contraction/shortcut_graph.hpp"

namespace cairnway {

/// What the costs of each node's shortcuts depend on. Only new weights need it.
struct CustomizationPlan {
  /// An arc that runs along one of the node's shortcuts.
  struct Input {
    std::uint32_t leg;
    std::uint32_t arc;
    std::uint32_t head;
  };

  /// Consecutive ranks that one worker takes.
  struct Task {
    Rank begin = 0;
    Rank end = 0;
  };

  /// `graph` must have been contracted from `arcs`.
  CustomizationPlan(const ShortcutGraph& graph, const ArcList& arcs);

  std::size_t bytes() const { return bytes_of(first_input, inputs, first_fan, fans); }

  /// By rank, in the order of the arcs.
  LargeVector<std::uint32_t> first_input;
  LargeVector<Input> inputs;
  /// By the rank of their pivot, from the lowest chain up.
  LargeVector<std::uint32_t> first_fan;
  LargeVector<Fan> fans;
  /// A task's descendants are in the task itself or in earlier rounds.
  std::vector<std::vector<Task>> rounds;
};

}  // namespace cairnway
