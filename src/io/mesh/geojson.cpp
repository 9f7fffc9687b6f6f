#include <cmath>

#include "cairnway/io/json.hpp"
#include "cairnway/io/text.hpp"
#include "io/mesh/readers.hpp"
#include "io/network/attributed_graph.hpp"

namespace cairnway {

Result<Point> read_plane_point(Json position) {
  const auto x = position.at(0).number();
  const auto y = position.at(1).number();
  if (!x || !y) {
    return position.mismatch("a position", "a list of two numbers");
  }
  return Point{*x, *y};
}

Result<Area> read_area(Json properties) {
  Area area;
  const Json name = properties["terrain"];
  const Json cost = properties["cost"];
  if (cost.text() == "wall" || (cost.is_null() && name.text() == "wall")) {
    area.cost = endless;
  } else if (!cost.is_null()) {
    const auto number = cost.is_text() ? parse_number(trimmed(*cost.text())) : cost.number();
    if (!number || !(*number > 0)) {
      return cost.mismatch("'cost'", "a multiplier above 0 or \"wall\"");
    }
    area.cost = *number;
  }
  if (!name.is_null()) {
    area.name = name.is_text() ? std::string(*name.text()) : name.dump();
  } else if (area.cost != 1) {
    area.name = number_text(area.cost);
  }
  return area;
}

namespace {

/// Gathers the polygons and the named points of any GeoJSON object (RFC 7946).
struct GeoJsonShapes {
  std::vector<Shape> shapes;
  std::vector<NamedPlace> places;
  std::size_t skipped = 0;
  Box extent;

  Result<> add(Json object, Json properties) {
    const std::string_view type = object["type"].text().value_or("");
    if (type == "FeatureCollection" || type == "GeometryCollection") {
      return add_each(object[type == "FeatureCollection" ? "features" : "geometries"],
                      [&](Json item) { return add(item, properties); });
    }
    if (type == "Feature") {
      return object["geometry"].is_null() ? Result<>()
                                          : add(object["geometry"], object["properties"]);
    }
    const Json coordinates = object["coordinates"];
    if (type == "Polygon") {
      return add_polygon(coordinates, properties);
    }
    if (type == "MultiPolygon") {
      return add_each(coordinates, [&](Json rings) { return add_polygon(rings, properties); });
    }
    if (const auto name = properties["name"].text(); type == "Point" && name) {
      const auto point = read_plane_point(coordinates);
      CAIRNWAY_TRY(point);
      places.push_back({std::string(*name), *point});
      return {};
    }
    if (!type.ends_with("Point") && !type.ends_with("LineString")) {
      return object["type"].mismatch("'type'", "a type of GeoJSON object");
    }
    ++skipped;
    return {};
  }

  static Result<> add_each(Json list, FunctionRef<Result<>(Json)> add_item) {
    if (!list.is_list()) {
      return list.mismatch("each of 'features', 'geometries' and 'coordinates'", "a list");
    }
    for (const Json item : list.items()) {
      CAIRNWAY_TRY(add_item(item));
    }
    return {};
  }

  Result<> add_polygon(Json lists, Json properties) {
    const auto area = read_area(properties);
    CAIRNWAY_TRY(area);
    std::vector<Ring> rings;
    const auto add_position = [&](Json position) -> Result<> {
      const auto point = read_plane_point(position);
      CAIRNWAY_TRY(point);
      rings.back().push_back(*point);
      extent.include(*point);
      return {};
    };
    CAIRNWAY_TRY(add_each(lists, [&](Json positions) {
      rings.emplace_back();
      return add_each(positions, add_position);
    }));
    if (!rings.empty()) {
      shapes.push_back({rings.front(), {rings.begin() + 1, rings.end()}, *area});
    }
    return {};
  }
};

/// Degrees, as the standard says, unless the file says otherwise or its numbers cannot be degrees.
MeshCoordinates implied_coordinates(Json root, const Box& extent) {
  if (const auto named = from_name<MeshCoordinates>(root["coordinate_kind"].text().value_or(""))) {
    return *named == MeshCoordinates::level ? MeshCoordinates::planar : *named;
  }
  if (const auto name = root["crs"]["properties"]["name"].text()) {
    return io::is_geographic_crs(*name) ? MeshCoordinates::geographic : MeshCoordinates::planar;
  }
  const Box globe{{-180.5, -90}, {360, 90}};
  const bool fits = globe.contains(extent.low) && globe.contains(extent.high);
  return fits ? MeshCoordinates::geographic : MeshCoordinates::planar;
}

}  // namespace

bool has_geojson_polygons(std::string_view bytes) {
  return bytes.find("Polygon\"") != std::string_view::npos &&
         bytes.find("LineString\"") == std::string_view::npos;
}

Result<MapFile> read_geojson_mesh(const Source& source) {
  JsonParser parser;
  const auto root = parser.parse(source.bytes);
  if (!root) {
    return locate_error(source.path, root.error());
  }
  GeoJsonShapes found;
  if (const auto added = found.add(*root, {}); !added) {
    return source.error(added.error().message);
  }
  auto file =
      shapes_file(source, found.shapes, implied_coordinates(*root, found.extent), found.skipped);
  if (file) {
    file->places = std::move(found.places);
  }
  return file;
}

}  // namespace cairnway
