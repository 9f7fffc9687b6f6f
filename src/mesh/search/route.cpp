#include "mesh/search/route.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway {

GoalEstimate::GoalEstimate(const Mesh& mesh, Point goal, AreaCosts costs) : goal_(goal) {
  if (!costs.empty()) {
    cheapest_ = std::ranges::min(costs);
  }
  for (LinkEnd end = 0; end < 2 * mesh.links().size(); ++end) {
    const Point exit = mesh.link_end(end ^ 1).at;
    const double cost = cost_of_link(mesh, end, costs);
    if (cost < distance(mesh.link_end(end).at, exit) * cheapest_ * (1 - 1e-9)) {
      by_link_ = std::min(by_link_, cost + distance(exit, goal) * cheapest_);
    }
  }
}

double cost_of_link(const Mesh& mesh, LinkEnd end, AreaCosts costs) {
  const OffMeshLink& link = mesh.links()[end / 2];
  const bool is_usable = (end % 2 == 0 || link.two_way) && cost_of(costs, link.area) != endless &&
                         is_open(mesh.polygons()[mesh.link_end(end).polygon], costs) &&
                         is_open(mesh.polygons()[mesh.link_end(end ^ 1).polygon], costs);
  return is_usable ? link.cost * cost_of(costs, link.area) : endless;
}

void drop_idle_points(MeshRoute& route) {
  std::size_t kept = 1;
  for (std::size_t index = 1; index + 1 < route.size(); ++index) {
    const Point in = route[index].at - route[kept - 1].at;
    const Point out = route[index + 1].at - route[index].at;
    const bool is_at_link = route[index].link != no_id || route[kept - 1].link != no_id;
    if (is_at_link || std::abs(cross(in, out)) > 1e-14 * dot(in, out)) {
      route[kept++] = route[index];
    }
  }
  route[kept++] = route.back();
  route.resize(kept);
}

}  // namespace cairnway
