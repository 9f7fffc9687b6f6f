#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/bytes.hpp"
#include "cairnway/core/large_vector.hpp"
#include "cairnway/hierarchy/contraction_hierarchy.hpp"
#include "hierarchy/order/simple_graph.hpp"

namespace cairnway {

/// A node's place in the order of elimination.
using Rank = std::uint32_t;

/// A label's length is a multiple of this, so that vector loops over it have no remainder.
inline constexpr std::uint32_t label_step = 8;

constexpr std::uint32_t padded_length(std::uint32_t length) {
  return (length + label_step - 1) / label_step * label_step;
}

/// The part of a hierarchy that weights do not change: who is joined to whom once every node has
/// been eliminated. A node's shortcuts lead to its "uppers", the lowest of which is its parent in
/// the elimination tree; the others are its ancestors too, so their depths tell them apart.
///
/// Ranks are a postorder of that tree. In a "chain" of consecutive ranks, each node's uppers are
/// the next node and all of that node's uppers, so the chain stores one list.
class ShortcutGraph {
 public:
  struct Node {
    std::uint32_t first_shortcut;
    /// Where its list begins in `uppers()`.
    std::uint32_t first_upper;
    std::uint16_t degree;
    std::uint16_t depth;
    Rank parent;
    /// The last rank of the run in which each node's parent is the next.
    Rank run_end;
    /// Where its costs to its ancestors begin, by depth, or `nowhere` if it keeps none.
    std::uint32_t label;
  };

  /// Eliminates the nodes in `order`, or in an equivalent one.
  static Result<ShortcutGraph> contract(const SimpleGraph& graph,
                                        std::span<const std::uint32_t> order,
                                        const HierarchyBudget& budget);

  std::uint32_t size() const { return static_cast<std::uint32_t>(order_.size()); }
  std::size_t shortcut_count() const { return shortcut_count_; }
  /// The length of all labels together.
  std::size_t label_entries() const { return label_entries_; }
  /// One more than the greatest depth.
  std::uint32_t height() const { return height_; }

  std::span<const std::uint32_t> order() const { return order_; }
  Rank rank_of(std::uint32_t node) const { return ranks_[node]; }
  const Node& operator[](Rank rank) const { return nodes_[rank]; }
  /// The lowest rank in the subtree of `rank`.
  Rank subtree_begin(Rank rank) const { return rank + 1 - subtree_sizes_[rank]; }
  std::span<const Rank> uppers(const Node& node) const {
    return {uppers_.data() + node.first_upper, node.degree};
  }
  /// The depths of all lists of uppers; a node's begin at its `first_upper`.
  const std::uint16_t* upper_depths() const { return upper_depths_.data(); }

  /// How many ancestors two nodes share, if a node counts as its own.
  std::uint32_t shared_ancestors(Rank a, Rank b) const;
  /// Whether every arc, and every two uppers of a node, have a shortcut. `load` does not check
  /// that, since only new weights rely on it.
  bool is_contraction_of(const ArcList& arcs) const;
  std::size_t bytes() const;

  void save(ByteWriter& writer) const;
  static Result<ShortcutGraph> load(ByteReader& reader, std::uint32_t node_count);

 private:
  /// These derive the rest from the order and the lists. False means that those are unsound.
  bool link(std::span<const std::uint16_t> degrees);
  bool invert_order();
  bool place_lists(std::span<const std::uint16_t> degrees);
  bool measure_tree();
  bool uppers_are_ancestors() const;
  bool place_labels();
  void choose_labelled_size();

  LargeVector<std::uint32_t> order_;
  LargeVector<Rank> uppers_;
  /// A node has a label if its subtree has at least this many nodes.
  std::uint32_t labelled_size_ = 0;

  LargeVector<Rank> ranks_;
  LargeVector<Node> nodes_;
  LargeVector<std::uint32_t> subtree_sizes_;
  LargeVector<std::uint16_t> upper_depths_;
  std::size_t shortcut_count_ = 0;
  std::size_t label_entries_ = 0;
  std::uint32_t height_ = 0;
};

/// The error for a graph whose hierarchy would pass its budget.
Error too_entangled();

}  // namespace cairnway
