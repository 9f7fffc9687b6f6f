#include "hierarchy/contraction/goal_table.hpp"

#include <algorithm>
#include <utility>

namespace cairnway {
namespace {

constexpr std::uint64_t max_bucket_bytes = std::uint64_t{512} << 20;
constexpr std::size_t goals_per_task = 256;
/// More rows than this at once defeat the processor's prefetching.
constexpr std::size_t hubs_per_pass = 6;

/// Compares rough counts of steps. A goal adds to a sweep only the shortcuts of ancestors that it
/// shares with no other goal, which comes to about half of what filling its buckets takes.
bool buckets_pay(const ShortcutGraph& graph, std::uint64_t start_count, std::uint64_t goal_count) {
  const std::uint64_t filling = goal_count * graph.height() * 8;
  const std::uint64_t one_sweep = std::min<std::uint64_t>(graph.shortcut_count(), filling / 2);
  return start_count * one_sweep > filling;
}

}  // namespace

template <class Cost>
GoalTable<Cost>::GoalTable(const HierarchyView<Cost>& view, std::span<const std::uint32_t> goals,
                           std::size_t start_count, const Job& job) {
  std::vector<std::pair<Rank, std::uint32_t>> sorted(goals.size());
  for (std::uint32_t column = 0; column < goals.size(); ++column) {
    sorted[column] = {view.graph.rank_of(goals[column]), column};
  }
  std::ranges::sort(sorted);
  for (const auto& [rank, column] : sorted) {
    ranks_.push_back(rank);
    columns_.push_back(column);
  }
  const std::uint64_t bytes = std::uint64_t{view.graph.height()} * goals.size() * sizeof(Cost);
  if (bytes <= max_bucket_bytes && buckets_pay(view.graph, start_count, goals.size())) {
    fill_buckets(view, job);
  }
}

template <class Cost>
void GoalTable<Cost>::fill_buckets(const HierarchyView<Cost>& view, const Job& job) {
  const std::size_t count = ranks_.size();
  buckets_.resize(view.graph.height() * count);
  const std::size_t tasks = (count + goals_per_task - 1) / goals_per_task;
  const bool filled = job.for_each("", tasks, [&](std::size_t task, unsigned /*worker*/) {
    Climb<Cost> climb;
    const std::size_t end = std::min(count, (task + 1) * goals_per_task);
    for (std::size_t goal = task * goals_per_task; goal < end; ++goal) {
      const std::uint32_t depths = view.graph[ranks_[goal]].depth + 1;
      climb.begin(view, ranks_[goal], downward);
      climb.finish(view, depths);
      for (std::size_t depth = 0; depth < depths; ++depth) {
        buckets_[depth * count + goal] = climb.costs()[depth];
      }
    }
  });
  if (!filled) {
    buckets_.clear();
  }
}

template <class Cost>
void GoalTable<Cost>::find_costs(const HierarchyView<Cost>& view, Rank start, Climb<Cost>& climb,
                                 LargeVector<Cost>& row) const {
  climb.begin(view, start, upward);
  climb.finish(view, view.graph[start].depth + 1);
  row.assign(ranks_.size() + view.graph.height(), infinite<Cost>);
  if (buckets_.empty()) {
    sweep(view, start, climb.costs(), row.data());
  } else {
    join_buckets(view, start, climb.costs(), row.data());
  }
}

template <class Cost>
void GoalTable<Cost>::join_buckets(const HierarchyView<Cost>& view, Rank start, const Cost* up,
                                   Cost* row) const {
  const ShortcutGraph& graph = view.graph;
  for (Rank hub = start; hub != nowhere;) {
    const auto begin = std::ranges::lower_bound(ranks_, graph.subtree_begin(hub));
    const auto end = std::upper_bound(begin, ranks_.end(), hub);
    const auto has_same_goals = [&](Rank ancestor) {
      return (begin == ranks_.begin() || begin[-1] < graph.subtree_begin(ancestor)) &&
             (end == ranks_.end() || *end > ancestor);
    };
    // Along a separator the goals below stay the same, so its nodes are joined together.
    std::size_t depth = graph[hub].depth + 1;
    std::size_t hubs = 0;
    for (; hub != nowhere && hubs < hubs_per_pass && has_same_goals(hub); hub = graph[hub].parent) {
      --depth;
      ++hubs;
    }
    const std::size_t first = begin - ranks_.begin();
    view.loops.lower_by_rows(row + first, buckets_.data() + depth * ranks_.size() + first,
                             ranks_.size(), {up + depth, hubs}, end - begin);
  }
}

template <class Cost>
void GoalTable<Cost>::sweep(const HierarchyView<Cost>& view, Rank start, const Cost* up,
                            Cost* row) const {
  const ShortcutGraph& graph = view.graph;
  // Falling ranks visit the tree depth first, so the costs of a node's ancestors fit one array.
  Cost* const by_depth = row + ranks_.size();
  std::size_t waiting = ranks_.size();
  for (Rank end = graph.size(); waiting > 0;) {
    const Rank rank = --end;
    const Rank lowest = graph.subtree_begin(rank);
    if (ranks_[waiting - 1] < lowest) {
      end = lowest;
      continue;
    }
    const ShortcutGraph::Node& node = graph[rank];
    const Cost* const shortcuts = view.metric.costs[downward].data() + node.first_shortcut;
    const std::uint16_t* const depths = graph.upper_depths() + node.first_upper;
    Cost cost = lowest <= start && start <= rank ? up[node.depth] : infinite<Cost>;
    for (std::uint32_t index = 0; index < node.degree; ++index) {
      cost = std::min<Cost>(cost, by_depth[depths[index]] + shortcuts[index]);
    }
    by_depth[node.depth] = cost;
    while (waiting > 0 && ranks_[waiting - 1] == rank) {
      row[--waiting] = cost;
    }
  }
}

template class GoalTable<std::uint32_t>;
template class GoalTable<std::uint64_t>;
template class GoalTable<double>;

}  // namespace cairnway
