// Finds the shortcuts that an order needs: the symbolic step of a sparse factorisation (Liu, "The
// role of elimination trees in sparse factorization", 1990).

#include <algorithm>
#include <limits>
#include <utility>

#include "hierarchy/contraction/shortcut_graph.hpp"

namespace cairnway {
namespace {

/// Labels shorten queries and lengthen every change of weights. Small graphs can afford them all.
constexpr std::size_t shortcuts_per_label_entry = 2;
constexpr std::size_t free_label_entries = 1 << 15;

/// The parents in the elimination tree of a graph whose nodes are numbered in order.
std::vector<Rank> elimination_parents(const SimpleGraph& graph) {
  std::vector<Rank> parents(graph.size(), nowhere);
  std::vector<Rank> known_ancestors(graph.size(), nowhere);
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    for (Rank lower : graph.around(rank)) {
      while (lower < rank) {
        const Rank next = std::exchange(known_ancestors[lower], rank);
        if (next == nowhere) {
          parents[lower] = rank;
        }
        lower = next;
      }
    }
  }
  return parents;
}

/// `order` as a postorder of its tree. Each node follows its largest child, which makes runs long.
std::vector<std::uint32_t> postorder(std::span<const std::uint32_t> order,
                                     std::vector<Rank> parents) {
  const auto top = static_cast<Rank>(order.size());
  std::ranges::replace(parents, nowhere, top);
  std::vector<std::uint32_t> sizes(top + 1, 1);
  std::vector<Rank> largest_child(top + 1, nowhere);
  for (Rank rank = 0; rank < top; ++rank) {
    sizes[parents[rank]] += sizes[rank];
    Rank& largest = largest_child[parents[rank]];
    if (largest == nowhere || sizes[rank] >= sizes[largest]) {
      largest = rank;
    }
  }

  std::vector<std::uint32_t> result(top);
  std::vector<Rank> places(top + 1, top);
  // The end of the places that each node has left for its smaller children.
  std::vector<Rank> free_end(top + 1);
  for (Rank rank = top + 1; rank-- > 0;) {
    if (rank != top) {
      const Rank parent = parents[rank];
      const bool largest = largest_child[parent] == rank;
      places[rank] = (largest ? places[parent] : free_end[parent]) - 1;
      free_end[parent] -= largest ? 0 : sizes[rank];
      result[places[rank]] = order[rank];
    }
    free_end[rank] =
        places[rank] - (largest_child[rank] != nowhere ? sizes[largest_child[rank]] : 0);
  }
  return result;
}

/// Collects each node's uppers: its own higher neighbours and those of its children.
class UpperLists {
 public:
  UpperLists(const SimpleGraph& graph, LargeVector<Rank>& lists)
      : graph_(graph), lists_(lists), last_added_to_(graph.size(), nowhere) {}

  /// Call it for each rank in turn. Returns the node's degree.
  std::size_t eliminate(Rank rank) {
    const std::size_t begin = lists_.size();
    last_added_to_[rank] = rank;
    for (const Rank neighbour : graph_.around(rank)) {
      if (neighbour > rank) {
        add(neighbour, rank);
      }
    }
    const List previous = waits_for(rank) ? waiting_.back() : List{};
    for (; waits_for(rank); waiting_.pop_back()) {
      for (std::size_t index = waiting_.back().begin; index < waiting_.back().end; ++index) {
        add(lists_[index], rank);
      }
    }

    const std::size_t degree = lists_.size() - begin;
    if (previous.end - previous.begin == degree + 1) {
      lists_.resize(begin);
    } else {
      std::sort(lists_.begin() + static_cast<std::ptrdiff_t>(begin), lists_.end());
    }
    if (degree > 0) {
      waiting_.push_back({lists_.size() - degree, lists_.size()});
    }
    return degree;
  }

 private:
  struct List {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  bool waits_for(Rank parent) const {
    return !waiting_.empty() && lists_[waiting_.back().begin] == parent;
  }

  void add(Rank upper, Rank rank) {
    if (std::exchange(last_added_to_[upper], rank) != rank) {
      lists_.push_back(upper);
    }
  }

  const SimpleGraph& graph_;
  LargeVector<Rank>& lists_;
  std::vector<Rank> last_added_to_;
  /// The lists of the nodes whose parents are still to come. A postorder makes this a stack.
  std::vector<List> waiting_;
};

}  // namespace

Error too_entangled() {
  return {"the graph has no small separators, so its hierarchy would pass the budget",
          Status::out_of_budget};
}

Result<ShortcutGraph> ShortcutGraph::contract(const SimpleGraph& graph,
                                              std::span<const std::uint32_t> order,
                                              const HierarchyBudget& budget) {
  ShortcutGraph result;
  const auto nested = postorder(order, elimination_parents(graph.renumbered(order)));
  result.order_.assign(nested.begin(), nested.end());

  const SimpleGraph ranked = graph.renumbered(nested);
  UpperLists lists(ranked, result.uppers_);
  std::vector<std::uint16_t> degrees(graph.size());
  HierarchyBudget spent;
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    const std::uint64_t degree = lists.eliminate(rank);
    spent.shortcuts += degree;
    spent.triangles += degree * (degree - 1) / 2;
    if (spent.shortcuts > budget.shortcuts || spent.triangles > budget.triangles ||
        degree > std::numeric_limits<std::uint16_t>::max()) {
      return too_entangled();
    }
    degrees[rank] = static_cast<std::uint16_t>(degree);
  }
  result.uppers_.shrink_to_fit();
  if (!result.link(degrees)) {
    return too_entangled();
  }
  result.choose_labelled_size();
  if (!result.place_labels()) {
    return too_entangled();
  }
  return result;
}

void ShortcutGraph::choose_labelled_size() {
  std::vector<std::size_t> entries_by_size(size() + 1);
  for (Rank rank = 0; rank < size(); ++rank) {
    entries_by_size[subtree_sizes_[rank]] += padded_length(nodes_[rank].depth + 1);
  }
  std::size_t room = free_label_entries + shortcut_count_ / shortcuts_per_label_entry;
  labelled_size_ = size() + 1;
  while (labelled_size_ > 1 && entries_by_size[labelled_size_ - 1] <= room) {
    room -= entries_by_size[--labelled_size_];
  }
}

}  // namespace cairnway
