#include "cairnway/engine/mesh_map.hpp"
#include "capi/convert.hpp"

namespace cairnway::capi {
namespace {

Shape read_mesh_shape(Call& call, const cairnway_shape& given) {
  Shape shape;
  shape.area.cost = unless_nan(given.cost).value_or(shape.area.cost);
  if (given.area != nullptr) {
    shape.area.name = given.area;
  }
  const auto sizes = call.list(given.ring_sizes, given.ring_count, "ring_sizes");
  const cairnway_point* points = given.points;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    Ring& ring = index == 0 ? shape.outline : shape.holes.emplace_back();
    ring = call.copy<Point>(points, sizes[index], "points");
    points += ring.size();
  }
  return shape;
}

std::vector<std::vector<PolygonVertex>> read_polygons(Call& call, const std::uint32_t* corners,
                                                      const std::uint8_t* wall_follows,
                                                      std::span<const std::uint32_t> sizes) {
  std::vector<std::vector<PolygonVertex>> polygons;
  std::size_t next = 0;
  for (const std::uint32_t size : sizes) {
    std::vector<PolygonVertex>& polygon = polygons.emplace_back();
    for (const std::uint32_t point : call.list(corners + next, size, "corners")) {
      polygon.push_back({point, wall_follows != nullptr && wall_follows[next] != 0});
      ++next;
    }
  }
  return polygons;
}

MeshLink read_mesh_link(const cairnway_mesh_link& given) {
  MeshLink link{from_c(given.from), from_c(given.to), unless_nan(given.cost), given.two_way != 0};
  if (given.kind != nullptr) {
    link.kind = given.kind;
  }
  return link;
}

MeshEdit read_mesh_edit(Call& call, const cairnway_mesh_changes& changes) {
  MeshEdit edit{call.copy<ObstacleId>(changes.remove, changes.remove_count, "remove")};
  for (const cairnway_obstacle& given : call.list(changes.add, changes.add_count, "add")) {
    edit.add.push_back({call.copy<Position>(given.outline, given.point_count, "outline"),
                        unless_nan(given.radius).value_or(Obstacle().radius),
                        unless_nan(given.height)});
  }
  if (changes.set_links != 0 || changes.link_count > 0) {
    edit.links.emplace();
    for (const cairnway_mesh_link& link : call.list(changes.links, changes.link_count, "links")) {
      edit.links->push_back(read_mesh_link(link));
    }
  }
  return edit;
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_mesh_from_shapes(const cairnway_shape* shapes, std::size_t count,
                                          std::int32_t coordinates, cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    std::vector<Shape> all;
    for (const cairnway_shape& shape : call.list(shapes, count, "shapes")) {
      all.push_back(read_mesh_shape(call, shape));
    }
    const auto kind = call.enumerator<MeshCoordinates>(coordinates);
    if (call.require(map, "map") && call.ok()) {
      give_map<MeshMap>(call, mesh_from_shapes(all, kind), map);
    }
  });
}

cairnway_status cairnway_mesh_from_polygons(const cairnway_point* points, std::size_t point_count,
                                            const std::uint32_t* corners,
                                            const std::uint8_t* wall_follows,
                                            const std::uint32_t* polygon_sizes,
                                            std::size_t polygon_count, cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    const auto all = call.copy<Point>(points, point_count, "points");
    const auto polygons = read_polygons(call, corners, wall_follows,
                                        call.list(polygon_sizes, polygon_count, "polygon_sizes"));
    if (call.require(map, "map") && call.ok()) {
      give_map<MeshMap>(call, mesh_from_polygons(all, polygons), map);
    }
  });
}

cairnway_status cairnway_mesh_from_grid(const cairnway_map* grid, const cairnway_movement* movement,
                                        cairnway_map** map) {
  clear(map);
  return on_kind<GridMap>(grid, [&](Call& call, GridMap& cells) {
    const Movement rules = read_movement(call, movement);
    if (call.require(map, "map") && call.ok()) {
      give_map<MeshMap>(call, mesh_from_grid(cells, rules), map);
    }
  });
}

cairnway_status cairnway_mesh_read(const cairnway_map* map, cairnway_positions* corners,
                                   cairnway_ids* polygon_sizes, cairnway_ids* areas) {
  clear(corners, polygon_sizes, areas);
  return on_kind<MeshMap>(map, [&](Call& call, MeshMap& held) {
    const Mesh& mesh = held.mesh();
    std::vector<Position> points;
    std::vector<std::uint32_t> sizes;
    std::vector<AreaId> kinds;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
      if (!mesh.polygons()[polygon].walkable) {
        continue;
      }
      for (const MeshEdge& edge : mesh.edges_of(polygon)) {
        points.push_back(
            mesh.frame().from_plane({edge.from, mesh.height_at({edge.from, polygon})}));
      }
      sizes.push_back(mesh.polygons()[polygon].count);
      kinds.push_back(mesh.polygons()[polygon].area);
    }
    call.write(corners, points, "corners");
    call.write(polygon_sizes, sizes, "polygon_sizes");
    call.write(areas, kinds, "areas");
  });
}

cairnway_status cairnway_mesh_area(const cairnway_map* map, std::uint32_t area, double* cost,
                                   cairnway_text* name) {
  clear(cost, name);
  return on_kind<MeshMap>(map, [&](Call& call, MeshMap& mesh) {
    const std::span<const Area> areas = mesh.mesh().areas();
    if (area >= areas.size()) {
      return call.fail_unknown("area", area);
    }
    put(cost, areas[area].cost);
    call.write_text(name, areas[area].name, "name");
  });
}

cairnway_status cairnway_mesh_edit(cairnway_map* map, const cairnway_mesh_changes* changes,
                                   cairnway_ids* obstacles) {
  clear(obstacles);
  return on_kind<MeshMap>(map, [&](Call& call, MeshMap& mesh) {
    if (!call.require(changes, "changes")) {
      return;
    }
    const MeshEdit edit = read_mesh_edit(call, *changes);
    // The buffer is tried first, so that an edit is never made and its numbers lost.
    const auto numbers = call.room(obstacles, edit.add.size(), "obstacles");
    if (!call.ok()) {
      return;
    }
    if (const auto added = mesh.edit(edit); call.check(added)) {
      Call::copy_alike(added->data(), numbers);
    } else {
      clear(obstacles);
    }
  });
}
