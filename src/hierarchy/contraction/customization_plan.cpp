#include "hierarchy/contraction/customization_plan.hpp"

#include <algorithm>
#include <numeric>

#include "hierarchy/contraction/shortcut_costs.hpp"

namespace cairnway {
namespace {

using Task = CustomizationPlan::Task;

/// Groups by rank what `for_each_item` hands to its argument, keeping the order within a group.
template <class Item, class ForEach>
void group_by_rank(std::uint32_t rank_count, const ForEach& for_each_item,
                   LargeVector<std::uint32_t>& first, LargeVector<Item>& items) {
  first.assign(rank_count + 2, 0);
  for_each_item([&](Rank rank, const Item& /*item*/) { ++first[rank + 2]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  items.resize(first.back());
  for_each_item([&](Rank rank, const Item& item) { items[first[rank + 1]++] = item; });
  first.pop_back();
}

void find_inputs(const ShortcutGraph& graph, const ArcList& arcs, CustomizationPlan& plan) {
  const auto for_each_input = [&](const auto& take) {
    for (std::uint32_t arc = 0; arc < arcs.tails.size(); ++arc) {
      const Rank tail = graph.rank_of(arcs.tails[arc]);
      const Rank head = graph.rank_of(arcs.heads[arc]);
      if (tail != head) {
        take(std::min(tail, head),
             {leg_of(std::max(tail, head), tail < head ? upward : downward), arc, arcs.heads[arc]});
      }
    }
  };
  group_by_rank(graph.size(), for_each_input, plan.first_input, plan.inputs);

  // So far each leg names its upper node instead of its shortcut.
  std::vector<std::uint32_t> shortcut_to(graph.size());
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    std::uint32_t shortcut = graph[rank].first_shortcut;
    for (const Rank upper : graph.uppers(graph[rank])) {
      shortcut_to[upper] = shortcut++;
    }
    for (std::size_t index = plan.first_input[rank]; index < plan.first_input[rank + 1]; ++index) {
      std::uint32_t& leg = plan.inputs[index].leg;
      leg = leg_of(shortcut_to[leg / 2], static_cast<Slope>(leg % 2));
    }
  }
}

std::uint32_t chain_length(const ShortcutGraph& graph, Rank first) {
  Rank last = first;
  while (graph[last].parent == last + 1 && graph[last].degree == graph[last + 1].degree + 1) {
    ++last;
  }
  return last - first + 1;
}

void find_fans(const ShortcutGraph& graph, CustomizationPlan& plan) {
  const auto for_each_fan = [&](const auto& take) {
    for (Rank first = 0; first < graph.size();) {
      const ShortcutGraph::Node& node = graph[first];
      const std::uint32_t length = chain_length(graph, first);
      for (std::uint32_t pivot = 0; pivot + 1 < node.degree; ++pivot) {
        take(graph.uppers(node)[pivot],
             {.shortcut = node.first_shortcut + pivot,
              .first_beyond = node.first_upper + pivot + 1,
              .beyond = static_cast<std::uint16_t>(node.degree - pivot - 1),
              .nodes = static_cast<std::uint16_t>(std::min(length, pivot + 1)),
              .degree = node.degree});
      }
      first += length;
    }
  };
  group_by_rank(graph.size(), for_each_fan, plan.first_fan, plan.fans);
}

/// Small subtrees make the first round. Above them, a task runs up to where the tree forks.
std::vector<std::vector<Task>> find_rounds(const ShortcutGraph& graph) {
  const std::uint32_t small_size = std::max(graph.size() / 128, 2048U);
  const auto is_small = [&](Rank rank) { return rank - graph.subtree_begin(rank) < small_size; };
  std::vector<std::vector<Task>> rounds(1);
  // The round of each large node: until it is reached, the first that its forks allow.
  std::vector<std::uint32_t> round_of(graph.size(), 1);
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    const Rank parent = graph[rank].parent;
    if (is_small(rank) && parent != nowhere && is_small(parent)) {
      continue;
    }
    const bool small = is_small(rank);
    const std::uint32_t round = small ? 0 : round_of[rank];
    const Rank begin = small ? graph.subtree_begin(rank) : rank;
    rounds.resize(std::max<std::size_t>(rounds.size(), round + 1));
    std::vector<Task>& tasks = rounds[round];
    const bool adjoins = !tasks.empty() && tasks.back().end == begin;
    if (adjoins && (!small || rank - tasks.back().begin < small_size)) {
      tasks.back().end = rank + 1;
    } else {
      tasks.push_back({begin, rank + 1});
    }
    if (!small && parent != nowhere) {
      const bool continues = parent == rank + 1 && round_of[parent] == 1;
      round_of[parent] = std::max(round_of[parent], continues ? round : round + 1);
    }
  }
  return rounds;
}

}  // namespace

CustomizationPlan::CustomizationPlan(const ShortcutGraph& graph, const ArcList& arcs)
    : rounds(find_rounds(graph)) {
  find_inputs(graph, arcs, *this);
  find_fans(graph, *this);
}

}  // namespace cairnway
