#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "hierarchy/contraction/customizer.hpp"

namespace cairnway {

/// Computes one node at a time. Each worker has its own.
template <class Cost, class Weight>
class NodeCustomizer {
 public:
  explicit NodeCustomizer(const Customizer<Cost, Weight>& shared)
      : graph_(shared.graph),
        plan_(shared.plan),
        weights_(shared.weights.data()),
        costs_{shared.result.costs[upward].data(), shared.result.costs[downward].data()},
        labels_{shared.result.labels[upward].data(), shared.result.labels[downward].data()},
        halves_(shared.result.halves.data()),
        shortcut_at_depth_(graph_.height()),
        best_(4 * padded_length(graph_.height())) {}

  /// Sets the node's shortcuts from its arcs and from the shortcuts of its descendants. On a tie
  /// an arc wins, and then the lowest node in between, so a shortcut never hides a loop.
  void set_shortcuts(Rank rank) {
    clear_shortcuts(graph_[rank]);
    const std::size_t last_input = plan_.inputs.size() - 1;
    for (auto index = plan_.first_input[rank]; index < plan_.first_input[rank + 1]; ++index) {
      const CustomizationPlan::Input& input = plan_.inputs[index];
      // Arcs come in no useful order, so each weight would otherwise be a wait for memory.
      hwy::Prefetch(weights_ + plan_.inputs[std::min(index + inputs_ahead, last_input)].arc);
      offer_arc(input);
    }
    for (auto index = plan_.first_fan[rank]; index < plan_.first_fan[rank + 1]; ++index) {
      const Fan& fan = plan_.fans[index];
      if (fan.nodes == 1) {
        offer_through_node(fan);
      } else {
        offer_through_chain(fan);
      }
    }
  }

  /// The same for the node's shortcut to one of its uppers.
  void set_shortcut(Rank rank, std::uint32_t upper_index) {
    const std::uint32_t shortcut = graph_[rank].first_shortcut + upper_index;
    const std::uint16_t depth = graph_.upper_depths()[graph_[rank].first_upper + upper_index];
    clear_shortcut(shortcut);
    for (auto index = plan_.first_input[rank]; index < plan_.first_input[rank + 1]; ++index) {
      if (plan_.inputs[index].leg / 2 == shortcut) {
        offer_arc(plan_.inputs[index]);
      }
    }
    for (auto index = plan_.first_fan[rank]; index < plan_.first_fan[rank + 1]; ++index) {
      const Fan& fan = plan_.fans[index];
      const std::span depths(graph_.upper_depths() + fan.first_beyond, fan.beyond);
      const auto found = std::ranges::lower_bound(depths, depth, std::greater());
      if (found == depths.end() || *found != depth) {
        continue;
      }
      const auto gap = static_cast<std::uint32_t>(found - depths.begin() + 1);
      std::uint32_t to_pivot = fan.shortcut;
      for (std::uint32_t node = 0; node < fan.nodes; ++node) {
        offer_triangle(shortcut, to_pivot, to_pivot + gap);
        to_pivot += fan.degree - node - 1;
      }
    }
  }

  /// Sets the node's label from those of its uppers.
  void set_label(Rank rank, Slope slope) const {
    const ShortcutGraph::Node& node = graph_[rank];
    Cost* const label = labels_[slope] + node.label;
    std::fill_n(label, padded_length(node.depth + 1), infinite<Cost>);
    label[node.depth] = 0;
    const Cost* cost = costs_[slope] + node.first_shortcut;
    for (const Rank upper_rank : graph_.uppers(node)) {
      const ShortcutGraph::Node& upper = graph_[upper_rank];
      // An upper that is reached as cheaply through a lower one has nothing to add.
      if (*cost < label[upper.depth]) {
        loops_.lower(label, labels_[slope] + upper.label, *cost, padded_length(upper.depth + 1));
      }
      ++cost;
    }
  }

 private:
  static constexpr std::size_t inputs_ahead = 24;

  void clear_shortcuts(const ShortcutGraph::Node& node) {
    const std::uint16_t* const depths = graph_.upper_depths() + node.first_upper;
    const std::uint32_t first = node.first_shortcut;
    const std::uint32_t degree = node.degree;
    for (std::uint32_t index = 0; index < degree; ++index) {
      shortcut_at_depth_[depths[index]] = first + index;
      clear_shortcut(first + index);
    }
  }

  void clear_shortcut(std::uint32_t shortcut) {
    for (const Slope slope : {upward, downward}) {
      costs_[slope][shortcut] = infinite<Cost>;
      halves_[leg_of(shortcut, slope)] = {0, Halves::arc_flag};
    }
  }

  /// Whether an offer wins is as good as random, so this is written without a branch.
  void offer(std::uint32_t shortcut, Slope slope, Cost cost, Halves halves) {
    Cost& known = costs_[slope][shortcut];
    Halves& known_halves = halves_[leg_of(shortcut, slope)];
    const std::uint64_t wins = -static_cast<std::uint64_t>(cost < known);
    const auto before = std::bit_cast<std::uint64_t>(known_halves);
    known = std::min(known, cost);
    known_halves =
        std::bit_cast<Halves>(before ^ ((before ^ std::bit_cast<std::uint64_t>(halves)) & wins));
  }

  /// The halves of a leg through a lower node, given that node's shortcuts to the leg's two ends.
  static Halves halves_of(Slope slope, std::uint32_t to_pivot, std::uint32_t to_beyond) {
    return slope == upward ? Halves{leg_of(to_pivot, downward), leg_of(to_beyond, upward)}
                           : Halves{leg_of(to_beyond, downward), leg_of(to_pivot, upward)};
  }

  void offer_arc(const CustomizationPlan::Input& input) {
    offer(input.leg / 2, static_cast<Slope>(input.leg % 2), to_cost<Cost>(weights_[input.arc]),
          {input.arc, input.head | Halves::arc_flag});
  }

  /// Offers both ways through a lower node, given that node's shortcuts to the two ends.
  void offer_triangle(std::uint32_t shortcut, std::uint32_t to_pivot, std::uint32_t to_beyond) {
    const Cost up = costs_[downward][to_pivot] + costs_[upward][to_beyond];
    const Cost down = costs_[downward][to_beyond] + costs_[upward][to_pivot];
    offer(shortcut, upward, up, halves_of(upward, to_pivot, to_beyond));
    offer(shortcut, downward, down, halves_of(downward, to_pivot, to_beyond));
  }

  void offer_through_node(const Fan& fan) {
    const std::uint32_t to_pivot = fan.shortcut;
    const std::uint16_t* depth = graph_.upper_depths() + fan.first_beyond;
    const std::uint32_t last = to_pivot + fan.beyond;
    for (std::uint32_t to_beyond = to_pivot + 1; to_beyond <= last; ++to_beyond) {
      offer_triangle(shortcut_at_depth_[*depth++], to_pivot, to_beyond);
    }
  }

  void offer_through_chain(const Fan& fan) {
    const std::uint32_t beyond = fan.beyond;
    const std::size_t pitch = padded_length(beyond);
    const std::array<Cost*, 2> best = {best_.data(), best_.data() + pitch};
    const std::array<Cost*, 2> sources = {best_.data() + 2 * pitch, best_.data() + 3 * pitch};
    loops_.best_in_fan(fan, costs_[downward], costs_[upward], best[upward], sources[upward]);
    loops_.best_in_fan(fan, costs_[upward], costs_[downward], best[downward], sources[downward]);
    const std::uint16_t* const depths = graph_.upper_depths() + fan.first_beyond;
    for (std::uint32_t index = 0; index < beyond; ++index) {
      const std::uint32_t shortcut = shortcut_at_depth_[depths[index]];
      for (const Slope slope : {upward, downward}) {
        const auto to_pivot = static_cast<std::uint32_t>(sources[slope][index]);
        offer(shortcut, slope, best[slope][index],
              halves_of(slope, to_pivot, to_pivot + 1 + index));
      }
    }
  }

  const ShortcutGraph& graph_;
  const CustomizationPlan& plan_;
  const Weight* weights_;
  std::array<Cost*, 2> costs_;
  std::array<Cost*, 2> labels_;
  Halves* halves_;
  MinPlus<Cost> loops_ = MinPlus<Cost>::get();
  std::vector<std::uint32_t> shortcut_at_depth_;
  /// Room for what `best_in_fan` finds in both directions.
  LargeVector<Cost> best_;
};

}  // namespace cairnway
