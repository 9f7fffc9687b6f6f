#include "engine/mesh/rules.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace cairnway {
namespace {

Result<> apply_terrain(const Mesh& mesh, const TerrainCost& entry, std::span<double> costs) {
  const auto area = std::ranges::find(mesh.areas(), entry.tile, &Area::name);
  if (area == mesh.areas().end()) {
    std::vector<std::string_view> names;
    for (const Area& known : mesh.areas()) {
      names.emplace_back(known.name);
    }
    return Error{unknown_name_message("terrain", entry.tile, names)};
  }
  if (!(entry.cost > 0) || (entry.cost > max_coordinate && entry.cost != wall)) {
    return Error{"the cost of " + quote(entry.tile) + " must be above 0 and at most " +
                 number_text(max_coordinate) + ", or wall"};
  }
  costs[area - mesh.areas().begin()] = entry.cost;
  return {};
}

/// The nearest open floor that is within the snap sideways, and the agent's height up or down.
std::optional<MeshPoint> floor_near(const Mesh& mesh, const MeshRules& rules, Spot spot) {
  const double rise = std::max(mesh.agent().height, rules.snap);
  return nearest_point(mesh, spot, length({rules.snap, rise}), [&](PolygonId polygon) {
    return is_open(mesh.polygons()[polygon], rules.costs) &&
           distance(mesh.nearest_in(polygon, spot.at), spot.at) <= rules.snap;
  });
}

}  // namespace

Result<MeshRules> resolve_rules(const MeshMap::State& map, const MeshAgent& agent,
                                std::vector<double>& storage) {
  const Mesh& mesh = map.mesh;
  if (!(agent.radius >= 0 && agent.radius <= max_coordinate)) {
    return Error{"radius must be from 0 to " + number_text(max_coordinate)};
  }
  if (agent.snap && !(*agent.snap >= 0)) {
    return Error{"snap must be 0 or more"};
  }
  MeshRules rules;
  if (mesh.frame().is_level()) {
    if (agent.radius != 0 && agent.radius != mesh.agent().radius) {
      return Error{"this 3D level was baked for a radius of " + number_text(mesh.agent().radius) +
                   ": bake it again for a radius of " + number_text(agent.radius)};
    }
    rules.snap = agent.snap.value_or(mesh.agent().radius + 3 * mesh.agent().voxel_size);
  } else {
    rules.snap = agent.snap.value_or(0);
    rules.radius = agent.radius > 64 * mesh.tolerance() ? agent.radius : 0;
  }
  storage.resize(mesh.areas().size());
  std::ranges::transform(mesh.areas(), storage.begin(), &Area::cost);
  for (const TerrainCost& entry : agent.terrain) {
    CAIRNWAY_TRY(apply_terrain(mesh, entry, storage));
  }
  if (std::ranges::all_of(storage, [](double cost) { return cost == 1; })) {
    return rules;
  }
  rules.costs = storage;
  double least = endless;
  double most = 0;
  for (const AreaId area : map.ground_areas) {
    rules.shuts_ground |= storage[area] == wall;
    least = std::min(least, storage[area]);
    most = storage[area] == wall ? most : std::max(most, storage[area]);
  }
  rules.even_cost = least == most ? most : 0;
  return rules;
}

Result<> check_position(const Mesh& mesh, Position position, std::string_view role) {
  for (const double coordinate : {position.x, position.y, position.z}) {
    if (!(std::abs(coordinate) <= max_coordinate)) {
      return Error{"the " + std::string(role) + " is not finite or is beyond " +
                   number_text(max_coordinate)};
    }
  }
  if (position.z != 0 && !mesh.frame().is_level()) {
    return Error{"the " + std::string(role) + " has a z, but this mesh is flat: give [x, y]"};
  }
  return {};
}

Position position_of(const Mesh& mesh, MeshPoint point) {
  return mesh.frame().from_plane({point.at, mesh.height_at(point)});
}

void set_end(const Mesh& mesh, MeshPoint point, AreaCosts costs, RouteEnd& end) {
  end.at = point.at;
  end.polygons.assign(1, point.polygon);
  if (!mesh.frame().is_level()) {
    locate(mesh, point.at, costs, end.polygons);
    // Where two parts touch at the point, only the one that was meant counts.
    std::erase_if(end.polygons,
                  [&](PolygonId polygon) { return !mesh.may_connect(polygon, point.polygon); });
    if (end.polygons.empty()) {
      end.polygons.push_back(point.polygon);
    }
  }
}

bool stand(const Mesh& mesh, const MeshRules& rules, Position position, MeshProbe& probe,
           RouteEnd& end) {
  const Spot spot = mesh.frame().to_plane(position);
  if (mesh.frame().is_level()) {
    const auto floor = floor_near(mesh, rules, spot);
    if (floor) {
      set_end(mesh, *floor, rules.costs, end);
    }
    return floor.has_value();
  }
  end.at = spot.at;
  locate(mesh, spot.at, rules.costs, end.polygons);
  if (!end.polygons.empty() &&
      (rules.radius == 0 ||
       probe.is_clear(mesh, {spot.at, end.polygons[0]}, spot.at, rules.radius, rules.costs))) {
    return true;
  }
  if (rules.snap == 0) {
    return false;
  }
  auto point = nearest_point(mesh, spot, rules.snap, [&](PolygonId polygon) {
    return is_open(mesh.polygons()[polygon], rules.costs);
  });
  point = point ? probe.push_clear(mesh, *point, rules.radius, rules.costs) : point;
  if (!point || mesh.frame().length(position, position_of(mesh, *point)) > rules.snap) {
    return false;
  }
  set_end(mesh, *point, rules.costs, end);
  return true;
}

Error cannot_stand(const Mesh& mesh, const MeshRules& rules, Position position,
                   std::string_view role, Status blocked) {
  const Spot spot = mesh.frame().to_plane(position);
  const auto nearest = nearest_point(mesh, spot, endless, [&](PolygonId polygon) {
    return is_open(mesh.polygons()[polygon], rules.costs);
  });
  std::string message = "the " + std::string(role) + " " + mesh.frame().describe(position);
  if (!nearest) {
    return {message + " is not on the mesh, which has no open ground", blocked};
  }
  if (rules.radius > 0 && nearest->at == spot.at) {
    return {message + " is nearer to a wall than the radius", blocked};
  }
  const bool is_outside = !mesh.bounds().grown(rules.snap).contains(spot.at);
  return {message + " is not on the mesh, whose nearest point is " +
              mesh.frame().describe(position_of(mesh, *nearest)),
          is_outside ? Status::out_of_bounds : blocked};
}

Reachable::Reachable(MeshMap::State& map, const Mesh& mesh, std::span<const PolygonId> from,
                     AreaCosts costs, MeshSearch::State& search)
    : marks_(search.marks) {
  search.marks.reset(mesh.polygons().size());
  if (&mesh == &map.mesh && mesh.links().empty() && std::ranges::count(costs, wall) == 0) {
    parts_ = &map.ensure_parts();
    for (const PolygonId polygon : from) {
      search.marks.add((*parts_)[polygon]);
    }
    return;
  }
  const auto reach = [&](PolygonId polygon) {
    if (search.marks.add(polygon)) {
      search.pending.push_back(polygon);
    }
  };
  search.pending.clear();
  std::ranges::for_each(from, reach);
  while (!search.pending.empty()) {
    const PolygonId polygon = search.pending.back();
    search.pending.pop_back();
    for (const MeshEdge& edge : mesh.edges_of(polygon)) {
      if (is_open(mesh, edge, costs)) {
        reach(edge.neighbour);
      }
    }
    for (const LinkEnd end : mesh.link_ends_in(polygon)) {
      if (cost_of_link(mesh, end, costs) != endless) {
        reach(mesh.link_end(end ^ 1).polygon);
      }
    }
  }
}

bool Reachable::operator()(PolygonId polygon) const {
  return marks_.has(parts_ != nullptr ? (*parts_)[polygon] : polygon);
}

Result<Eroded> erode_around(MeshMap::State& map, const MeshRules& rules, Point at, const Job& job) {
  auto mesh = map.variant(rules.costs, rules.radius, job);
  CAIRNWAY_TRY(mesh);
  // The margin is slightly too wide, so a disc that touches a wall is just off the eroded mesh.
  const auto point = nearest_point(**mesh, {at}, rules.radius / 2, [](PolygonId) { return true; });
  return Eroded{*std::move(mesh), point};
}

}  // namespace cairnway
