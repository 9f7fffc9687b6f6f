// Maps and answers in the formats of other programs.
#include "cairnway/io/file.hpp"
#include "cairnway/io/geo_output.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "python/arrays.hpp"
#include "python/nodes.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

void save_bytes(nb::handle file, const nb::bytes& bytes) {
  const auto path = read<std::filesystem::path>(file, "file");
  const std::string_view content = view_of(bytes);
  checked_output(without_gil([&] { return write_file(path, content); }));
}

/// Each route is its points in the map's own coordinates, its cost and its status.
nb::object grid_geojson(const Map& map, nb::handle given) {
  std::vector<GeoRoute> routes;
  for (const nb::handle parts : given) {
    GeoRoute& route = routes.emplace_back();
    for (const Position point : plain_positions(parts[0], "a point", false)) {
      route.points.push_back({point.x, point.y});
    }
    route.cost = read<double>(parts[1], "cost");
    route.status = read<Status>(parts[2], "status");
  }
  return text_object(routes_as_geojson(map.facts(), routes));
}

nb::object graph_geojson(const Map& map, nb::handle given) {
  std::vector<GeoRoute> routes;
  for (const nb::handle parts : given) {
    routes.push_back(checked(trace_route(map.facts(), route_of(map, parts))));
  }
  return text_object(routes_as_geojson(map.facts(), routes));
}

nb::object mesh_path_geojson(const Map& map, nb::handle points, double cost, nb::handle status) {
  const MeshPath path{.status = read<Status>(status, "status"),
                      .cost = cost,
                      .points = mesh_positions(map, points, "points")};
  return text_object(
      map.read([&](const MapFile& file) { return geojson_text(file.mesh().mesh(), path); }));
}

nb::object mesh_text(const Map& map, nb::handle format) {
  const auto kind = read<std::string>(format, "format");
  return bytes_object(checked(map.read([&kind](const MapFile& file) -> Result<std::string> {
    const Mesh& mesh = file.mesh().mesh();
    if (kind == "mesh") {
      return polyanya_text(mesh);
    }
    return kind == "obj" ? obj_text(mesh) : geojson_text(mesh);
  })));
}

/// Writes a cost for each cell of a grid, or for each node of a graph that was read from a raster.
void save_surface(const Map& map, nb::handle file, nb::handle array) {
  const auto path = read<std::filesystem::path>(file, "file");
  const auto costs = items_of<double>(array);
  const auto size = map.facts().kind() == MapKind::grid
                        ? Cell{map.shape().width, map.shape().height}
                        : raster_size(map.facts());
  if (!size || std::ssize(costs) != std::int64_t{size->x} * size->y) {
    refuse({"an .asc file needs a grid, or a graph that was read from a raster"});
  }
  checked_output(without_gil([&] {
    return write_esri_ascii(path, map.facts(), *size, [&](Cell cell) {
      return costs[static_cast<std::size_t>(cell.y) * size->x + cell.x];
    });
  }));
}

}  // namespace

void bind_exports(nb::module_& module) {
  module.def("save_bytes", save_bytes);
  module.def("save_surface", save_surface);
  module.def("grid_geojson", grid_geojson);
  module.def("graph_geojson", graph_geojson);
  module.def("mesh_path_geojson", mesh_path_geojson);
  module.def("mesh_text", mesh_text);
}

}  // namespace cairnway::python
