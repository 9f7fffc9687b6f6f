#include "hierarchy/contraction/shortcut_graph.hpp"

#include <algorithm>
#include <limits>

namespace cairnway {
namespace {

/// Each direction of a shortcut has a number, and the top bit of such numbers is a flag.
constexpr std::size_t max_shortcuts = std::size_t{1} << 30;

}  // namespace

bool ShortcutGraph::link(std::span<const std::uint16_t> degrees) {
  if (!invert_order() || !place_lists(degrees) || !measure_tree() || !uppers_are_ancestors()) {
    return false;
  }
  upper_depths_.resize(uppers_.size());
  for (std::size_t index = 0; index < uppers_.size(); ++index) {
    upper_depths_[index] = nodes_[uppers_[index]].depth;
  }
  return true;
}

bool ShortcutGraph::invert_order() {
  if (!all_below(order_, size())) {
    return false;
  }
  ranks_.assign(size(), nowhere);
  for (Rank rank = 0; rank < size(); ++rank) {
    ranks_[order_[rank]] = rank;
  }
  return all_below(ranks_, size());
}

bool ShortcutGraph::place_lists(std::span<const std::uint16_t> degrees) {
  if (degrees.size() != size() || !all_below(uppers_, size())) {
    return false;
  }
  nodes_.resize(size());
  std::size_t list_end = 0;
  for (Rank rank = 0; rank < size(); ++rank) {
    const std::uint16_t degree = degrees[rank];
    const bool chained =
        rank > 0 && nodes_[rank - 1].parent == rank && degrees[rank - 1] == degree + 1;
    list_end += chained ? 0 : degree;
    if (list_end > uppers_.size() || shortcut_count_ + degree > max_shortcuts) {
      return false;
    }
    Node& node = nodes_[rank];
    node.first_shortcut = static_cast<std::uint32_t>(shortcut_count_);
    node.first_upper = static_cast<std::uint32_t>(list_end - degree);
    node.degree = degree;
    node.parent = degree > 0 ? uppers_[node.first_upper] : nowhere;
    if (node.parent <= rank) {
      return false;
    }
    shortcut_count_ += degree;
  }
  return list_end == uppers_.size();
}

bool ShortcutGraph::measure_tree() {
  subtree_sizes_.assign(size(), 1);
  for (Rank rank = 0; rank < size(); ++rank) {
    if (nodes_[rank].parent != nowhere) {
      subtree_sizes_[nodes_[rank].parent] += subtree_sizes_[rank];
    }
  }
  for (Rank rank = size(); rank-- > 0;) {
    Node& node = nodes_[rank];
    const bool root = node.parent == nowhere;
    const std::uint32_t depth = root ? 0 : nodes_[node.parent].depth + 1;
    const bool nested = root || subtree_begin(node.parent) <= subtree_begin(rank);
    if (!nested || depth > std::numeric_limits<std::uint16_t>::max()) {
      return false;
    }
    node.depth = static_cast<std::uint16_t>(depth);
    node.run_end = node.parent == rank + 1 ? nodes_[rank + 1].run_end : rank;
    height_ = std::max(height_, depth + 1);
  }
  return true;
}

bool ShortcutGraph::uppers_are_ancestors() const {
  std::size_t checked = 0;
  bool sound = true;
  for (Rank rank = 0; rank < size(); ++rank) {
    Rank below = rank;
    for (; checked < nodes_[rank].first_upper + nodes_[rank].degree; ++checked) {
      const Rank upper = uppers_[checked];
      sound &= below < upper && subtree_begin(upper) <= rank;
      below = upper;
    }
  }
  return sound;
}

bool ShortcutGraph::place_labels() {
  for (Rank rank = 0; rank < size(); ++rank) {
    const bool labelled = subtree_sizes_[rank] >= labelled_size_;
    nodes_[rank].label = labelled ? static_cast<std::uint32_t>(label_entries_) : nowhere;
    label_entries_ += labelled ? padded_length(nodes_[rank].depth + 1) : 0;
    if (label_entries_ >= nowhere - padded_length(height_)) {
      return false;
    }
  }
  return true;
}

std::uint32_t ShortcutGraph::shared_ancestors(Rank a, Rank b) const {
  // In a postorder, the lowest one is the lower node's first ancestor that is not below the other.
  const Rank higher = std::max(a, b);
  for (Rank rank = std::min(a, b); rank != nowhere; rank = nodes_[nodes_[rank].run_end].parent) {
    if (nodes_[rank].run_end >= higher) {
      return nodes_[std::max(rank, higher)].depth + 1;
    }
  }
  return 0;
}

bool ShortcutGraph::is_contraction_of(const ArcList& arcs) const {
  const auto joined = [this](Rank a, Rank b) {
    return a == b || std::ranges::binary_search(uppers(nodes_[std::min(a, b)]), std::max(a, b));
  };
  bool complete = true;
  for (std::size_t arc = 0; arc < arcs.tails.size(); ++arc) {
    complete &= joined(ranks_[arcs.tails[arc]], ranks_[arcs.heads[arc]]);
  }
  // If each parent has the other uppers of its child, then by induction they are all joined.
  for (const Node& node : nodes_) {
    if (node.degree > 1 && nodes_[node.parent].first_upper != node.first_upper + 1) {
      complete &=
          std::ranges::all_of(uppers(node), [&](Rank upper) { return joined(node.parent, upper); });
    }
  }
  return complete;
}

std::size_t ShortcutGraph::bytes() const {
  return bytes_of(order_, uppers_, ranks_, nodes_, subtree_sizes_, upper_depths_);
}

void ShortcutGraph::save(ByteWriter& writer) const {
  std::vector<std::uint16_t> degrees(size());
  std::ranges::transform(nodes_, degrees.begin(), &Node::degree);
  writer.write_array(order_);
  writer.write_array(degrees);
  writer.write_array(uppers_);
  writer.write(labelled_size_);
}

Result<ShortcutGraph> ShortcutGraph::load(ByteReader& reader, std::uint32_t node_count) {
  ShortcutGraph graph;
  LargeVector<std::uint16_t> degrees;
  reader.read_array(graph.order_);
  reader.read_array(degrees);
  reader.read_array(graph.uppers_);
  graph.labelled_size_ = reader.read<std::uint32_t>();
  reader.require(graph.order_.size() == node_count && graph.link(degrees) && graph.place_labels(),
                 "elimination tree");
  CAIRNWAY_TRY(reader.status());
  return graph;
}

}  // namespace cairnway
