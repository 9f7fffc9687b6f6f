#include <array>

#include "cairnway/mesh/census.hpp"
#include "cairnway/protocol/session.hpp"
#include "io/mesh/readers.hpp"
#include "protocol/mesh/options.hpp"

namespace cairnway {
namespace {

using namespace std::string_view_literals;

constexpr Field add_obstacles{"add_obstacles", Syntax::json, "JSON",
                              "On a mesh: a list of outlines, or of {outline, radius, height}"};
constexpr Field remove_obstacles{"remove_obstacles", Syntax::json, "JSON",
                                 "On a mesh: a list of the numbers of obstacles"};
constexpr Field links{"links", Syntax::rows, "ROWS", "A list of {from, to, cost, two_way, kind}"};

/// Reads each item of a list that may be absent.
template <class Item, class Read>
Result<> read_list(Json list, std::string_view name, std::vector<Item>& items, Read read_item) {
  if (!list.is_null() && !list.is_list()) {
    return list.mismatch(quote(name), "a list");
  }
  for (const Json given : list.items()) {
    Result<Item> item = read_item(given);
    CAIRNWAY_TRY(item);
    items.push_back(*std::move(item));
  }
  return {};
}

Result<Obstacle> read_obstacle(const MapFile& file, Json given) {
  Obstacle obstacle;
  if (given.is_object()) {
    CAIRNWAY_TRY(check_members(given, std::array{"outline"sv, "radius"sv, "height"sv}));
    CAIRNWAY_TRY(Request(given).read("radius", obstacle.radius));
    CAIRNWAY_TRY(Request(given).read("height", obstacle.height));
  }
  auto outline = read_positions(file, given.is_object() ? given["outline"] : given, "outline");
  CAIRNWAY_TRY(outline);
  obstacle.outline = *std::move(outline);
  return obstacle;
}

Result<ObstacleId> read_obstacle_number(Json given) {
  const std::int64_t number = given.integer().value_or(-1);
  if (number < 0 || number >= no_id) {
    return given.mismatch("each of 'remove_obstacles'", "the number of an obstacle");
  }
  return static_cast<ObstacleId>(number);
}

/// The form that grids take: [x, y, x, y, cost], and perhaps "two-way".
Result<MeshLink> read_link_row(Json row) {
  const bool two_way = row.size() == 6 && row.at(5).text() == "two-way";
  std::array<double, 5> numbers{};
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (!row.at(index).is_number() || row.size() != (two_way ? 6 : 5)) {
      return row.mismatch("a link", "an object, or [x, y, x, y, cost] and perhaps \"two-way\"");
    }
    numbers[index] = *row.at(index).number();
  }
  return MeshLink{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4], two_way};
}

Result<MeshLink> read_link(const MapFile& file, Json given) {
  if (given.is_list() && !file.mesh().mesh().frame().is_level()) {
    return read_link_row(given);
  }
  if (!given.is_object()) {
    return given.mismatch("a link", "an object with 'from' and 'to'");
  }
  CAIRNWAY_TRY(check_members(given, std::array{"from"sv, "to"sv, "cost"sv, "two_way"sv, "kind"sv}));
  const Request fields(given);
  const auto from = require_position(file, fields, "from");
  CAIRNWAY_TRY(from);
  const auto to = require_position(file, fields, "to");
  CAIRNWAY_TRY(to);
  MeshLink link{*from, *to};
  CAIRNWAY_TRY(fields.read("cost", link.cost));
  CAIRNWAY_TRY(fields.read("two_way", link.two_way));
  CAIRNWAY_TRY(fields.read("kind", link.kind));
  return link;
}

Result<Status> answer_edit(Call& call) {
  const MapFile& file = call.map.file;
  const Request& request = call.request;
  if (!request.has(add_obstacles.name) && !request.has(remove_obstacles.name) &&
      !request.has(links.name)) {
    return Error{"'edit' on a mesh needs 'add_obstacles', 'remove_obstacles' or 'links'"};
  }
  MeshEdit edit;
  CAIRNWAY_TRY(read_list(request[add_obstacles.name], add_obstacles.name, edit.add,
                         [&](Json given) { return read_obstacle(file, given); }));
  CAIRNWAY_TRY(read_list(request[remove_obstacles.name], remove_obstacles.name, edit.remove,
                         read_obstacle_number));
  if (request.has(links.name)) {
    CAIRNWAY_TRY(read_list(request[links.name], links.name, edit.links.emplace(),
                           [&](Json given) { return read_link(file, given); }));
  }
  const auto added = call.timed([&] { return file.mesh().edit(edit, call.job); });
  CAIRNWAY_TRY(added);
  call.answer.key("obstacles").list(*added);
  return Status::ok;
}

Result<Status> answer_info(Call& call) {
  const MeshMap& map = call.map.file.mesh();
  const Mesh& mesh = map.mesh();
  JsonWriter& out = call.answer;
  out.field("polygons", mesh.walkable_count()).field("parts", map.part_count());
  out.field("coordinates", name_of(mesh.frame().coordinates()));
  const MeshCensus census = census_of(mesh);
  out.field("area", census.area);
  if (mesh.walkable_count() > 0) {
    write_position(mesh, census.low, out.key("bounds").begin_list());
    write_position(mesh, census.high, out);
    out.end_list();
  }
  out.key("terrain").begin_object();
  for (const Area& area : mesh.areas()) {
    out.field(area.name, area.cost);
  }
  out.end_object().field("links", mesh.links().size()).key("obstacles").begin_list();
  for (const auto& [obstacle, box] : mesh.obstacles()) {
    out.value(obstacle);
  }
  out.end_list();
  if (mesh.frame().is_level()) {
    out.field("agent_height", mesh.agent().height).field("agent_radius", mesh.agent().radius);
    out.field("agent_step", mesh.agent().step).field("voxel_size", mesh.agent().voxel_size);
  }
  out.field("index_bytes", map.index_bytes());
  return Status::ok;
}

Result<Ring> read_ring(Json given) {
  Ring ring;
  CAIRNWAY_TRY(read_list(given, "outline", ring, read_plane_point));
  if (ring.size() < 3) {
    return given.mismatch("an outline or a hole", "a list of at least three points");
  }
  return ring;
}

Result<Shape> read_shape(Json given) {
  auto outline = read_ring(given.is_object() ? given["outline"] : given);
  CAIRNWAY_TRY(outline);
  CAIRNWAY_TRY(check_members(given, std::array{"outline"sv, "holes"sv, "terrain"sv, "cost"sv}));
  auto area = read_area(given);
  CAIRNWAY_TRY(area);
  Shape shape{.outline = *std::move(outline), .area = *std::move(area)};
  CAIRNWAY_TRY(read_list(given["holes"], "holes", shape.holes, read_ring));
  return shape;
}

Result<MapFile> read_inline_mesh(const Request& request, const SessionOptions& options) {
  std::vector<Shape> shapes;
  CAIRNWAY_TRY(read_list(request["polygons"], "polygons", shapes, read_shape));
  MeshCoordinates coordinates = MeshCoordinates::planar;
  CAIRNWAY_TRY(request.read("coordinates", coordinates));
  auto mesh = mesh_from_shapes(shapes, coordinates, options.job);
  CAIRNWAY_TRY(mesh);
  return MapFile{.map = std::make_shared<MeshMap>(*std::move(mesh))};
}

}  // namespace

void add_mesh_requests(Registry& registry) {
  registry.handlers.push_back({"info", MapKind::mesh, answer_info});
  registry.handlers.push_back(
      {"edit", MapKind::mesh, answer_edit, {add_obstacles, remove_obstacles, links}, true});
  constexpr Field polygons{"polygons", Syntax::json, "JSON",
                           "A list of outlines, or of {outline, holes, terrain, cost}"};
  constexpr Field coordinates{"coordinates", Syntax::text, "KIND", "What the points of a mesh are"};
  registry.inline_readers.push_back({{polygons, coordinates}, read_inline_mesh});
  add_mesh_queries(registry);
}

}  // namespace cairnway
