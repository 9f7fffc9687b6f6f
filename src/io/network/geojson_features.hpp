#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cairnway/io/json.hpp"
#include "io/network/network.hpp"

namespace cairnway::io {

/// The points and lines of a GeoJSON text. Other geometry is only counted.
struct GeoFeatures {
  struct Feature {
    /// Counting from 1.
    std::size_t number = 0;
    Json id;
    Json properties;
    /// Its lines in `lines`. A point has none.
    std::size_t first_line = 0;
    std::size_t last_line = 0;
    Point point;

    Error error(std::string_view cause) const;
  };

  std::vector<Feature> point_features;
  std::vector<Feature> line_features;
  EdgeShapes lines;
  std::size_t others = 0;
};

/// Reads a FeatureCollection, a Feature or a geometry.
Result<GeoFeatures> read_geo_features(Json root);

/// The names of the features' properties, in the order in which they first appear.
std::vector<std::string> property_names(std::span<const GeoFeatures::Feature> features);

}  // namespace cairnway::io
