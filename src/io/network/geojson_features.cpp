#include "io/network/geojson_features.hpp"

namespace cairnway::io {
namespace {

class FeatureReader {
 public:
  Result<> read(Json value, std::size_t number) {
    const bool is_feature = value["type"].text() == "Feature";
    const std::size_t lines = features.lines.ends.size();
    GeoFeatures::Feature feature{number, value["id"], value["properties"], lines, lines};
    const Json geometry = is_feature ? value["geometry"] : value;
    bool is_line = false;
    if (const auto read = read_geometry(geometry, feature, is_line); !read) {
      return feature.error(read.error().message);
    }
    if (is_line) {
      feature.last_line = features.lines.ends.size();
      features.line_features.push_back(feature);
    }
    return {};
  }

  GeoFeatures features;

 private:
  static Result<Point> read_position(Json position) {
    const auto x = position.at(0).number();
    const auto y = position.at(1).number();
    if (!x || !y) {
      return Error{"a position must be two or three numbers"};
    }
    // Adding 0 makes -0 the same junction as 0.
    return Point{*x + 0.0, *y + 0.0};
  }

  Result<> read_line(Json positions) {
    points_.clear();
    for (const Json position : positions.items()) {
      const auto point = read_position(position);
      CAIRNWAY_TRY(point);
      if (points_.empty() || points_.back() != *point) {
        points_.push_back(*point);
      }
    }
    if (points_.size() > 1) {
      features.lines.add(features.lines.ends.size(), points_);
    }
    return {};
  }

  Result<> read_geometry(Json geometry, GeoFeatures::Feature& feature, bool& is_line) {
    const std::string_view type = geometry["type"].text().value_or("");
    const Json coordinates = geometry["coordinates"];
    is_line |= type.ends_with("LineString");
    if (type == "LineString") {
      return read_line(coordinates);
    }
    if (type == "Point") {
      const auto point = read_position(coordinates);
      CAIRNWAY_TRY(point);
      feature.point = *point;
      features.point_features.push_back(feature);
    } else if (type == "MultiLineString") {
      for (const Json line : coordinates.items()) {
        CAIRNWAY_TRY(read_line(line));
      }
    } else if (type == "GeometryCollection") {
      for (const Json part : geometry["geometries"].items()) {
        CAIRNWAY_TRY(read_geometry(part, feature, is_line));
      }
    } else if (!geometry.is_null() && type != "Polygon" && type != "MultiPolygon") {
      return Error{quote(type) + " is not a type of GeoJSON geometry"};
    } else {
      ++features.others;
    }
    return {};
  }

  std::vector<Point> points_;
};

}  // namespace

Error GeoFeatures::Feature::error(std::string_view cause) const {
  return Error{"feature " + std::to_string(number) + ": " + std::string(cause)};
}

Result<GeoFeatures> read_geo_features(Json root) {
  FeatureReader reader;
  std::size_t number = 0;
  if (!root["features"].is_list()) {
    CAIRNWAY_TRY(reader.read(root, 1));
  }
  for (const Json value : root["features"].items()) {
    CAIRNWAY_TRY(reader.read(value, ++number));
  }
  return std::move(reader.features);
}

std::vector<std::string> property_names(std::span<const GeoFeatures::Feature> features) {
  NodeNames seen;
  std::vector<std::string> names;
  for (const GeoFeatures::Feature& feature : features) {
    for (const auto& [name, value] : feature.properties.members()) {
      if (seen.intern(name) == names.size()) {
        names.emplace_back(name);
      }
    }
  }
  return names;
}

}  // namespace cairnway::io
