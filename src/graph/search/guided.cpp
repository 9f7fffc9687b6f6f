#include <algorithm>
#include <cmath>

#include "graph/search/dijkstra_space.hpp"
#include "graph/search/paths.hpp"

namespace cairnway::graphs {
namespace {

/// About the cosine of the mean latitude (Bhaskara's formula). Any factor is safe, but this one
/// makes a degree of longitude as long as it is on the ground.
double longitude_scale(std::span<const Point> points) {
  double sum = 0;
  for (const Point point : points) {
    sum += std::isfinite(point.y) ? std::abs(point.y) : 0;
  }
  const double latitude = std::min(85.0, sum / static_cast<double>(points.size()));
  return (32400 - 4 * latitude * latitude) / (32400 + latitude * latitude);
}

template <class Number>
class GuidedRules : public TreeRules<Number> {
 public:
  GuidedRules(const Network& network, const Ruler& ruler, const PathQuery& query,
              Workspace& workspace)
      : TreeRules<Number>(workspace, network.node_count()),
        ruler_(ruler),
        query_(query),
        goal_marks_(mark_goals(query.goals, network.node_count(), workspace)),
        highest_estimate_(std::min(network.cost_bound(), 0x1p62)) {
    for (const NodeId goal : ruler.is_useful() ? query.goals : Nodes()) {
      // A goal without a point has no arcs, and these comparisons pass over its NaN.
      const Point point = ruler.point(goal);
      low_ = {std::min(low_.x, point.x), std::min(low_.y, point.y)};
      high_ = {std::max(high_.x, point.x), std::max(high_.y, point.y)};
    }
  }

  Visit visit(NodeId node, Number /*cost*/) {
    last_ = node;
    return goal_marks_[node] == 0 || query_.cancelled() ? Visit::finish : Visit::expand;
  }

  /// Measures to the box round the goals.
  Number estimate(NodeId node) const {
    if (!ruler_.is_useful() || goal_marks_[node] == 0) {
      return 0;
    }
    const Point point = ruler_.point(node);
    const Point offset{std::max({0.0, low_.x - point.x, point.x - high_.x}),
                       std::max({0.0, low_.y - point.y, point.y - high_.y})};
    return number_cast<Number>(std::min(highest_estimate_, ruler_.estimate(offset)));
  }

  NodeId last() const { return last_; }

 private:
  const Ruler& ruler_;
  const PathQuery& query_;
  const std::int32_t* goal_marks_;
  double highest_estimate_;
  Point low_{no_route<double>, no_route<double>};
  Point high_{unbounded<double>, unbounded<double>};
  NodeId last_ = no_node;
};

}  // namespace

Ruler::Ruler(const Network& network, std::span<const Point> points, bool geographic)
    : points_(points) {
  if (points.empty()) {
    return;
  }
  x_scale_ = geographic ? longitude_scale(points) : 1;
  const Adjacency& arcs = network.forward();
  double least = no_route<double>;
  double total_length = 0;
  double total_weight = 0;
  const auto measure = [&](const auto& weights) {
    for (NodeId node = 0; node < arcs.node_count(); ++node) {
      for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
        const double span = length_of(point(arcs.heads[arc]) - point(node));
        const auto weight = static_cast<double>(weights[arc]);
        least = span > 0 ? std::min(least, weight / span) : least;
        total_length += span;
        total_weight += weight;
      }
    }
  };
  std::visit(measure, arcs.weights);
  complete_ = std::isfinite(total_length);
  if (complete_ && least > 0 && std::isfinite(least)) {
    // The margin covers the rounding of the lengths and of sums of doubles.
    cost_per_length_ = least * (1 - 0x1p-24);
    tightness_ = cost_per_length_ * total_length / total_weight;
  }
}

Status find_path_guided(const Network& network, const Ruler& ruler, const PathQuery& query,
                        Workspace& workspace, PathOutput output) {
  return with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
    GuidedRules<Number> rules(network, ruler, query, workspace);
    DijkstraSpace<Weight, Number, GuidedRules<Number>> space{Arcs<Weight>(network.forward()),
                                                             rules.labels.costs(), rules,
                                                             first_beyond<Number>(query.max_cost)};
    auto& heap = workspace.side<Number>().keyed_heap;
    space.start(query.starts, heap);
    const auto observe = [&query](const Keyed<Number>& entry) { query.note_expanded(entry.node); };
    const Status status = run_best_first(space, heap, output.expanded, query.budget, observe);
    if (status == Status::ok) {
      follow_parents(rules.parents, rules.last(), output.nodes);
    }
    return query.cancelled() ? Status::cancelled : status;
  });
}

}  // namespace cairnway::graphs
