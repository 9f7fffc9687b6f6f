#include "mesh/search/corridor.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cairnway/search/best_first.hpp"
#include "mesh/search/search_route.hpp"

namespace cairnway {

class CorridorSearch::Space {
 public:
  Space(CorridorSearch& search, const Mesh& mesh, const RouteEnd& goal, const CorridorRules& rules)
      : search_(search),
        mesh_(mesh),
        nodes_(search.nodes_.data()),
        query_(search.query_),
        goal_(goal),
        rules_(rules),
        estimate_(mesh, goal.at, rules.costs),
        first_link_node_(static_cast<std::uint32_t>(mesh.polygons().size())),
        goal_node_(first_link_node_ + static_cast<std::uint32_t>(2 * mesh.links().size())) {}

  void reach(std::uint32_t number, Point at, double cost, std::uint32_t parent, EdgeId portal) {
    Node& node = nodes_[number];
    const auto estimate = static_cast<float>(cost + estimate_(at));
    // Points differ from one arrival to the next, so they are compared by their estimates.
    if (node.stamp > query_ || (node.stamp == query_ && estimate >= node.estimate)) {
      return;
    }
    node = {at, static_cast<float>(cost), estimate, parent, portal, query_};
    search_.queue_.push(std::uint64_t{std::bit_cast<std::uint32_t>(estimate)} << 32 | number);
  }

  Visit visit(std::uint64_t entry) {
    const auto number = static_cast<std::uint32_t>(entry);
    if (number == goal_node_) {
      return Visit::finish;
    }
    return std::exchange(nodes_[number].stamp, query_ + 1) == query_ ? Visit::expand : Visit::skip;
  }

  void expand(std::uint64_t entry, Heap<std::uint64_t>& /*queue*/) {
    const auto number = static_cast<std::uint32_t>(entry);
    const Node node = nodes_[number];
    const PolygonId home = polygon_of(number);
    const MeshPolygon& polygon = mesh_.polygons()[home];
    const double multiplier = cost_of(rules_.costs, polygon.area);
    const auto cost_at = [&](Point point) {
      return node.cost + distance(node.at, point) * multiplier;
    };
    const bool takes_all = search_.useful_.lead_off(home);
    // Beginning at the way in passes over it, unless a link or the start led here.
    const EdgeId first = node.portal == no_id ? polygon.first : mesh_.edges()[node.portal].twin;
    const auto stride = [&](EdgeId edge) {
      return takes_all ? 1U : mesh_.edges()[edge].to_next_open;
    };
    for (std::uint32_t steps = node.portal == no_id ? 0 : stride(first); steps < polygon.count;) {
      const EdgeId index = polygon.ahead_of(first, steps);
      const MeshEdge& edge = mesh_.edges()[index];
      steps += stride(index);
      if (search_.useful_.lie_across(edge) && nodes_[edge.neighbour].stamp <= query_ &&
          is_open(mesh_, edge, rules_.costs) && (rules_.width == 0 || is_wide(polygon, index))) {
        const Point at =
            nearest_on_segment(node.at, edge.from, mesh_.edges()[polygon.after(index)].from);
        reach(edge.neighbour, at, cost_at(at), number, index);
      }
    }
    if (takes_all && std::ranges::find(goal_.polygons, home) != goal_.polygons.end()) {
      reach(goal_node_, goal_.at, cost_at(goal_.at), number, no_id);
    }
    for (const LinkEnd end : mesh_.link_ends_in(home)) {
      if (const double toll = cost_of_link(mesh_, end, rules_.costs); toll != endless) {
        reach(first_link_node_ + (end ^ 1), mesh_.link_end(end ^ 1).at,
              cost_at(mesh_.link_end(end).at) + toll, number, no_id);
      }
    }
  }

  /// Pulls the route taut between the links that it takes.
  void trace(MeshRoute& route) {
    auto& chain = search_.chain_;
    chain.clear();
    for (std::uint32_t number = goal_node_; number != no_id; number = nodes_[number].parent) {
      chain.push_back(number);
    }
    MeshPoint from{nodes_[chain.back()].at, chain.back()};
    search_.portals_.clear();
    for (auto number = chain.rbegin() + 1; number != chain.rend(); ++number) {
      if (*number < first_link_node_) {
        search_.portals_.push_back(nodes_[*number].portal);
        continue;
      }
      const LinkEnd arrival = *number - first_link_node_;
      const Point to = *number == goal_node_ ? goal_.at : mesh_.link_end(arrival ^ 1).at;
      search_.funnel_.pull(mesh_, from, search_.portals_, to, rules_.crossings, route);
      if (*number != goal_node_) {
        route.back().link = arrival / 2;
        from = mesh_.link_end(arrival);
        search_.portals_.clear();
      }
    }
  }

 private:
  PolygonId polygon_of(std::uint32_t number) const {
    return number < first_link_node_ ? number : mesh_.link_end(number - first_link_node_).polygon;
  }

  /// False only if both ends of the portal are surely on walls, and too close together.
  bool is_wide(const MeshPolygon& polygon, EdgeId portal) const {
    const MeshEdge& next = mesh_.edges()[polygon.after(portal)];
    const MeshEdge& edge = mesh_.edges()[portal];
    const bool starts_on_wall =
        edge.corner != no_id || mesh_.edges()[polygon.before(portal)].across == Across::shut;
    const bool ends_on_wall = next.corner != no_id || next.across == Across::shut;
    return !starts_on_wall || !ends_on_wall ||
           squared_distance(edge.from, next.from) >= rules_.width * rules_.width;
  }

  CorridorSearch& search_;
  const Mesh& mesh_;
  Node* nodes_;
  std::uint32_t query_;
  const RouteEnd& goal_;
  CorridorRules rules_;
  GoalEstimate estimate_;
  std::uint32_t first_link_node_;
  std::uint32_t goal_node_;
};

Status CorridorSearch::find(const Mesh& mesh, const RouteEnd& start, const RouteEnd& goal,
                            const CorridorRules& rules, std::uint64_t budget,
                            std::uint64_t& expanded, MeshRoute& route) {
  if (rules.resumes) {
    Space space(*this, mesh, goal, rules);
    return search_route(space, queue_, expanded, budget, route);
  }
  query_ += 2;
  if (query_ == 0) {
    nodes_.clear();
    query_ = 2;
  }
  nodes_.resize(std::max(nodes_.size(), mesh.polygons().size() + 2 * mesh.links().size() + 1));
  queue_.clear();
  useful_.reset(mesh, start, goal);
  Space space(*this, mesh, goal, rules);
  for (const PolygonId polygon : start.polygons) {
    space.reach(polygon, start.at, 0, no_id, no_id);
  }
  return search_route(space, queue_, expanded, budget, route);
}

}  // namespace cairnway
