#include "graph/negative/components.hpp"

#include <algorithm>

namespace cairnway::graphs {
namespace {

class ComponentSearch {
 public:
  explicit ComponentSearch(const Adjacency& arcs) : arcs_(arcs), place_(arcs.node_count(), unseen) {
    order_.component.resize(arcs.node_count());
  }

  DepthFirstOrder run() && {
    for (NodeId root = 0; root < arcs_.node_count(); ++root) {
      if (place_[root] == unseen) {
        enter(root);
      }
      while (!path_.empty()) {
        advance();
      }
    }
    std::ranges::reverse(order_.nodes);
    return std::move(order_);
  }

 private:
  static constexpr NodeId unseen = no_node;
  static constexpr NodeId assigned = no_node - 1;

  struct Step {
    NodeId node;
    ArcId next_arc;
  };

  void enter(NodeId node) {
    place_[node] = static_cast<NodeId>(open_.size());
    boundaries_.push_back(place_[node]);
    open_.push_back(node);
    path_.push_back({node, arcs_.first[node]});
  }

  void advance() {
    Step& step = path_.back();
    while (step.next_arc < arcs_.first[step.node + 1]) {
      const NodeId head = arcs_.heads[step.next_arc++];
      if (place_[head] == unseen) {
        enter(head);
        return;
      }
      while (place_[head] < boundaries_.back()) {
        boundaries_.pop_back();
      }
    }
    leave(step.node);
    path_.pop_back();
  }

  void leave(NodeId node) {
    order_.nodes.push_back(node);
    if (boundaries_.back() != place_[node]) {
      return;
    }
    for (; open_.size() > boundaries_.back(); open_.pop_back()) {
      order_.component[open_.back()] = node;
      place_[open_.back()] = assigned;
    }
    boundaries_.pop_back();
  }

  const Adjacency& arcs_;
  /// Each node's position in `open_`.
  std::vector<NodeId> place_;
  /// The nodes whose component is not yet known, and where each possible component starts.
  std::vector<NodeId> open_;
  std::vector<NodeId> boundaries_;
  std::vector<Step> path_;
  DepthFirstOrder order_;
};

}  // namespace

DepthFirstOrder search_depth_first(const Adjacency& arcs) {
  return ComponentSearch(arcs).run();
}

}  // namespace cairnway::graphs
