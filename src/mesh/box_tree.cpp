#include "cairnway/mesh/box_tree.hpp"

#include <algorithm>
#include <utility>

#include "cairnway/core/random.hpp"

namespace cairnway {
namespace {

double half_perimeter(const Box& box) {
  return box.size().x + box.size().y;
}

/// What it costs to put `added` under a node with `box`: its growth, and on a tie its size.
std::pair<double, double> insertion_cost(Box box, const Box& added) {
  const double before = half_perimeter(box);
  box.include(added);
  return {half_perimeter(box) - before, before};
}

struct Centre {
  Point at;
  std::uint32_t item = 0;
};

/// Puts the `count` that are first along `axis` before the others. It is Hoare's selection with no
/// branch on a comparison, because `std::nth_element` mispredicts every other one.
void select_first(std::span<Centre> centres, std::size_t count, double Point::* axis,
                  Random& random) {
  while (count > 0 && count < centres.size()) {
    std::swap(centres[random.below(centres.size())], centres.back());
    const Centre pivot = centres.back();
    std::size_t before = 0;
    for (Centre& place : centres) {
      const Centre centre = place;
      place = centres[before];
      centres[before] = centre;
      const int wins_tie = static_cast<int>(centre.at.*axis == pivot.at.*axis) &
                           static_cast<int>(centre.item <= pivot.item);
      before +=
          static_cast<std::size_t>(static_cast<int>(centre.at.*axis < pivot.at.*axis) | wins_tie);
    }
    // The pivot is now the last of those before.
    if (count < before) {
      centres = centres.first(before - 1);
    } else {
      centres = centres.subspan(before);
      count -= before;
    }
  }
}

/// Orders them so that each half, and each half of that, is on one side of its longer axis.
void arrange_by_halves(std::span<Centre> centres, Random& random) {
  if (centres.size() < 2) {
    return;
  }
  Box box;
  for (const Centre& centre : centres) {
    box.include(centre.at);
  }
  const std::size_t half = centres.size() / 2;
  select_first(centres, half, box.size().x >= box.size().y ? &Point::x : &Point::y, random);
  arrange_by_halves(centres.first(half), random);
  arrange_by_halves(centres.subspan(half), random);
}

}  // namespace

BoxTree::BoxTree(std::span<const Box> boxes) {
  if (boxes.empty()) {
    return;
  }
  // The spare room lets the first edits pass without copying the tree.
  nodes_.reserve(boxes.size() * 5 / 2);
  leaf_of_.reserve(boxes.size() * 5 / 4);
  leaf_of_.resize(boxes.size());
  std::vector<Centre> centres(boxes.size());
  for (std::uint32_t item = 0; item < boxes.size(); ++item) {
    centres[item] = {boxes[item].centre(), item};
  }
  Random random(0);
  arrange_by_halves(centres, random);
  std::vector<std::uint32_t> items(boxes.size());
  std::ranges::transform(centres, items.begin(), &Centre::item);
  root_ = build(items, boxes);
}

std::uint32_t BoxTree::build(std::span<std::uint32_t> items, std::span<const Box> boxes) {
  if (items.size() == 1) {
    return add_leaf(items[0], boxes[items[0]]);
  }
  const std::size_t half = items.size() / 2;
  const std::uint32_t node = allocate({});
  const std::uint32_t first = build(items.first(half), boxes);
  adopt(node, first, build(items.subspan(half), boxes));
  return node;
}

std::uint32_t BoxTree::allocate(const Node& node) {
  if (unused_.empty()) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = unused_.back();
  unused_.pop_back();
  nodes_[index] = node;
  return index;
}

std::uint32_t BoxTree::add_leaf(std::uint32_t item, const Box& box) {
  if (item >= leaf_of_.size()) {
    leaf_of_.resize(item + 1);
  }
  leaf_of_[item] = allocate({.box = box, .item = item});
  return leaf_of_[item];
}

void BoxTree::adopt(std::uint32_t parent, std::uint32_t first, std::uint32_t second) {
  Node& node = nodes_[parent];
  node.children = {first, second};
  node.box = nodes_[first].box;
  node.box.include(nodes_[second].box);
  node.height = 1 + std::max(nodes_[first].height, nodes_[second].height);
  nodes_[first].parent = parent;
  nodes_[second].parent = parent;
}

void BoxTree::replace(std::uint32_t parent, std::uint32_t child, std::uint32_t substitute) {
  nodes_[substitute].parent = parent;
  if (parent == no_id) {
    root_ = substitute;
  } else {
    std::ranges::replace(nodes_[parent].children, child, substitute);
  }
}

void BoxTree::repair_from(std::uint32_t node) {
  const auto by_height = [this](std::uint32_t parent) {
    const auto [first, second] = nodes_[parent].children;
    return nodes_[first].height <= nodes_[second].height ? std::pair(first, second)
                                                         : std::pair(second, first);
  };
  for (; node != no_id; node = nodes_[node].parent) {
    auto [lower, taller] = by_height(node);
    if (nodes_[taller].height > nodes_[lower].height + 1) {
      // The tallest grandchild trades places with its uncle.
      const auto [stays, rises] = by_height(taller);
      adopt(taller, stays, lower);
      lower = rises;
    }
    adopt(node, lower, taller);
  }
}

void BoxTree::insert(std::uint32_t item, const Box& box) {
  const std::uint32_t leaf = add_leaf(item, box);
  if (root_ == no_id) {
    root_ = leaf;
    return;
  }
  std::uint32_t sibling = root_;
  while (!nodes_[sibling].is_leaf()) {
    const auto [first, second] = nodes_[sibling].children;
    const bool first_is_better =
        insertion_cost(nodes_[first].box, box) <= insertion_cost(nodes_[second].box, box);
    sibling = first_is_better ? first : second;
  }
  const std::uint32_t branch = allocate({});
  replace(nodes_[sibling].parent, sibling, branch);
  adopt(branch, sibling, leaf);
  repair_from(nodes_[branch].parent);
}

void BoxTree::remove(std::uint32_t item) {
  const std::uint32_t leaf = leaf_of_[item];
  const std::uint32_t branch = nodes_[leaf].parent;
  unused_.push_back(leaf);
  if (branch == no_id) {
    root_ = no_id;
    return;
  }
  const auto [first, second] = nodes_[branch].children;
  const std::uint32_t above = nodes_[branch].parent;
  replace(above, branch, first == leaf ? second : first);
  unused_.push_back(branch);
  repair_from(above);
}

std::size_t BoxTree::bytes() const {
  return nodes_.capacity() * sizeof(Node) + leaf_of_.capacity() * sizeof(std::uint32_t);
}

}  // namespace cairnway
