// The polygons of a mesh, or of the mesh that a grid gives.
#include "cairnway/engine/grid_map.hpp"
#include "protocol/grid/options.hpp"
#include "protocol/mesh/options.hpp"
#include "protocol/view/requests.hpp"

namespace cairnway {
namespace {

constexpr std::size_t most_polygons_viewed = 500'000;

void write_spot(const Mesh& mesh, Spot spot, JsonWriter& out) {
  write_position(mesh, mesh.frame().from_plane(spot), out);
}

void write_links_and_obstacles(const Mesh& mesh, JsonWriter& out) {
  out.key("links").begin_list();
  for (const OffMeshLink& link : mesh.links()) {
    write_spot(mesh, link.from, out.begin_list());
    write_spot(mesh, link.to, out);
    out.end_list();
  }
  out.end_list().key("obstacles").begin_list();
  for (const auto& [obstacle, box] : mesh.obstacles()) {
    out.begin_object().field("obstacle", obstacle).key("bounds").begin_list();
    write_spot(mesh, {box.low}, out);
    write_spot(mesh, {box.high}, out);
    out.end_list().end_object();
  }
  out.end_list();
}

Result<Status> write_polygons(const Mesh& mesh, JsonWriter& out) {
  if (mesh.walkable_count() > most_polygons_viewed) {
    return Error{"a mesh of more than " + std::to_string(most_polygons_viewed) +
                 " polygons is too large to draw"};
  }
  std::vector<double> costs;
  out.key("polygons").begin_list();
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (!mesh.polygons()[polygon].walkable) {
      continue;
    }
    costs.push_back(mesh.areas()[mesh.polygons()[polygon].area].cost);
    out.begin_list();
    for (const MeshEdge& edge : mesh.edges_of(polygon)) {
      write_spot(mesh, {edge.from, mesh.height_at({edge.from, polygon})}, out);
    }
    out.end_list();
  }
  out.end_list().key("costs").list(costs);
  write_links_and_obstacles(mesh, out);
  return Status::ok;
}

Result<Status> answer_mesh_polygons(Call& call) {
  return write_polygons(call.map.file.mesh().mesh(), call.answer);
}

Result<Status> answer_grid_polygons(Call& call) {
  const GridMap& map = call.map.file.grid();
  CAIRNWAY_TRY(check_can_view(map.grid()));
  const auto movement = read_movement(call.map.file, call.request);
  CAIRNWAY_TRY(movement);
  const auto mesh = call.timed([&] { return mesh_from_grid(map, *movement); });
  CAIRNWAY_TRY(mesh);
  return write_polygons(*mesh, call.answer);
}

}  // namespace

void add_mesh_views(Registry& registry) {
  registry.handlers.push_back({"polygons", MapKind::mesh, answer_mesh_polygons});
  registry.handlers.push_back({"polygons", MapKind::grid, answer_grid_polygons,
                               joined({movement_fields(), {field::cells}})});
}

}  // namespace cairnway
