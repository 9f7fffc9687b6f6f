#include "hierarchy/order/vertex_cut.hpp"

namespace cairnway {
namespace {

/// Each node is an entrance and an exit, joined by an arc that carries one unit.
class NodeFlow {
 public:
  NodeFlow(const SimpleGraph& graph, std::uint32_t sources_end, std::uint32_t sinks_begin)
      : graph_(graph), sources_end_(sources_end), sinks_begin_(sinks_begin), nodes_(graph.size()) {
    for (std::uint32_t source = sources_end; source-- > 0;) {
      if (graph.around(source).front() >= sources_end) {
        frontier_.push_back(source);
      }
    }
  }

  /// Returns the units that it added.
  std::uint32_t run_pass() {
    ++pass_;
    std::uint32_t added = 0;
    for (const std::uint32_t source : frontier_) {
      if (nodes_[source].from == nowhere && reach_sink(source)) {
        augment();
        ++added;
      }
    }
    return added;
  }

  /// After a pass that added nothing: the nodes that it could enter and not leave.
  VertexCut cut() const {
    VertexCut cut;
    for (std::uint32_t node = 0; node < graph_.size(); ++node) {
      const bool entered = node < sources_end_ || nodes_[node].entered == pass_;
      const bool blocked = nodes_[node].from != nowhere && nodes_[node].left != pass_;
      if (entered && blocked) {
        cut.nodes.push_back(node);
      }
      cut.source_side += entered && !blocked ? 1 : 0;
    }
    return cut;
  }

 private:
  struct Node {
    /// The node that sends this one its unit. A source that sends one names itself.
    std::uint32_t from = nowhere;
    /// The last passes that reached its entrance and its exit.
    std::uint32_t entered = 0;
    std::uint32_t left = 0;
  };

  /// A move from the exit of `node` to the entrance of `target`, the last of `tried` so far.
  struct Step {
    std::uint32_t node = 0;
    std::uint32_t tried = 0;
    std::uint32_t target = 0;
  };

  /// Moves on to an entrance that this pass has not seen: a neighbour's, or lastly the node's own.
  bool advance(Step& step) const {
    const std::span<const std::uint32_t> neighbours = graph_.around(step.node);
    while (step.tried <= neighbours.size()) {
      step.target = step.tried < neighbours.size() ? neighbours[step.tried] : step.node;
      ++step.tried;
      if (step.target >= sources_end_ && nodes_[step.target].entered != pass_) {
        return true;
      }
    }
    return false;
  }

  bool reach_sink(std::uint32_t source) {
    path_.assign(1, {source});
    while (!path_.empty()) {
      if (!advance(path_.back())) {
        path_.pop_back();
        continue;
      }
      const std::uint32_t target = path_.back().target;
      nodes_[target].entered = pass_;
      const bool vacant = nodes_[target].from == nowhere;
      if (vacant && target >= sinks_begin_) {
        return true;
      }
      // The only way on from a busy node is to send its unit back.
      const std::uint32_t next = vacant ? target : nodes_[target].from;
      if (nodes_[next].left != pass_) {
        nodes_[next].left = pass_;
        path_.push_back({next});
      }
    }
    return false;
  }

  void augment() {
    nodes_[path_.front().node].from = path_.front().node;
    for (const Step& step : path_) {
      nodes_[step.target].from = step.target == step.node ? nowhere : step.node;
    }
  }

  const SimpleGraph& graph_;
  std::uint32_t sources_end_;
  std::uint32_t sinks_begin_;
  std::vector<Node> nodes_;
  /// The sources that have a neighbour of another kind.
  std::vector<std::uint32_t> frontier_;
  std::vector<Step> path_;
  std::uint32_t pass_ = 0;
};

}  // namespace

VertexCut find_vertex_cut(const SimpleGraph& graph, std::uint32_t sources_end,
                          std::uint32_t sinks_begin, std::uint32_t max_size) {
  NodeFlow flow(graph, sources_end, sinks_begin);
  std::uint32_t units = 0;
  while (const std::uint32_t added = flow.run_pass()) {
    units += added;
    if (units > max_size) {
      return {};
    }
  }
  return flow.cut();
}

}  // namespace cairnway
