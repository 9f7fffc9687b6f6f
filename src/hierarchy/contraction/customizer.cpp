#include "hierarchy/contraction/customizer.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <vector>

namespace cairnway {
namespace {

constexpr std::size_t inputs_ahead = 24;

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
      offer(input.leg / 2, static_cast<Slope>(input.leg % 2), to_cost<Cost>(weights_[input.arc]),
            {input.arc, input.head | Halves::arc_flag});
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
  void clear_shortcuts(const ShortcutGraph::Node& node) {
    const std::uint16_t* const depths = graph_.upper_depths() + node.first_upper;
    const std::uint32_t first = node.first_shortcut;
    const std::uint32_t degree = node.degree;
    for (std::uint32_t index = 0; index < degree; ++index) {
      shortcut_at_depth_[depths[index]] = first + index;
      for (const Slope slope : {upward, downward}) {
        costs_[slope][first + index] = infinite<Cost>;
        halves_[leg_of(first + index, slope)] = {0, Halves::arc_flag};
      }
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

  void offer_through_node(const Fan& fan) {
    const std::uint32_t to_pivot = fan.shortcut;
    const Cost up_to_pivot = costs_[upward][to_pivot];
    const Cost down_from_pivot = costs_[downward][to_pivot];
    const std::uint16_t* depth = graph_.upper_depths() + fan.first_beyond;
    const std::uint32_t last = to_pivot + fan.beyond;
    for (std::uint32_t to_beyond = to_pivot + 1; to_beyond <= last; ++to_beyond) {
      const std::uint32_t shortcut = shortcut_at_depth_[*depth++];
      offer(shortcut, upward, down_from_pivot + costs_[upward][to_beyond],
            halves_of(upward, to_pivot, to_beyond));
      offer(shortcut, downward, costs_[downward][to_beyond] + up_to_pivot,
            halves_of(downward, to_pivot, to_beyond));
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

/// Runs `change` and tells whether it altered any of the `count` costs at `first` in either array.
template <class Cost, class Change>
bool alters(const std::array<LargeVector<Cost>, 2>& arrays, std::size_t first, std::size_t count,
            std::vector<Cost>& before, const Change& change) {
  const Cost* const up = arrays[upward].data() + first;
  const Cost* const down = arrays[downward].data() + first;
  before.assign(up, up + count);
  before.insert(before.end(), down, down + count);
  change();
  return !std::equal(up, up + count, before.data()) ||
         !std::equal(down, down + count, before.data() + count);
}

}  // namespace

template <class Cost, class Weight>
bool Customizer<Cost, Weight>::compute(const Job& job) const {
  constexpr std::string_view stage = "applying weights";
  result.halves.resize(2 * graph.shortcut_count());
  for (const Slope slope : {upward, downward}) {
    result.costs[slope].resize(graph.shortcut_count() + label_step);
    std::fill_n(&result.costs[slope][graph.shortcut_count()], label_step, infinite<Cost>);
    result.labels[slope].resize(graph.label_entries());
  }

  const auto rounds = static_cast<double>(plan.rounds.size());
  double rounds_done = 0;
  for (const auto& tasks : plan.rounds) {
    job.report(stage, rounds_done++ / (rounds + 1));
    job.for_each("", tasks.size(), [&](std::size_t task, unsigned /*worker*/) {
      NodeCustomizer nodes(*this);
      for (Rank rank = tasks[task].begin; rank < tasks[task].end; ++rank) {
        nodes.set_shortcuts(rank);
      }
    });
  }
  for (auto tasks = plan.rounds.rbegin(); tasks != plan.rounds.rend(); ++tasks) {
    job.for_each("", 2 * tasks->size(), [&](std::size_t index, unsigned /*worker*/) {
      const NodeCustomizer nodes(*this);
      const CustomizationPlan::Task task = (*tasks)[index / 2];
      for (Rank rank = task.end; rank-- > task.begin;) {
        if (graph[rank].label != nowhere) {
          nodes.set_label(rank, static_cast<Slope>(index % 2));
        }
      }
    });
  }
  job.report(stage, 1);
  return !job.cancelled();
}

template <class Cost, class Weight>
void Customizer<Cost, Weight>::repair(const ArcList& arcs,
                                      std::span<const std::uint32_t> changed) const {
  enum Mark : std::uint8_t { untouched, suspect, new_shortcuts, new_label };
  std::vector<Mark> marks(graph.size(), untouched);
  for (const std::uint32_t arc : changed) {
    marks[std::min(graph.rank_of(arcs.tails[arc]), graph.rank_of(arcs.heads[arc]))] = suspect;
  }
  NodeCustomizer nodes(*this);
  std::vector<Cost> before;

  std::vector<Rank> stale_labels;
  for (auto mark = marks.begin(); (mark = std::find(mark, marks.end(), suspect)) != marks.end();) {
    const auto rank = static_cast<Rank>(mark - marks.begin());
    const ShortcutGraph::Node& node = graph[rank];
    *mark = untouched;
    if (alters(result.costs, node.first_shortcut, node.degree, before,
               [&] { nodes.set_shortcuts(rank); })) {
      *mark = new_shortcuts;
      for (const Rank upper : graph.uppers(node)) {
        marks[upper] = suspect;
      }
      if (node.label != nowhere) {
        stale_labels.push_back(rank);
      }
    }
  }

  const auto has_new_label = [&](Rank upper) { return marks[upper] == new_label; };
  while (!stale_labels.empty()) {
    const Rank top = stale_labels.back();
    const Rank begin = graph.subtree_begin(top);
    stale_labels.erase(std::ranges::lower_bound(stale_labels, begin), stale_labels.end());
    for (Rank end = top + 1; end > begin;) {
      const Rank rank = --end;
      const ShortcutGraph::Node& node = graph[rank];
      if (node.label == nowhere) {
        end = graph.subtree_begin(rank);
      } else if (marks[rank] == new_shortcuts ||
                 std::ranges::any_of(graph.uppers(node), has_new_label)) {
        const auto relabel = [&] {
          nodes.set_label(rank, upward);
          nodes.set_label(rank, downward);
        };
        const bool altered = alters(result.labels, node.label, node.depth, before, relabel);
        marks[rank] = altered ? new_label : untouched;
      }
    }
  }
}

template struct Customizer<std::uint32_t, std::int64_t>;
template struct Customizer<std::uint64_t, std::int64_t>;
template struct Customizer<double, double>;

}  // namespace cairnway
