#pragma once

#include <cstdint>
#include <span>

#include "hierarchy/contraction/customization_plan.hpp"
#include "hierarchy/contraction/shortcut_costs.hpp"
#include "hierarchy/contraction/shortcut_graph.hpp"

namespace cairnway {

/// Turns the weights of the arcs into the costs of shortcuts and labels.
template <class Cost, class Weight>
struct Customizer {
  const ShortcutGraph& graph;
  const CustomizationPlan& plan;
  std::span<const Weight> weights;
  ShortcutCosts<Cost>& result;

  /// Computes everything. False if the job was cancelled.
  bool compute(const Job& job) const;
};

/// Computes again what depends on the `changed` arcs, with the same result as `compute`.
template <class Cost, class Weight>
void repair_costs(const Customizer<Cost, Weight>& shared, const ArcList& arcs,
                  std::span<const std::uint32_t> changed);

}  // namespace cairnway
