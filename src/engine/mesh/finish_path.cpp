#include <algorithm>
#include <cmath>

#include "engine/mesh/path_steps.hpp"

namespace cairnway {
namespace {

/// The mean multiplier from `point` to `next`.
double multiplier_after(const Mesh& mesh, const MeshRules& rules, MeshSearch::State& search,
                        const RoutePoint& point, Point next) {
  if (rules.even_cost != 0) {
    return rules.even_cost;
  }
  if (point.polygon != no_id) {
    return cost_of(rules.costs, mesh.polygons()[point.polygon].area);
  }
  locate(mesh, point.at, rules.costs, search.pending);
  if (search.pending.empty() || point.at == next) {
    return 1;
  }
  const MeshPoint from{point.at, search.pending.front()};
  return search.probe.cast_ray(mesh, from, next, rules.costs).cost / distance(point.at, next);
}

/// Appends points between `point` and `next`, which share a polygon, at the height of its floor.
void sample_floor(const Mesh& mesh, const RoutePoint& point, Point next,
                  std::vector<PricedPoint>& priced) {
  constexpr double most_samples = 32;
  const double spacing = 4 * mesh.agent().voxel_size;
  const int count = static_cast<int>(std::min(most_samples, distance(point.at, next) / spacing));
  for (int sample = 1; sample <= count; ++sample) {
    const Point at = point.at + (next - point.at) * (sample / (count + 1.0));
    priced.push_back(
        {{at, mesh.height_at({at, point.polygon})}, priced.back().multiplier, no_id, false});
  }
}

/// Marks as needed the points without which the line would leave the floor by more than `slack`
/// (Douglas and Peucker, 1973).
void keep_profile(std::span<PricedPoint> line, double slack) {
  while (line.size() > 2) {
    const Spot from = line.front().spot;
    const Spot to = line.back().spot;
    const double slope = (to.height - from.height) / distance(from.at, to.at);
    const auto error = [&](const PricedPoint& point) {
      return std::abs(from.height + slope * distance(from.at, point.spot.at) - point.spot.height);
    };
    const auto worst = std::ranges::max_element(line.begin() + 1, line.end() - 1, {}, error);
    if (!(error(*worst) > slack)) {
      return;
    }
    worst->is_needed = true;
    const auto index = static_cast<std::size_t>(worst - line.begin());
    const bool first_is_shorter = 2 * index < line.size();
    keep_profile(first_is_shorter ? line.first(index + 1) : line.subspan(index), slack);
    line = first_is_shorter ? line.subspan(index) : line.first(index + 1);
  }
}

/// Lists the route with its heights and multipliers, and says which points the path needs.
void price_route(const Mesh& mesh, const MeshRules& rules, MeshSearch::State& search) {
  const MeshRoute& route = search.route;
  auto& priced = search.priced;
  priced.clear();
  bool is_turn = false;
  for (std::size_t index = 0; index < route.size(); ++index) {
    const RoutePoint& point = route[index];
    const bool is_walk = index + 1 < route.size() && point.link == no_id;
    is_turn |= point.is_turn;
    if (is_walk && distance(point.at, route[index + 1].at) <= mesh.tolerance()) {
      continue;
    }
    const double multiplier =
        is_walk ? multiplier_after(mesh, rules, search, point, route[index + 1].at) : 0;
    const bool is_needed =
        std::exchange(is_turn, false) || priced.empty() || multiplier != priced.back().multiplier;
    priced.push_back(
        {{point.at, mesh.height_at({point.at, point.polygon})}, multiplier, point.link, is_needed});
    if (is_walk && mesh.frame().is_level()) {
      sample_floor(mesh, point, route[index + 1].at, priced);
    }
  }
  for (std::size_t first = 0, last = 1; last < priced.size() && mesh.frame().is_level(); ++last) {
    if (priced[last].is_needed) {
      keep_profile(std::span(priced).subspan(first, last - first + 1), mesh.agent().voxel_size / 4);
      first = last;
    }
  }
}

}  // namespace

void finish_path(const Mesh& mesh, const MeshRules& rules, MeshSearch::State& search,
                 MeshPath& path) {
  const MeshFrame& frame = mesh.frame();
  if (frame.is_plain() && rules.even_cost != 0 && mesh.links().empty()) {
    Point last = search.route.front().at;
    for (const RoutePoint& point : search.route) {
      if (point.is_turn && (path.points.empty() || point.at != last)) {
        path.points.push_back({point.at.x, point.at.y});
        path.cost += distance(std::exchange(last, point.at), point.at);
      }
    }
    path.cost *= rules.even_cost;
    return;
  }
  price_route(mesh, rules, search);
  const PricedPoint* last = nullptr;
  for (const PricedPoint& point : search.priced) {
    if (!point.is_needed) {
      continue;
    }
    const Position position = frame.from_plane(point.spot);
    if (last != nullptr && last->link != no_id) {
      const OffMeshLink& link = mesh.links()[last->link];
      path.links.push_back({path.points.size() - 1, last->link});
      path.cost += link.cost * cost_of(rules.costs, link.area);
    } else if (last != nullptr) {
      path.cost += frame.length(path.points.back(), position) * last->multiplier;
    }
    path.points.push_back(position);
    last = &point;
  }
}

}  // namespace cairnway
