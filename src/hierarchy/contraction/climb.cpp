#include "hierarchy/contraction/climb.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

namespace cairnway {

using Node = ShortcutGraph::Node;

template <class Cost>
void Climb<Cost>::begin(const HierarchyView<Cost>& view, Rank origin, Slope slope) {
  const ShortcutGraph& graph = view.graph;
  slope_ = slope;
  origin_depth_ = graph[origin].depth;
  costs_.resize(padded_length(graph.height()));
  walked_.clear();
  walked_.reserve(graph.height());
  gates_.clear();
  gates_.reserve(graph.height());

  Cost* const costs = costs_.data();
  std::fill_n(costs, padded_length(origin_depth_ + 1), infinite<Cost>);
  costs[origin_depth_] = 0;
  for (Rank rank = origin; rank != nowhere && graph[rank].label == nowhere;) {
    const Node& node = graph[rank];
    const Cost here = costs[node.depth];
    const Cost* const shortcuts = view.metric.costs[slope].data() + node.first_shortcut;
    const std::uint16_t* const depths = graph.upper_depths() + node.first_upper;
    for (std::uint32_t index = 0; index < node.degree; ++index) {
      costs[depths[index]] = std::min<Cost>(costs[depths[index]], here + shortcuts[index]);
    }
    walked_.push_back(&node);
    rank = node.parent;
  }

  // Whatever the walk has reached above its last node is among that node's uppers.
  for (const Rank rank :
       walked_.empty() ? std::span<const Rank>(&origin, 1) : graph.uppers(*walked_.back())) {
    const Node& gate = graph[rank];
    hwy::Prefetch(view.metric.labels[slope].data() + gate.label);
    gates_.push_back({&gate, costs[gate.depth]});
  }
}

template <class Cost>
void Climb<Cost>::finish(const HierarchyView<Cost>& view, std::uint32_t count) {
  for (const auto& [node, cost] : gates_) {
    view.loops.lower(costs_.data(), view.metric.labels[slope_].data() + node->label, cost,
                     padded_length(std::min<std::uint32_t>(count, node->depth + 1)));
  }
}

template <class Cost>
bool Climb<Cost>::trace(const HierarchyView<Cost>& view, std::uint32_t depth,
                        std::vector<std::uint32_t>& legs) const {
  if (gates_.empty() || depth > gates_.front().node->depth) {
    return trace_walk(view, depth, costs_[depth], legs);
  }
  const Cost* const labels = view.metric.labels[slope_].data();
  for (auto gate = gates_.rbegin(); gate != gates_.rend(); ++gate) {
    const Node* const node = gate->node;
    if (node->depth >= depth && gate->cost + labels[node->label + depth] == costs_[depth]) {
      return trace_walk(view, node->depth, gate->cost, legs) &&
             trace_labels(view, node, depth, legs);
    }
  }
  return false;
}

template <class Cost>
bool Climb<Cost>::trace_walk(const HierarchyView<Cost>& view, std::uint32_t depth, Cost cost,
                             std::vector<std::uint32_t>& legs) const {
  const auto first_leg = static_cast<std::ptrdiff_t>(legs.size());
  for (auto step = walked_.rbegin(); step != walked_.rend(); ++step) {
    const Node& node = **step;
    const std::uint16_t* const depths = view.graph.upper_depths() + node.first_upper;
    const auto index = std::find(depths, depths + node.degree, depth) - depths;
    const auto shortcut = static_cast<std::uint32_t>(node.first_shortcut + index);
    if (index < node.degree && costs_[node.depth] + view.metric.costs[slope_][shortcut] == cost) {
      legs.push_back(leg_of(shortcut, slope_));
      depth = node.depth;
      cost = costs_[depth];
    }
  }
  std::reverse(legs.begin() + first_leg, legs.end());
  return depth == origin_depth_;
}

template <class Cost>
bool Climb<Cost>::trace_labels(const HierarchyView<Cost>& view, const Node* node,
                               std::uint32_t depth, std::vector<std::uint32_t>& legs) const {
  const Cost* const labels = view.metric.labels[slope_].data();
  while (node->depth != depth) {
    const Cost remaining = labels[node->label + depth];
    const Cost* const shortcuts = view.metric.costs[slope_].data() + node->first_shortcut;
    const std::span<const Rank> uppers = view.graph.uppers(*node);
    const auto leads_on = [&](std::uint32_t index) {
      const Node& upper = view.graph[uppers[index]];
      return upper.depth >= depth && shortcuts[index] + labels[upper.label + depth] == remaining;
    };
    // The highest upper first: it leaves the fewest steps.
    std::uint32_t end = node->degree;
    while (end > 0 && !leads_on(end - 1)) {
      --end;
    }
    if (end == 0) {
      return false;
    }
    legs.push_back(leg_of(node->first_shortcut + end - 1, slope_));
    node = &view.graph[uppers[end - 1]];
  }
  return true;
}

template class Climb<std::uint32_t>;
template class Climb<std::uint64_t>;
template class Climb<double>;

}  // namespace cairnway
