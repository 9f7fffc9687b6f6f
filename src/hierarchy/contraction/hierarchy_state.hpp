#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <variant>

#include "cairnway/hierarchy/contraction_hierarchy.hpp"
#include "hierarchy/contraction/customization_plan.hpp"
#include "hierarchy/contraction/shortcut_costs.hpp"
#include "hierarchy/contraction/shortcut_graph.hpp"

namespace cairnway {

/// `Part<Cost>` for one of the types that may hold sums of `Weight`, the narrowest first.
template <template <class> class Part, class Weight>
using ForAnyCost = std::conditional_t<std::is_integral_v<Weight>,
                                      std::variant<Part<std::uint32_t>, Part<std::uint64_t>>,
                                      std::variant<Part<double>>>;

template <class Weight>
struct ContractionHierarchy<Weight>::State {
  ShortcutGraph graph;
  /// Missing after `load`, until weights change.
  std::optional<CustomizationPlan> plan;
  ForAnyCost<ShortcutCosts, Weight> metric;
  /// No route without loops costs more.
  double cost_bound = 0;
  /// Whether some arc may add nothing to a cost, so that a best route could hold a loop.
  bool free_arcs = false;
};

}  // namespace cairnway
