#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/mesh/geometry.hpp"

namespace cairnway {

/// A height-balanced tree of boxes that finds numbered items by place, and takes insertions and
/// removals in logarithmic time.
class BoxTree {
 public:
  BoxTree() = default;
  /// Item `i` has `boxes[i]`.
  explicit BoxTree(std::span<const Box> boxes);

  /// Adds an item that is not in the tree. Memory grows with the highest number.
  void insert(std::uint32_t item, const Box& box);
  /// Takes out an item that is in the tree.
  void remove(std::uint32_t item);

  /// The box around every item; empty if there are none.
  Box bounds() const { return root_ == no_id ? Box{} : nodes_[root_].box; }
  /// The memory that it holds, with its room for insertions.
  std::size_t bytes() const;

  /// Calls `visit(item)` for each item whose box overlaps `box`, until it returns false.
  template <class Visitor>
  void overlapping(const Box& box, Visitor&& visit) const {
    std::array<std::uint32_t, max_height> pending;
    pending[0] = root_;
    std::size_t count = root_ == no_id ? 0 : 1;
    while (count > 0) {
      const Node& node = nodes_[pending[--count]];
      if (node.is_leaf()) {
        if (node.box.overlaps(box) && !visit(node.item)) {
          return;
        }
        continue;
      }
      for (const std::uint32_t child : node.children) {
        pending[count] = child;
        count += nodes_[child].box.overlaps(box) ? 1 : 0;
      }
    }
  }

  /// Calls `visit(item)`, roughly nearest first, for each item whose box is within `reach` of
  /// `point`. It returns the reach from then on.
  template <class Visitor>
  void approaching(Point point, double reach, Visitor&& visit) const {
    const auto gap = [&](std::uint32_t node) {
      return squared_distance(point, nodes_[node].box.clamp(point));
    };
    std::array<std::uint32_t, max_height> pending;
    pending[0] = root_;
    std::size_t count = root_ == no_id ? 0 : 1;
    while (count > 0) {
      const std::uint32_t index = pending[--count];
      const Node& node = nodes_[index];
      if (gap(index) > reach * reach) {
        continue;
      }
      if (node.is_leaf()) {
        reach = visit(node.item);
        continue;
      }
      const std::size_t nearer = gap(node.children[0]) <= gap(node.children[1]) ? 0 : 1;
      pending[count++] = node.children[1 - nearer];
      pending[count++] = node.children[nearer];
    }
  }

 private:
  /// Above the height of any balanced tree of 2^32 items.
  static constexpr std::size_t max_height = 96;

  struct Node {
    Box box;
    std::array<std::uint32_t, 2> children{no_id, no_id};
    std::uint32_t parent = no_id;
    std::uint32_t item = no_id;
    std::int32_t height = 0;

    bool is_leaf() const { return height == 0; }
  };

  std::uint32_t build(std::span<std::uint32_t> items, std::span<const Box> boxes);
  std::uint32_t allocate(const Node& node);
  std::uint32_t add_leaf(std::uint32_t item, const Box& box);
  void adopt(std::uint32_t parent, std::uint32_t first, std::uint32_t second);
  void replace(std::uint32_t parent, std::uint32_t child, std::uint32_t substitute);
  void repair_from(std::uint32_t node);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> leaf_of_;
  std::vector<std::uint32_t> unused_;
  std::uint32_t root_ = no_id;
};

}  // namespace cairnway
