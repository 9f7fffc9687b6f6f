#pragma once

#include <span>

#include "cairnway/core/job.hpp"
#include "cairnway/core/point.hpp"
#include "graph/network.hpp"
#include "graph/search/workspace.hpp"

namespace cairnway::graphs {

/// Turns straight-line distances into lower bounds on costs. It takes the least cost per unit of
/// length that any arc has, so by the triangle inequality no path can be cheaper.
class Ruler {
 public:
  /// A ruler whose estimates are all zero.
  Ruler() = default;
  /// Rows beyond the last point, those of zones, count through the points again.
  Ruler(const Network& network, std::span<const Point> points, bool geographic);

  /// Whether every node with an arc has a point.
  bool is_complete() const { return complete_; }
  /// The share of the weights that the estimates account for, from 0 to 1.
  double tightness() const { return tightness_; }

  Point point(NodeId row) const {
    return points_[row < points_.size() ? row : row - points_.size()];
  }
  /// A lower bound on the cost of a path between points that are `offset` apart.
  double estimate(Point offset) const { return cost_per_length_ * length_of(offset); }
  bool is_useful() const { return cost_per_length_ > 0; }

 private:
  double length_of(Point offset) const { return length({offset.x * x_scale_, offset.y}); }

  std::span<const Point> points_;
  double x_scale_ = 1;
  double cost_per_length_ = 0;
  double tightness_ = 0;
  bool complete_ = false;
};

/// A* towards the nearest goal, on a network without negative weights.
Status find_path_guided(const Network& network, const Ruler& ruler, const PathQuery& query,
                        Workspace& workspace, PathOutput output);

/// Dijkstra's search from both ends (Pohl, 1971), on a network without negative weights.
Status find_path_meeting(const Network& network, const PathQuery& query, Workspace& workspace,
                         PathOutput output);

/// The cheapest walk of at most `max_edges` edges, by the rounds of Bellman and Ford. Weights may
/// be negative, and the walk then goes round negative cycles as often as it may.
Status find_path_within(const Network& network, const PathQuery& query, std::uint64_t max_edges,
                        Workspace& workspace, PathOutput output);

/// Up to `count` of the cheapest paths that repeat no node, cheapest first, on a network without
/// negative weights. It finds fewer if `job` is cancelled.
std::vector<std::vector<NodeId>> find_cheapest_paths(const Network& network, NodeId start,
                                                     NodeId goal, std::size_t count,
                                                     Workspace& workspace, const Job& job);

}  // namespace cairnway::graphs
