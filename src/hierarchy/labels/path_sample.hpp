#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hierarchy/labels/pruned_tree.hpp"

namespace cairnway {

/// A sample of the shortest paths that no hub covers yet, kept as trees. It chooses the next hubs.
class PathSample {
 public:
  explicit PathSample(std::uint32_t vertex_count) : vertex_count_(vertex_count) {}

  /// The number of paths.
  std::size_t size() const { return live_; }

  template <class Length>
  void add(const PrunedTree<Length>& tree) {
    const std::vector<std::uint32_t> sizes = tree.subtree_sizes();
    const std::vector<std::uint32_t> places = tree.heavy_postorder(sizes);
    const auto base = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(base + sizes.size());
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      const auto& node = tree.nodes[index];
      nodes_[base + places[index]] = {node.vertex, base + places[node.parent], sizes[index],
                                      sizes[index]};
    }
    live_ += sizes.size();
  }

  /// Picks the vertex that covers the most paths and drops those, until at most `keep` are left.
  std::vector<std::uint32_t> choose_hubs(std::size_t keep);

 private:
  /// Trees are in postorder, so a subtree is the `span` nodes that end with its root.
  struct Node {
    std::uint32_t vertex;
    std::uint32_t parent;
    std::uint32_t span;
    /// The paths that end in this subtree and are not covered.
    std::uint32_t paths;
  };

  void list_nodes_by_vertex();
  std::span<const std::uint32_t> nodes_of(std::uint32_t vertex) const;
  std::uint32_t merit(std::uint32_t vertex) const;
  void cover(std::uint32_t root);
  void drop_covered();

  std::uint32_t vertex_count_;
  std::vector<Node> nodes_;
  std::size_t live_ = 0;
  std::vector<std::uint32_t> first_of_vertex_;
  std::vector<std::uint32_t> by_vertex_;
};

}  // namespace cairnway
