// Building a hierarchy and changing its weights.

#include <algorithm>
#include <cmath>
#include <utility>

#include "hierarchy/contraction/customizer.hpp"
#include "hierarchy/contraction/hierarchy_state.hpp"
#include "hierarchy/order/dissection.hpp"

namespace cairnway {
namespace {

constexpr std::size_t max_arcs = (std::size_t{1} << 31) - 1;
/// When more than one arc in so many has changed, starting afresh is quicker than repairing.
constexpr std::size_t arcs_per_repair = 1000;

/// A separator becomes a clique, so its own triangles must fit the budget.
std::uint32_t max_separator(const HierarchyBudget& budget) {
  std::uint64_t size = 1;
  while (size < 1 << 16 && size * size * size / 6 <= budget.triangles &&
         size * size / 2 <= budget.shortcuts) {
    ++size;
  }
  return static_cast<std::uint32_t>(size);
}

Error cancelled() {
  return {"cancelled", Status::cancelled};
}

template <class Weight>
double open_weight(Weight weight) {
  return weight == no_route<Weight> ? 0 : static_cast<double>(weight);
}

/// Doubles can vanish in a sum whatever their size.
template <class Weight>
bool may_be_free(Weight weight) {
  return std::is_floating_point_v<Weight> || weight == 0;
}

/// A route without loops takes each arc, and leaves each node, at most once.
template <class Weight>
double bound_costs(const ArcList& arcs, std::span<const Weight> weights) {
  if constexpr (std::is_integral_v<Weight>) {
    constexpr std::uint32_t narrow_limit = infinite<std::uint32_t>;
    std::int64_t total = 0;
    for (const Weight weight : weights) {
      total += weight == no_route<Weight> ? 0 : std::min<Weight>(weight, narrow_limit);
    }
    // The room that is left lets repairs raise the bound without a change of type.
    if (total < narrow_limit / 4 * 3) {
      return static_cast<double>(total);
    }
  }
  LargeVector<Weight> dearest_exit(arcs.node_count, 0);
  for (std::size_t arc = 0; arc < weights.size(); ++arc) {
    Weight& dearest = dearest_exit[arcs.tails[arc]];
    dearest = std::max(dearest, weights[arc] == no_route<Weight> ? 0 : weights[arc]);
  }
  double bound = 0;
  for (const Weight weight : dearest_exit) {
    bound += static_cast<double>(weight);
  }
  return bound;
}

/// Switches to the narrowest type that holds `bound`. Returns whether that lost the costs.
template <class Metric>
bool fit_cost_type(Metric& metric, double bound) {
  if constexpr (std::variant_size_v<Metric> == 1) {
    return false;
  } else {
    const std::size_t before = metric.index();
    const bool narrow = bound < infinite<std::uint32_t>;
    if (narrow && before != 0) {
      metric.template emplace<0>();
    } else if (!narrow && before != 1) {
      metric.template emplace<1>();
    }
    return metric.index() != before;
  }
}

template <class Cost, class Weight>
Customizer<Cost, Weight> customizer_for(const ShortcutGraph& graph, const CustomizationPlan& plan,
                                        std::span<const Weight> weights,
                                        ShortcutCosts<Cost>& metric) {
  return {graph, plan, weights, metric};
}

}  // namespace

HierarchyBudget HierarchyBudget::for_graph(const ArcList& arcs) {
  const std::uint64_t size = std::uint64_t{arcs.node_count} + arcs.tails.size();
  return {.shortcuts = (1 << 20) + 12 * size, .triangles = (1 << 28) + 1500 * size};
}

template <class Weight>
ContractionHierarchy<Weight>::ContractionHierarchy(std::unique_ptr<State> state)
    : state_(std::move(state)) {}
template <class Weight>
ContractionHierarchy<Weight>::ContractionHierarchy(ContractionHierarchy&&) noexcept = default;
template <class Weight>
auto ContractionHierarchy<Weight>::operator=(ContractionHierarchy&&) noexcept
    -> ContractionHierarchy& = default;
template <class Weight>
ContractionHierarchy<Weight>::~ContractionHierarchy() = default;

template <class Weight>
auto ContractionHierarchy<Weight>::build(const ArcList& arcs, std::span<const Weight> weights,
                                         const HierarchyBudget& budget, const Job& job)
    -> Result<ContractionHierarchy> {
  if (arcs.tails.size() > max_arcs || arcs.node_count > max_arcs) {
    return too_entangled();
  }
  const auto order = dissection_order(
      SimpleGraph::from_arcs(arcs.node_count, arcs.tails, arcs.heads), max_separator(budget), job);
  if (!order) {
    return job.cancelled() ? cancelled() : too_entangled();
  }
  return build_in_order(arcs, weights, *order, budget, job);
}

template <class Weight>
auto ContractionHierarchy<Weight>::build_in_order(const ArcList& arcs,
                                                  std::span<const Weight> weights,
                                                  std::span<const std::uint32_t> order,
                                                  const HierarchyBudget& budget, const Job& job)
    -> Result<ContractionHierarchy> {
  if (arcs.tails.size() > max_arcs) {
    return too_entangled();
  }
  auto graph = ShortcutGraph::contract(
      SimpleGraph::from_arcs(arcs.node_count, arcs.tails, arcs.heads), order, budget);
  CAIRNWAY_TRY(graph);
  ContractionHierarchy hierarchy(std::make_unique<State>());
  hierarchy.state_->graph = std::move(*graph);
  hierarchy.state_->plan.emplace(hierarchy.state_->graph, arcs);
  CAIRNWAY_TRY(hierarchy.set_weights(arcs, weights, {}, job));
  return hierarchy;
}

template <class Weight>
Result<> ContractionHierarchy<Weight>::set_weights(const ArcList& arcs,
                                                   std::span<const Weight> weights,
                                                   std::span<const std::uint32_t> changed,
                                                   const Job& job) {
  State& state = *state_;
  if (!state.plan) {
    if (!state.graph.is_contraction_of(arcs)) {
      return Error{"the saved hierarchy does not belong to these arcs"};
    }
    state.plan.emplace(state.graph, arcs);
  }

  bool repair = !changed.empty() && changed.size() <= 4 + weights.size() / arcs_per_repair;
  if (repair) {
    for (const std::uint32_t arc : changed) {
      state.cost_bound += open_weight(weights[arc]);
      state.free_arcs |= may_be_free(weights[arc]);
    }
    repair = !fit_cost_type(state.metric, state.cost_bound);
  }
  if (!repair) {
    state.cost_bound = bound_costs(arcs, weights);
    state.free_arcs = std::ranges::any_of(weights, may_be_free<Weight>);
    fit_cost_type(state.metric, state.cost_bound);
  }

  const auto customize = [&](auto& metric) -> Result<> {
    const auto customizer = customizer_for(state.graph, *state.plan, weights, metric);
    if (repair) {
      repair_costs(customizer, arcs, changed);
    } else if (!customizer.compute(job)) {
      return cancelled();
    }
    return {};
  };
  return std::visit(customize, state.metric);
}

template <class Weight>
std::span<const std::uint32_t> ContractionHierarchy<Weight>::order() const {
  return state_->graph.order();
}

template <class Weight>
bool ContractionHierarchy<Weight>::may_overflow() const {
  // The margin covers the rounding of the bound.
  return state_->cost_bound > static_cast<double>(std::numeric_limits<Weight>::max()) / 2;
}

template <class Weight>
std::size_t ContractionHierarchy<Weight>::bytes() const {
  return state_->graph.bytes() + (state_->plan ? state_->plan->bytes() : 0) +
         std::visit([](const auto& metric) { return metric.bytes(); }, state_->metric);
}

template class ContractionHierarchy<std::int64_t>;
template class ContractionHierarchy<double>;

}  // namespace cairnway
