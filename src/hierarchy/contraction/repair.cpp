// Partial customization (Dibbelt, Strasser and Wagner, 2016), carried on into the labels.

#include <algorithm>
#include <utility>
#include <vector>

#include "cairnway/search/heap.hpp"
#include "hierarchy/contraction/customizer.hpp"
#include "hierarchy/contraction/node_customizer.hpp"

namespace cairnway {
namespace {

/// Recomputes shortcuts from the lowest up, each only if a way along it that matters has changed.
template <class Cost, class Weight>
class ShortcutRepair {
 public:
  ShortcutRepair(const Customizer<Cost, Weight>& shared, NodeCustomizer<Cost, Weight>& nodes)
      : graph_(shared.graph),
        metric_(shared.result),
        nodes_(nodes),
        wholly_suspect_(graph_.height(), nowhere) {}

  void suspect_between(Rank a, Rank b) {
    if (a != b) {
      suspect(std::min(a, b), index_of(std::min(a, b), std::max(a, b)));
    }
  }

  /// Returns, for each slope and in rising order, the nodes whose labels may be stale.
  std::array<std::vector<Rank>, 2> run() {
    while (!suspects_.empty()) {
      const Rank rank = take_suspects();
      recompute(rank);
      for (const std::uint32_t index : indices_) {
        note_if_label_is_stale(rank, index);
      }
      if (indices_.size() > few) {
        suspect_uppers(graph_[rank]);
        continue;
      }
      for (const std::uint32_t index : indices_) {
        suspect_above(rank, index);
      }
    }
    return std::move(stale_labels_);
  }

 private:
  /// With more shortcuts of a node than this, the vector loops over all of them are quicker.
  static constexpr std::size_t few = 24;
  static constexpr std::uint32_t all_shortcuts = nowhere;

  void suspect(Rank rank, std::uint32_t index) {
    suspects_.push(std::uint64_t{rank} << 32 | index);
  }

  void suspect_uppers(const ShortcutGraph::Node& node) {
    const std::uint16_t* depth = graph_.upper_depths() + node.first_upper;
    for (const Rank upper : graph_.uppers(node)) {
      if (std::exchange(wholly_suspect_[*depth++], upper) != upper) {
        suspect(upper, all_shortcuts);
      }
    }
  }

  std::uint32_t index_of(Rank rank, Rank upper) const {
    const std::span<const Rank> uppers = graph_.uppers(graph_[rank]);
    return static_cast<std::uint32_t>(std::ranges::lower_bound(uppers, upper) - uppers.begin());
  }

  /// Moves those of the lowest node to `indices_`.
  Rank take_suspects() {
    const auto rank = static_cast<Rank>(suspects_.top() >> 32);
    indices_.clear();
    while (!suspects_.empty() && suspects_.top() >> 32 == rank) {
      const auto index = static_cast<std::uint32_t>(suspects_.pop());
      if (indices_.empty() || indices_.back() != index) {
        indices_.push_back(index);
      }
    }
    return rank;
  }

  /// Leaves in `indices_` the shortcuts that have changed, and the earlier costs in `before_`.
  void recompute(Rank rank) {
    const ShortcutGraph::Node& node = graph_[rank];
    for (const Slope slope : {upward, downward}) {
      now_[slope] = metric_.costs[slope].data() + node.first_shortcut;
      before_[slope].assign(now_[slope], now_[slope] + node.degree);
    }
    if (indices_.size() > few || indices_.back() == all_shortcuts) {
      nodes_.set_shortcuts(rank);
    } else {
      for (const std::uint32_t index : indices_) {
        nodes_.set_shortcut(rank, index);
      }
    }
    indices_.clear();
    for (std::uint32_t index = 0; index < node.degree; ++index) {
      if (now_[upward][index] != before_[upward][index] ||
          now_[downward][index] != before_[downward][index]) {
        indices_.push_back(index);
      }
    }
  }

  /// Whether a way that has changed so was, or now is, as cheap as the best that is `known`.
  static bool matters(Cost before, Cost now, Cost known) {
    return before != now && std::min(before, now) <= known;
  }

  void note_if_label_is_stale(Rank rank, std::uint32_t index) {
    const ShortcutGraph::Node& node = graph_[rank];
    if (node.label == nowhere) {
      return;
    }
    const std::uint32_t entry = node.label + graph_.upper_depths()[node.first_upper + index];
    for (const Slope slope : {upward, downward}) {
      std::vector<Rank>& stale = stale_labels_[slope];
      if ((stale.empty() || stale.back() != rank) &&
          matters(before_[slope][index], now_[slope][index], metric_.labels[slope][entry])) {
        stale.push_back(rank);
      }
    }
  }

  /// Whether the way from one upper down to the present node and up to another matters.
  bool way_matters(std::uint32_t from, std::uint32_t to, Cost known) const {
    return matters(before_[downward][from] + before_[upward][to],
                   now_[downward][from] + now_[upward][to], known);
  }

  /// A changed shortcut makes a triangle with each other shortcut of its node.
  void suspect_above(Rank rank, std::uint32_t changed) {
    const std::span<const Rank> uppers = graph_.uppers(graph_[rank]);
    const std::uint16_t* const depths = graph_.upper_depths() + graph_[rank].first_upper;
    for (std::uint32_t other = 0; other < uppers.size(); ++other) {
      const auto [low, high] = std::minmax(other, changed);
      if (low == high || wholly_suspect_[depths[low]] == uppers[low]) {
        continue;
      }
      const ShortcutGraph::Node& lower = graph_[uppers[low]];
      // The uppers of the lower one include all the later ones, and in a chain no others.
      const bool has_no_others = lower.degree == uppers.size() - low - 1;
      const std::uint32_t index =
          has_no_others ? high - low - 1 : index_of(uppers[low], uppers[high]);
      const std::uint32_t shortcut = lower.first_shortcut + index;
      if (way_matters(low, high, metric_.costs[upward][shortcut]) ||
          way_matters(high, low, metric_.costs[downward][shortcut])) {
        suspect(uppers[low], index);
      }
    }
  }

  const ShortcutGraph& graph_;
  const ShortcutCosts<Cost>& metric_;
  NodeCustomizer<Cost, Weight>& nodes_;
  /// A rank and, in the lower half, the index of one of its shortcuts.
  Heap<std::uint64_t> suspects_;
  /// The last node of each depth to have `all_shortcuts` among them, which spares repeats.
  std::vector<Rank> wholly_suspect_;
  std::vector<std::uint32_t> indices_;
  /// The costs of the present node's shortcuts, by slope.
  std::array<std::vector<Cost>, 2> before_;
  std::array<const Cost*, 2> now_{};
  std::array<std::vector<Rank>, 2> stale_labels_;
};

/// Recomputes the labels of one slope from the highest down, and stops where none changes.
template <class Cost, class Weight>
class LabelRepair {
 public:
  LabelRepair(const Customizer<Cost, Weight>& shared, const NodeCustomizer<Cost, Weight>& nodes,
              Slope slope)
      : graph_(shared.graph),
        metric_(shared.result),
        nodes_(nodes),
        slope_(slope),
        changed_at_depth_(graph_.height(), nowhere) {}

  /// `stale` must be in rising order.
  void run(std::vector<Rank> stale) {
    // Falling ranks visit the tree depth first. No change so far reaches a rank below `floor`.
    Rank floor = nowhere;
    for (Rank end = 0; end > floor || !stale.empty();) {
      const Rank after_stale = stale.empty() ? 0 : stale.back() + 1;
      const Rank rank = (end > floor ? std::max(end, after_stale) : after_stale) - 1;
      const bool is_stale = rank + 1 == after_stale;
      if (is_stale) {
        stale.pop_back();
      }
      const bool passes_on = visit(rank, is_stale);
      end = passes_on ? rank : graph_.subtree_begin(rank);
      floor = passes_on ? std::min(floor, graph_.subtree_begin(rank)) : floor;
    }
  }

 private:
  /// Returns false if neither the node nor any upper has a new label, so that no descendant can.
  bool visit(Rank rank, bool is_stale) {
    const ShortcutGraph::Node& node = graph_[rank];
    if (node.label == nowhere) {
      return false;
    }
    const Cost* const label = metric_.labels[slope_].data() + node.label;
    const Cost* const costs = metric_.costs[slope_].data() + node.first_shortcut;
    const std::uint16_t* const depths = graph_.upper_depths() + node.first_upper;
    const std::span<const Rank> uppers = graph_.uppers(node);
    bool has_new_upper = false;
    for (std::uint32_t index = 0;
         !is_stale && index < uppers.size() && depths[index] >= least_changed_depth_; ++index) {
      if (changed_at_depth_[depths[index]] == uppers[index]) {
        has_new_upper = true;
        is_stale = costs[index] <= label[depths[index]];
      }
    }
    if (is_stale) {
      before_.assign(label, label + node.depth);
      nodes_.set_label(rank, slope_);
      if (!std::equal(before_.begin(), before_.end(), label)) {
        changed_at_depth_[node.depth] = rank;
        least_changed_depth_ = std::min<std::uint32_t>(least_changed_depth_, node.depth);
        return true;
      }
    }
    return has_new_upper || is_stale;
  }

  const ShortcutGraph& graph_;
  const ShortcutCosts<Cost>& metric_;
  const NodeCustomizer<Cost, Weight>& nodes_;
  Slope slope_;
  /// The last node of each depth whose label has changed.
  std::vector<Rank> changed_at_depth_;
  std::uint32_t least_changed_depth_ = nowhere;
  std::vector<Cost> before_;
};

}  // namespace

template <class Cost, class Weight>
void repair_costs(const Customizer<Cost, Weight>& shared, const ArcList& arcs,
                  std::span<const std::uint32_t> changed) {
  NodeCustomizer nodes(shared);
  ShortcutRepair shortcuts(shared, nodes);
  for (const std::uint32_t arc : changed) {
    shortcuts.suspect_between(shared.graph.rank_of(arcs.tails[arc]),
                              shared.graph.rank_of(arcs.heads[arc]));
  }
  std::array<std::vector<Rank>, 2> stale = shortcuts.run();
  for (const Slope slope : {upward, downward}) {
    LabelRepair(shared, nodes, slope).run(std::move(stale[slope]));
  }
}

template void repair_costs(const Customizer<std::uint32_t, std::int64_t>&, const ArcList&,
                           std::span<const std::uint32_t>);
template void repair_costs(const Customizer<std::uint64_t, std::int64_t>&, const ArcList&,
                           std::span<const std::uint32_t>);
template void repair_costs(const Customizer<double, double>&, const ArcList&,
                           std::span<const std::uint32_t>);

}  // namespace cairnway
