#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "cairnway/io/json_writer.hpp"
#include "cairnway/io/mesh_files.hpp"
#include "cairnway/io/text.hpp"

namespace cairnway {
namespace {

std::vector<PolygonId> walkable_polygons(const Mesh& mesh) {
  std::vector<PolygonId> found;
  for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
    if (mesh.polygons()[polygon].walkable) {
      found.push_back(polygon);
    }
  }
  return found;
}

/// Numbers points from 1, giving equal ones the same number.
class PointNumbers {
 public:
  std::size_t number_of(Spot spot) {
    const auto [entry, is_new] =
        numbers_.emplace(std::array{spot.at.x, spot.at.y, spot.height}, spots_.size() + 1);
    if (is_new) {
      spots_.push_back(spot);
    }
    return entry->second;
  }
  std::span<const Spot> spots() const { return spots_; }

 private:
  std::map<std::array<double, 3>, std::size_t> numbers_;
  std::vector<Spot> spots_;
};

void write_position(const Mesh& mesh, Position position, JsonWriter& json) {
  if (mesh.frame().is_level()) {
    json.list(std::array{position.x, position.z, position.y});
  } else {
    json.value(Point{position.x, position.y});
  }
}

/// GeoJSON is in degrees unless a member of our own says that it is not.
void begin_geojson(const Mesh& mesh, std::string_view type, JsonWriter& json) {
  json.begin_object().field("type", type);
  if (mesh.frame().coordinates() != MeshCoordinates::geographic) {
    json.field("coordinate_kind", name_of(mesh.frame().coordinates()));
  }
}

}  // namespace

std::string obj_text(const Mesh& mesh) {
  std::vector<PolygonId> polygons = walkable_polygons(mesh);
  const auto area_of = [&](PolygonId polygon) { return mesh.polygons()[polygon].area; };
  std::ranges::stable_sort(polygons, {}, area_of);
  PointNumbers points;
  std::string faces;
  AreaId area = no_id;
  for (const PolygonId polygon : polygons) {
    if (std::exchange(area, area_of(polygon)) != area_of(polygon)) {
      std::string name = printable(mesh.areas()[area].name);
      std::ranges::replace_if(
          name, [](char letter) { return letter == ' ' || letter == '\\'; }, '_');
      faces += fmt::format("usemtl {}\n", name);
    }
    faces += 'f';
    // Seen from above, with y up, the plane is mirrored.
    const auto edges = mesh.edges_of(polygon);
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
      const Spot spot{edge->from, mesh.height_at({edge->from, polygon})};
      fmt::format_to(std::back_inserter(faces), " {}", points.number_of(spot));
    }
    faces += '\n';
  }
  std::string text;
  for (const Spot spot : points.spots()) {
    fmt::format_to(std::back_inserter(text), "v {} {} {}\n", spot.at.x, spot.height, spot.at.y);
  }
  return text + faces;
}

std::string geojson_text(const Mesh& mesh) {
  JsonWriter json;
  begin_geojson(mesh, "FeatureCollection", json);
  json.key("features").begin_list();
  for (const PolygonId polygon : walkable_polygons(mesh)) {
    const Area& area = mesh.areas()[mesh.polygons()[polygon].area];
    json.begin_object().field("type", "Feature").key("properties").begin_object();
    json.field("terrain", area.name).field("cost", area.cost).end_object();
    json.key("geometry").begin_object().field("type", "Polygon");
    json.key("coordinates").begin_list().begin_list();
    const auto edges = mesh.edges_of(polygon);
    for (std::size_t index = 0; index <= edges.size(); ++index) {
      const Point at = edges[index % edges.size()].from;
      write_position(mesh, mesh.frame().from_plane({at, mesh.height_at({at, polygon})}), json);
    }
    json.end_list().end_list().end_object().end_object();
  }
  return std::string(json.end_list().end_object().text()) + '\n';
}

std::string geojson_text(const Mesh& mesh, const MeshPath& path) {
  JsonWriter json;
  begin_geojson(mesh, "Feature", json);
  json.key("properties").begin_object().field("status", name_of(path.status));
  if (path.points.empty()) {
    return std::string(json.end_object().key("geometry").null().end_object().text()) + '\n';
  }
  json.field("cost", path.cost).end_object();
  json.key("geometry").begin_object().field("type", "LineString").key("coordinates").begin_list();
  // A line needs two points, even if the path goes nowhere.
  for (std::size_t index = 0; index < std::max<std::size_t>(path.points.size(), 2); ++index) {
    write_position(mesh, path.points[std::min(index, path.points.size() - 1)], json);
  }
  return std::string(json.end_list().end_object().end_object().text()) + '\n';
}

Result<std::string> polyanya_text(const Mesh& mesh) {
  if (mesh.frame().is_level()) {
    return Error{"a .mesh file is flat, so it cannot hold a 3D level"};
  }
  const std::vector<PolygonId> polygons = walkable_polygons(mesh);
  PointNumbers points;
  std::string faces;
  for (const PolygonId polygon : polygons) {
    const auto edges = mesh.edges_of(polygon);
    fmt::format_to(std::back_inserter(faces), "1 {}", edges.size());
    for (const MeshEdge& edge : edges) {
      fmt::format_to(std::back_inserter(faces), " {}", points.number_of({edge.from}));
    }
    for (std::size_t index = 0; index < edges.size(); ++index) {
      const MeshEdge& edge = edges[(index + edges.size() - 1) % edges.size()];
      const auto number = std::ranges::upper_bound(polygons, edge.neighbour) - polygons.begin();
      fmt::format_to(std::back_inserter(faces), " {}", edge.across == Across::shut ? 0 : number);
    }
    faces += '\n';
  }
  std::string text = fmt::format("mesh\n3\n{} {}\n", points.spots().size(), polygons.size());
  for (const Spot spot : points.spots()) {
    fmt::format_to(std::back_inserter(text), "{} {}\n", spot.at.x, spot.at.y);
  }
  return text + faces;
}

}  // namespace cairnway
