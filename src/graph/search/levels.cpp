#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "graph/search/traversal.hpp"

namespace cairnway::graphs {
namespace {

/// Breadth-first search a level at a time. A level that holds much of the graph is found from the
/// other side, by asking each unseen node for a parent (Beamer, Asanovic and Patterson, 2012).
class LevelSearch {
 public:
  LevelSearch(const Adjacency& arcs, std::int32_t* levels, NodeId* queue)
      : first_(arcs.first.data()),
        heads_(arcs.heads.data()),
        node_count_(arcs.node_count()),
        levels_(levels),
        begin_(queue),
        end_(queue) {}

  void add_start(NodeId node) { end_ = admit(node, 0, end_); }
  bool finished() const { return begin_ == end_; }

  /// Whether so many arcs leave the last level that most nodes will find a parent at once.
  bool is_crowded() const {
    if (static_cast<std::size_t>(end_ - begin_) < node_count_ / 256 + 64) {
      return false;
    }
    std::size_t leaving = 0;
    for (const NodeId* node = begin_; node != end_; ++node) {
      leaving += first_[*node + 1] - first_[*node];
    }
    return leaving > first_[node_count_] / 8 + node_count_;
  }

  void step_forward(std::int32_t level) {
    const NodeId* const level_end = end_;
    NodeId* end = end_;
    std::size_t count = 0;
    for (const NodeId* node = begin_; node != level_end; ++node) {
      hwy::Prefetch(heads_ + first_[level_end - node > lookahead ? node[lookahead] : *node]);
      const ArcId row_end = first_[*node + 1];
      std::size_t arc = first_[*node];
      do {
        // A whole stride is copied, and the next row overwrites what is too much.
        std::memcpy(&offered_[count], heads_ + arc, stride * sizeof(NodeId));
        count += std::min<std::size_t>(stride, row_end - arc);
        arc += stride;
        if (count >= chunk) {
          end = admit_offered(std::exchange(count, 0), level, end);
        }
      } while (arc < row_end);
    }
    begin_ = level_end;
    end_ = admit_offered(count, level, end);
  }

  void step_backward(const Adjacency& backward, std::int32_t level) {
    begin_ = end_;
    for (NodeId node = 0; node < node_count_; ++node) {
      const ArcId row_end = levels_[node] == unseen ? backward.first[node + 1] : 0;
      for (ArcId arc = backward.first[node]; arc < row_end; ++arc) {
        if (levels_[backward.heads[arc]] < level) {
          levels_[node] = level;
          *end_++ = node;
          break;
        }
      }
    }
  }

 private:
  static constexpr std::size_t stride = 8;
  static constexpr std::size_t chunk = 256;
  static constexpr std::ptrdiff_t lookahead = 12;

  NodeId* admit(NodeId node, std::int32_t level, NodeId* end) const {
    const std::int32_t known = levels_[node];
    levels_[node] = std::min(known, level);
    *end = node;
    return end + static_cast<std::size_t>(known == unseen);
  }

  NodeId* admit_offered(std::size_t count, std::int32_t level, NodeId* end) {
    std::size_t fresh = 0;
    for (const NodeId node : std::span(offered_.data(), count)) {
      offered_[fresh] = node;
      fresh += static_cast<std::size_t>(levels_[node] == unseen);
    }
    for (const NodeId node : std::span(offered_.data(), fresh)) {
      hwy::Prefetch(first_ + node);
      end = admit(node, level, end);
    }
    return end;
  }

  const ArcId* first_;
  const NodeId* heads_;
  NodeId node_count_;
  std::int32_t* levels_;
  /// The last level.
  const NodeId* begin_;
  NodeId* end_;
  std::array<NodeId, chunk + stride> offered_;
};

}  // namespace

void count_edges(const Network& network, const DistanceQuery& query, Workspace& workspace,
                 LargeVector<std::int32_t>& levels) {
  levels.assign(network.node_count(), unseen);
  const auto beyond = first_beyond<std::int32_t>(query.max_cost);
  if (beyond <= 0) {
    return;
  }
  workspace.nodes.resize(network.node_count() + 1);
  LevelSearch search(query.backward ? network.backward() : network.forward(), levels.data(),
                     workspace.nodes.data());
  for (const NodeId start : query.starts) {
    search.add_start(start);
  }
  for (std::int32_t level = 1; level < beyond && !search.finished(); ++level) {
    const Adjacency* opposite = nullptr;
    if (search.is_crowded()) {
      opposite = query.backward ? &network.forward() : network.backward_if_worthwhile();
    }
    if (opposite != nullptr) {
      search.step_backward(*opposite, level);
    } else {
      search.step_forward(level);
    }
  }
}

}  // namespace cairnway::graphs
