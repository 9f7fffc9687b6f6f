#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "hierarchy/contraction/min_plus.hpp"
#include "hierarchy/contraction/shortcut_costs.hpp"
#include "hierarchy/contraction/shortcut_graph.hpp"

namespace cairnway {

/// A hierarchy with its weights, as queries read it.
template <class Cost>
struct HierarchyView {
  const ShortcutGraph& graph;
  const ShortcutCosts<Cost>& metric;
  MinPlus<Cost> loops = MinPlus<Cost>::get();
};

/// Half of a query: the costs from a node up to its ancestors, or from them down to it. It needs no
/// queue. It follows the tree to the first node that has a label, and labels give the rest.
template <class Cost>
class Climb {
 public:
  /// Walks through the nodes that have no label.
  void begin(const HierarchyView<Cost>& view, Rank origin, Slope slope);
  /// Completes the costs of the depths below `count`.
  void finish(const HierarchyView<Cost>& view, std::uint32_t count);

  /// By depth.
  const Cost* costs() const { return costs_.data(); }
  std::size_t visited() const { return walked_.size() + gates_.size(); }

  /// Appends the legs between the origin and its ancestor at `depth`, from the origin's end.
  /// False if the costs contradict each other.
  bool trace(const HierarchyView<Cost>& view, std::uint32_t depth,
             std::vector<std::uint32_t>& legs) const;

 private:
  /// A node with a label that the walk has reached.
  struct Gate {
    const ShortcutGraph::Node* node;
    Cost cost;
  };

  bool trace_walk(const HierarchyView<Cost>& view, std::uint32_t depth, Cost cost,
                  std::vector<std::uint32_t>& legs) const;
  bool trace_labels(const HierarchyView<Cost>& view, const ShortcutGraph::Node* node,
                    std::uint32_t depth, std::vector<std::uint32_t>& legs) const;

  Slope slope_ = upward;
  std::uint32_t origin_depth_ = 0;
  LargeVector<Cost> costs_;
  std::vector<const ShortcutGraph::Node*> walked_;
  /// From the deepest up.
  std::vector<Gate> gates_;
};

}  // namespace cairnway
