// Making, describing, changing and preparing meshes.
#include "cairnway/bake/bake.hpp"
#include "cairnway/mesh/build.hpp"
#include "cairnway/mesh/census.hpp"
#include "python/arrays.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

Map map_of_mesh(Result<Mesh> mesh) {
  return Map({.map = std::make_shared<MeshMap>(checked(std::move(mesh)))});
}

Ring ring_of(nb::handle given) {
  Ring ring;
  for (const Position point : plain_positions(given, "each point of an outline", false)) {
    ring.push_back({point.x, point.y});
  }
  if (ring.size() < 3) {
    refuse({"an outline or a hole needs at least three points"});
  }
  return ring;
}

Shape shape_of(nb::handle given) {
  Shape shape{.outline = ring_of(given.attr("outline"))};
  const nb::object holes = given.attr("holes");
  for (const nb::handle hole : holes) {
    shape.holes.push_back(ring_of(hole));
  }
  shape.area.cost = read_multiplier(given.attr("cost"), "a shape's cost");
  if (!(shape.area.cost > 0)) {
    refuse({"a shape's cost must be above 0, not " + number_text(shape.area.cost)});
  }
  const auto name = read<std::optional<std::string>>(given.attr("terrain"), "a shape's terrain");
  if (name || shape.area.cost != 1) {
    shape.area.name = name.value_or(number_text(shape.area.cost));
  }
  return shape;
}

Map mesh_of_shapes(nb::handle given, nb::handle kind) {
  std::vector<Shape> shapes;
  for (const nb::handle shape : given) {
    shapes.push_back(shape_of(shape));
  }
  const auto coordinates = read<MeshCoordinates>(kind, "coordinates");
  return map_of_mesh(run({unknown_steps}, [shapes = std::move(shapes), coordinates](const Job&) {
    return mesh_from_shapes(shapes, coordinates);
  }));
}

Level level_of(nb::handle points, nb::handle triangles) {
  Level level;
  const auto numbers = items_of<double>(points);
  for (std::size_t index = 0; index + 2 < numbers.size(); index += 3) {
    level.points.push_back({numbers[index], numbers[index + 1], numbers[index + 2]});
  }
  const auto corners = items_of<std::int64_t>(triangles);
  level.triangles.resize(corners.size() / 3);
  for (std::size_t index = 0; index < 3 * level.triangles.size(); ++index) {
    if (corners[index] < 0 || corners[index] >= std::ssize(level.points)) {
      refuse({"triangle " + std::to_string(index / 3) + " uses point " +
              std::to_string(corners[index]) + ", but there are " +
              std::to_string(level.points.size())});
    }
    level.triangles[index / 3].corners[index % 3] = static_cast<std::uint32_t>(corners[index]);
  }
  return level;
}

Map mesh_bake(nb::handle points, nb::handle triangles, const nb::dict& keywords) {
  Options given(keywords);
  BakeOptions options;
  given.read("agent_height", options.agent_height);
  given.read("agent_radius", options.agent_radius);
  given.read("agent_step", options.agent_step);
  given.read("agent_slope", options.agent_slope);
  given.read("voxel_size", options.voxel_size);
  given.read("voxel_height", options.voxel_height);
  const Effort effort{unknown_steps, read_threads(given)};
  given.finish();
  return map_of_mesh(run(effort, [level = level_of(points, triangles), options](const Job& job) {
    return bake_level(level, options, job);
  }));
}

struct MeshFacts {
  MeshCoordinates coordinates;
  std::size_t polygon_count;
  std::size_t part_count;
  MeshCensus census;
  std::vector<Area> areas;
  std::map<ObstacleId, Box> obstacles;
};

nb::dict mesh_facts(const Map& map) {
  const MeshFacts found = map.read([](const MapFile& file) {
    const Mesh& mesh = file.mesh().mesh();
    return MeshFacts{mesh.frame().coordinates(),
                     mesh.walkable_count(),
                     file.mesh().part_count(),
                     census_of(mesh),
                     {mesh.areas().begin(), mesh.areas().end()},
                     mesh.obstacles()};
  });
  nb::dict terrain;
  for (const Area& area : found.areas) {
    terrain[text_object(area.name)] = area.cost;
  }
  nb::list obstacles;
  for (const auto& [number, box] : found.obstacles) {
    obstacles.append(number);
  }
  nb::dict facts;
  facts["coordinates"] = name_object(found.coordinates);
  facts["polygon_count"] = found.polygon_count;
  facts["part_count"] = found.part_count;
  facts["area"] = found.census.area;
  facts["bounds"] = nb::make_tuple(position_object(map, found.census.low),
                                   position_object(map, found.census.high));
  facts["terrain"] = terrain;
  facts["obstacles"] = obstacles;
  return facts;
}

MeshEdit read_mesh_edit(const Map& map, Options& given) {
  MeshEdit edit;
  for (const nb::handle obstacle : given.take("add_obstacles")) {
    edit.add.push_back({mesh_positions(map, obstacle.attr("outline"), "an outline's points"),
                        read<double>(obstacle.attr("radius"), "radius"),
                        read<std::optional<double>>(obstacle.attr("height"), "height")});
  }
  for (const nb::handle number : given.take("remove_obstacles")) {
    edit.remove.push_back(read<ObstacleId>(number, "an obstacle's number"));
  }
  if (const nb::handle links = given.take("links"); links.is_valid()) {
    edit.links.emplace();
    for (const nb::handle link : links) {
      edit.links->push_back({mesh_position(map, link.attr("start"), "a link's start"),
                             mesh_position(map, link.attr("goal"), "a link's goal"),
                             read<std::optional<double>>(link.attr("cost"), "a link's cost"),
                             read<bool>(link.attr("two_way"), "two_way"),
                             read<std::string>(link.attr("kind"), "kind")});
    }
  }
  return edit;
}

nb::list mesh_edit(const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  const MeshEdit edit = read_mesh_edit(map, given);
  const auto added = checked(map.write(
      {}, [&edit](const MapFile& file, const Job& /*job*/) { return file.mesh().edit(edit); }));
  nb::list numbers;
  for (const ObstacleId number : added) {
    numbers.append(number);
  }
  return numbers;
}

std::size_t mesh_prepare(const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  return checked(map.write(
      {unknown_steps, read_threads(given)},
      [](const MapFile& file, const Job& job) { return file.mesh().prepare(job); },
      Damage::caches));
}

}  // namespace

void bind_mesh_edits(nb::module_& module) {
  module.def("mesh_from_shapes", mesh_of_shapes);
  module.def("mesh_bake", mesh_bake);
  module.def("mesh_facts", mesh_facts);
  module.def("mesh_edit", mesh_edit);
  module.def("mesh_prepare", mesh_prepare);
}

}  // namespace cairnway::python
