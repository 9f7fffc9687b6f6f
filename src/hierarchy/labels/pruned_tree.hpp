#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cairnway/search/best_first.hpp"
#include "cairnway/search/heap.hpp"
#include "hierarchy/labels/hub_labels.hpp"

namespace cairnway {

/// The shortest paths from a root that no hub covers yet. Parents come before their children.
template <class Length>
struct PrunedTree {
  struct Node {
    std::uint32_t vertex;
    /// A position in `nodes`. The root is its own parent.
    std::uint32_t parent;
    Length distance;
  };

  std::vector<Node> nodes;
  /// What growing it took, in the units of `LabelBudget::work`.
  std::uint64_t work = 0;

  /// For each node, the size of its subtree.
  std::vector<std::uint32_t> subtree_sizes() const {
    std::vector<std::uint32_t> sizes(nodes.size(), 1);
    for (std::size_t node = nodes.size(); node-- > 1;) {
      sizes[nodes[node].parent] += sizes[node];
    }
    return sizes;
  }

  /// For each node, its place in an order where each subtree is a range that ends with its root,
  /// right after the root of its largest subtree (Sleator and Tarjan's heavy paths, 1983).
  std::vector<std::uint32_t> heavy_postorder(std::span<const std::uint32_t> sizes) const {
    const auto count = static_cast<std::uint32_t>(nodes.size());
    std::vector<std::uint32_t> heaviest(count, 0);
    for (std::uint32_t node = 1; node < count; ++node) {
      std::uint32_t& child = heaviest[nodes[node].parent];
      child = child == 0 || sizes[node] > sizes[child] ? node : child;
    }
    std::vector<std::uint32_t> places(count, count - 1);
    std::vector<std::uint32_t> first_free(count, 0);
    for (std::uint32_t node = 1; node < count; ++node) {
      const std::uint32_t parent = nodes[node].parent;
      if (heaviest[parent] == node) {
        places[node] = places[parent] - 1;
      } else {
        first_free[parent] += sizes[node];
        places[node] = first_free[parent] - 1;
      }
      first_free[node] = places[node] + 1 - sizes[node];
    }
    return places;
  }
};

/// The label of each vertex while hubs are still being added.
template <class Length>
using GrowingLabels = std::vector<std::vector<typename HubLabels<Length>::Entry>>;

/// One thread's Dijkstra search, which goes no further wherever the labels know the distance.
template <class Length>
class PrunedSearch {
 public:
  using Label = std::span<const typename HubLabels<Length>::Entry>;
  /// A distance and a vertex.
  using Entry = std::pair<Length, std::uint32_t>;
  using Queue = Heap<Entry>;

  PrunedSearch(const WeightedGraph<Length>& graph, const GrowingLabels<Length>& labels)
      : graph_(&graph),
        labels_(&labels),
        reached_(graph.vertex_count()),
        root_distance_(graph.vertex_count(), far) {}

  void grow(std::uint32_t root, PrunedTree<Length>& tree) {
    tree_ = &tree;
    tree.nodes.clear();
    tree.work = 0;
    remember((*labels_)[root]);
    reached_[root] = {0, 0};
    queue_.push({0, root});
    std::uint64_t expanded = 0;
    run_best_first(*this, queue_, expanded);
    forget((*labels_)[root]);
    for (const std::uint32_t vertex : touched_) {
      reached_[vertex] = {};
    }
    touched_.clear();
  }

  /// Cuts off what the hubs from `first_new_hub` on, added since the tree grew, have covered.
  void prune_again(PrunedTree<Length>& tree, std::uint32_t first_new_hub) {
    const auto new_part = [&](std::uint32_t vertex) {
      const Label label = (*labels_)[vertex];
      std::size_t begin = label.size();
      while (begin > 0 && label[begin - 1].hub >= first_new_hub) {
        --begin;
      }
      return label.subspan(begin);
    };
    const Label root_label = new_part(tree.nodes.front().vertex);
    if (root_label.empty()) {
      return;
    }
    remember(root_label);
    // A covered node's descendants are covered too, so each survivor keeps its parent.
    std::vector<std::uint32_t> new_place(tree.nodes.size(), 0);
    std::uint32_t kept = 0;
    for (std::size_t place = 0; place < new_place.size(); ++place) {
      const auto node = tree.nodes[place];
      if (!is_covered(new_part(node.vertex), node.distance)) {
        new_place[place] = kept;
        tree.nodes[kept++] = {node.vertex, new_place[node.parent], node.distance};
      }
    }
    tree.nodes.resize(kept);
    forget(root_label);
  }

  Visit visit(Entry entry) {
    const auto [distance, vertex] = entry;
    if (distance != reached_[vertex].distance) {
      return Visit::skip;
    }
    touched_.push_back(vertex);
    const Label label = (*labels_)[vertex];
    tree_->work += label.size() + work_of_a_visit;
    return is_covered(label, distance) ? Visit::skip : Visit::expand;
  }

  void expand(Entry entry, Queue& queue) {
    const auto [distance, vertex] = entry;
    const auto place = static_cast<std::uint32_t>(tree_->nodes.size());
    tree_->nodes.push_back({vertex, reached_[vertex].parent, distance});
    if (distance > HubLabels<Length>::longest) {
      return;
    }
    const std::uint32_t end = graph_->first_arc[vertex + 1];
    tree_->work += end - graph_->first_arc[vertex];
    for (std::uint32_t arc = graph_->first_arc[vertex]; arc < end; ++arc) {
      const auto [head, length] = graph_->arcs[arc];
      if (distance + length < reached_[head].distance) {
        reached_[head] = {distance + length, place};
        queue.push({distance + length, head});
      }
    }
  }

 private:
  static constexpr Length far = 2 * HubLabels<Length>::longest + 1;
  static constexpr std::uint64_t work_of_a_visit = 64;

  struct Reached {
    Length distance = far;
    std::uint32_t parent = 0;
  };

  void remember(Label label) {
    for (const auto entry : label) {
      root_distance_[entry.hub] = entry.distance;
    }
  }

  void forget(Label label) {
    for (const auto entry : label) {
      root_distance_[entry.hub] = far;
    }
  }

  /// The latest hubs are the nearest, and the likeliest to cover the vertex.
  bool is_covered(Label label, Length distance) const {
    const Length* const from_root = root_distance_.data();
    for (std::size_t index = label.size(); index-- > 0;) {
      if (from_root[label[index].hub] + label[index].distance <= distance) {
        return true;
      }
    }
    return false;
  }

  const WeightedGraph<Length>* graph_;
  const GrowingLabels<Length>* labels_;
  PrunedTree<Length>* tree_ = nullptr;
  Queue queue_;
  std::vector<Reached> reached_;
  std::vector<std::uint32_t> touched_;
  std::vector<Length> root_distance_;
};

}  // namespace cairnway
