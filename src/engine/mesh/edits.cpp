#include <algorithm>
#include <cmath>
#include <string>

#include "engine/mesh/rules.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_outline_points = 10'000;
/// An edit of more points than this can be cancelled, at the price of working on a copy.
constexpr std::size_t most_points_edited_in_place = 64;

/// Andrew's monotone chain (1979).
Ring convex_hull(Ring points) {
  std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
  Ring hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.size();
    for (const Point point : points) {
      while (hull.size() >= first + 2 && orientation(hull.end()[-2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// Rings whose union is `outline` and all within `radius` of it.
std::vector<Ring> inflate(const Ring& outline, double radius) {
  std::vector<Ring> rings = {outline};
  if (radius == 0) {
    return rings;
  }
  Ring all_points;
  int lefts = 0;
  int rights = 0;
  int valleys = 0;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const Point next = outline[(index + 1) % outline.size()];
    rings.push_back(capsule_around(outline[index], next, radius));
    all_points.insert(all_points.end(), rings.back().begin(), rings.back().end());
    const Point after = outline[(index + 2) % outline.size()];
    const int turn = orientation(outline[index], next, after);
    valleys += next.y < outline[index].y && next.y <= after.y ? 1 : 0;
    lefts += turn > 0 ? 1 : 0;
    rights += turn < 0 ? 1 : 0;
  }
  // A star turns only one way too, but goes round more than once.
  if ((lefts == 0 || rights == 0) && valleys <= 1) {
    return {convex_hull(std::move(all_points))};
  }
  return rings;
}

Result<> check_obstacle(const Mesh& mesh, const Obstacle& obstacle) {
  if (obstacle.outline.empty() || obstacle.outline.size() > most_outline_points) {
    return Error{"an obstacle needs from 1 to " + std::to_string(most_outline_points) + " points"};
  }
  for (const Position position : obstacle.outline) {
    CAIRNWAY_TRY(check_position(mesh, position, "outline of an obstacle"));
  }
  if (!(obstacle.radius >= 0 && obstacle.radius <= max_coordinate)) {
    return Error{"the radius of an obstacle must be from 0 to " + number_text(max_coordinate)};
  }
  if (obstacle.height && !mesh.frame().is_level()) {
    return Error{"an obstacle has a height only on a 3D level"};
  }
  if (obstacle.height && !(*obstacle.height >= 0)) {
    return Error{"the height of an obstacle must be 0 or more"};
  }
  return {};
}

Result<ObstacleShape> footprint_of(const Mesh& mesh, const Obstacle& obstacle) {
  CAIRNWAY_TRY(check_obstacle(mesh, obstacle));
  const auto refuse = [&](std::string_view fault) {
    return Error{"the obstacle at " + mesh.frame().describe(obstacle.outline[0]) +
                 std::string(fault)};
  };
  Ring outline = mesh.frame().to_plane(obstacle.outline);
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  if (outline.size() > 1 && outline.front() == outline.back()) {
    outline.pop_back();
  }
  // The mesh of a level shows where the agent's centre can be.
  const double radius = obstacle.radius + mesh.agent().radius;
  if (radius == 0 && convex_hull(outline).size() < 3) {
    return refuse(" encloses no area: give it a radius");
  }
  if (tolerance_for(box_of(outline).grown(radius)) > 64 * mesh.tolerance()) {
    return refuse(" reaches too far beyond the mesh");
  }
  ObstacleShape footprint{inflate(outline, radius)};
  if (mesh.frame().is_level()) {
    const auto [lowest, highest] = std::ranges::minmax(obstacle.outline, {}, &Position::y);
    // It blocks the floor that it stands on, and any that it leaves too little headroom over.
    footprint.bottom = lowest.y - mesh.agent().height;
    footprint.top = highest.y + obstacle.height.value_or(mesh.agent().height);
  }
  return footprint;
}

/// Where a link's end is on the mesh. It may be under an obstacle, such as a shut door.
Result<Spot> anchor(const MeshMap::State& map, Position position) {
  const Mesh& mesh = map.mesh;
  CAIRNWAY_TRY(check_position(mesh, position, "end of a link"));
  std::vector<double> costs;
  const MeshRules rules = *resolve_rules(map, {}, costs);
  const double reach = length({rules.snap, mesh.agent().height});
  const auto point =
      nearest_point(mesh, mesh.frame().to_plane(position), reach, [](PolygonId) { return true; });
  if (!point) {
    return Error{cannot_stand(mesh, rules, position, "end of a link", Status::error).message};
  }
  return Spot{point->at, mesh.height_at(*point)};
}

Result<OffMeshLink> resolve_link(const MeshMap::State& map, const MeshLink& link) {
  const auto from = anchor(map, link.from);
  CAIRNWAY_TRY(from);
  const auto to = anchor(map, link.to);
  CAIRNWAY_TRY(to);
  const MeshFrame& frame = map.mesh.frame();
  const double cost =
      link.cost.value_or(frame.length(frame.from_plane(*from), frame.from_plane(*to)));
  if (!(cost >= 0 && cost <= max_coordinate)) {
    return Error{"the cost of the link at " + frame.describe(link.from) + " must be from 0 to " +
                 number_text(max_coordinate)};
  }
  return OffMeshLink{*from, *to, cost, 0, link.two_way};
}

Result<> check_removals(const Mesh& mesh, std::vector<ObstacleId> removals) {
  std::ranges::sort(removals);
  for (std::size_t index = 0; index < removals.size(); ++index) {
    if (!mesh.obstacles().contains(removals[index])) {
      return Error{"there is no obstacle " + std::to_string(removals[index])};
    }
    if (index > 0 && removals[index] == removals[index - 1]) {
      return Error{"obstacle " + std::to_string(removals[index]) + " is removed twice"};
    }
  }
  return {};
}

bool is_large(const MeshEdit& edit) {
  std::size_t points = edit.remove.size();
  for (const Obstacle& obstacle : edit.add) {
    points += obstacle.outline.size();
  }
  return points > most_points_edited_in_place;
}

/// An edit that cannot fail any more.
struct CheckedEdit {
  std::vector<ObstacleShape> footprints;
  std::vector<OffMeshLink> links;
};

Result<CheckedEdit> check_mesh_edit(const MeshMap::State& map, const MeshEdit& edit) {
  CAIRNWAY_TRY(check_removals(map.mesh, edit.remove));
  CheckedEdit checked;
  for (const Obstacle& obstacle : edit.add) {
    auto footprint = footprint_of(map.mesh, obstacle);
    CAIRNWAY_TRY(footprint);
    checked.footprints.push_back(*std::move(footprint));
  }
  for (std::size_t index = 0; edit.links && index < edit.links->size(); ++index) {
    const auto link = resolve_link(map, (*edit.links)[index]);
    CAIRNWAY_TRY(link);
    checked.links.push_back(*link);
  }
  return checked;
}

/// Returns the numbers of the new obstacles. A job that is cancelled leaves the mesh half changed.
std::vector<ObstacleId> apply_to_mesh(Mesh& mesh, const MeshEdit& edit, CheckedEdit checked,
                                      const Job& job) {
  for (std::size_t index = 0; index < edit.remove.size() && !job.cancelled(); ++index) {
    mesh.remove_obstacle(edit.remove[index]);
  }
  std::vector<ObstacleId> added;
  for (std::size_t index = 0; index < checked.footprints.size() && !job.cancelled(); ++index) {
    added.push_back(mesh.add_obstacle(checked.footprints[index], job));
  }
  if (edit.links) {
    for (std::size_t index = 0; index < checked.links.size(); ++index) {
      checked.links[index].area = mesh.area_named((*edit.links)[index].kind);
    }
    mesh.set_links(std::move(checked.links));
  }
  return added;
}

}  // namespace

Result<std::vector<ObstacleId>> MeshMap::edit(const MeshEdit& edit) {
  auto checked = check_mesh_edit(*state_, edit);
  CAIRNWAY_TRY(checked);
  state_->forget_derived();
  ++state_->revision;
  return apply_to_mesh(state_->mesh, edit, *std::move(checked), {});
}

Result<std::vector<ObstacleId>> MeshMap::edit(const MeshEdit& edit, const Job& job) {
  if (job.cancel == nullptr || !is_large(edit)) {
    return this->edit(edit);
  }
  auto checked = check_mesh_edit(*state_, edit);
  CAIRNWAY_TRY(checked);
  Mesh changed = state_->mesh;
  std::vector<ObstacleId> added = apply_to_mesh(changed, edit, *std::move(checked), job);
  if (job.cancelled()) {
    return Error{"cancelled", Status::cancelled};
  }
  state_->forget_derived();
  ++state_->revision;
  state_->mesh = std::move(changed);
  return added;
}

Result<ObstacleId> MeshMap::add_obstacle(const Obstacle& obstacle) {
  const auto added = edit({.add = {obstacle}});
  CAIRNWAY_TRY(added);
  return added->front();
}

Result<> MeshMap::remove_obstacle(ObstacleId obstacle) {
  CAIRNWAY_TRY(edit({.remove = {obstacle}}));
  return {};
}

Result<> MeshMap::set_links(std::vector<MeshLink> links) {
  CAIRNWAY_TRY(edit({.links = std::move(links)}));
  return {};
}

}  // namespace cairnway
