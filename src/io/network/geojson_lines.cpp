#include <algorithm>
#include <cstring>
#include <numeric>
#include <unordered_map>

#include "cairnway/io/geography.hpp"
#include "io/network/attributed_graph.hpp"
#include "io/network/geojson_features.hpp"
#include "io/network/node_table.hpp"
#include "io/network/weights.hpp"
#include "io/text/table.hpp"

namespace cairnway::io {
namespace {

using Feature = GeoFeatures::Feature;

double length_of(std::span<const Point> line, bool geographic) {
  double sum = 0;
  for (std::size_t point = 1; point < line.size(); ++point) {
    sum += ground_distance(line[point - 1], line[point], geographic);
  }
  return sum;
}

/// 1 for a line that runs only as it is drawn, -1 for only against that, 0 for both ways. The
/// values are OpenStreetMap's.
int one_way_of(const Feature& feature) {
  const std::string value = lower_case(json_as_text(feature.properties["oneway"]));
  if (value == "-1" || value == "reverse") {
    return -1;
  }
  return value == "yes" || value == "true" || value == "1" ? 1 : 0;
}

class LineNetwork {
 public:
  LineNetwork(const GeoFeatures& features, const NetworkSource& source, Network& network)
      : features_(features),
        options_(source.options),
        network_(network),
        names_(property_names(features.line_features)),
        keys_(source.text.size()) {}

  Result<> read() {
    const auto ends = choose_ends();
    CAIRNWAY_TRY(ends);
    auto weight = choose_weight_property();
    CAIRNWAY_TRY(weight);
    writer_.emplace(network_, *std::move(weight), options_);
    CAIRNWAY_TRY(*ends ? join_by_ids(names_[(*ends)->first], names_[(*ends)->second])
                       : join_by_positions());
    writer_->finish();
    return {};
  }

 private:
  using Ends = std::optional<std::pair<std::size_t, std::size_t>>;

  /// The properties that name a line's nodes, if every line has them.
  Result<Ends> choose_ends() const {
    if (!options_.from_column.empty() || !options_.to_column.empty()) {
      const auto from = find_column(names_, options_.from_column, "property");
      const auto to = find_column(names_, options_.to_column, "property");
      CAIRNWAY_TRY(from);
      CAIRNWAY_TRY(to);
      return Ends({*from, *to});
    }
    const Ends ends = find_end_columns(names_);
    const auto has_ends = [&](const Feature& line) {
      return !line.properties[names_[ends->first]].is_null() &&
             !line.properties[names_[ends->second]].is_null();
    };
    return ends && std::ranges::all_of(features_.line_features, has_ends) ? ends : Ends();
  }

  Result<WeightChoice> choose_weight_property() {
    is_by_length_ =
        (options_.weight.empty() || options_.weight == "length") &&
        std::ranges::none_of(names_, [this](const std::string& name) {
          return options_.weight.empty() ? is_weight_name(name) : lower_case(name) == "length";
        });
    if (is_by_length_) {
      return WeightChoice{
          0, false,
          network_.header.geographic ? "the lines' lengths in metres" : "the lines' lengths"};
    }
    std::vector<std::size_t> all(names_.size());
    std::iota(all.begin(), all.end(), 0);
    return choose_weight(names_, all, options_, "property");
  }

  /// Adds an edge for a part of a feature, which has `share` of the feature's weight.
  Result<> add_edge(const Feature& feature, NodeId from, NodeId to, std::span<const Point> shape,
                    double length, double share) {
    std::optional<Number> weight = Number::of(length);
    std::string field;
    if (!is_by_length_ && writer_->column()) {
      field = json_as_text(feature.properties[names_[*writer_->column()]]);
      weight = parse_exact(trimmed(field));
      if (weight && share != 1) {
        weight =
            Number::of(options_.transform == WeightTransform::reciprocal ? weight->real / share
                                                                         : weight->real * share);
      }
    }
    const std::size_t edge = network_.edges.size();
    if (const auto added = writer_->add(from, to, weight, field); !added) {
      return feature.error(added.error().message);
    }
    if (network_.edges.size() > edge && !shape.empty()) {
      network_.shapes.add(edge, shape);
    }
    return {};
  }

  std::span<const Point> points_of(const Feature& feature) const {
    const EdgeShapes& lines = features_.lines;
    if (feature.first_line == feature.last_line) {
      return {};
    }
    return {lines.of(feature.first_line).data(),
            lines.points.data() + lines.ends[feature.last_line - 1]};
  }

  double length_of_feature(const Feature& feature) const {
    double sum = 0;
    for (std::size_t line = feature.first_line; line < feature.last_line; ++line) {
      sum += length_of(features_.lines.of(line), network_.header.geographic);
    }
    return sum;
  }

  Result<> join_by_ids(const std::string& from_name, const std::string& to_name) {
    const auto key_of = [this](Json id) { return keys_.key_of(trimmed(json_as_text(id))); };
    std::vector<const Feature*> points;
    std::vector<NodeId> listed;
    std::unordered_map<NodeId, Point> places;
    for (const Feature& point : features_.point_features) {
      const Json id = point.properties["id"].is_null() ? point.id : point.properties["id"];
      if (!id.is_null()) {
        points.push_back(&point);
        listed.push_back(key_of(id));
        places[listed.back()] = point.point;
      }
    }
    for (const Feature& line : features_.line_features) {
      if (line.properties[from_name].is_null() || line.properties[to_name].is_null()) {
        if (const auto skipped = writer_->skip("an end of the edge is missing"); !skipped) {
          return line.error(skipped.error().message);
        }
        continue;
      }
      const NodeId from = key_of(line.properties[from_name]);
      const NodeId to = key_of(line.properties[to_name]);
      double length = length_of_feature(line);
      // Nav2 leaves out the coordinates of straight edges.
      if (points_of(line).empty() && is_by_length_) {
        if (!places.contains(from) || !places.contains(to)) {
          return line.error("neither the line nor its nodes have coordinates");
        }
        length = ground_distance(places[from], places[to], network_.header.geographic);
      }
      CAIRNWAY_TRY(add_edge(line, from, to, points_of(line), length, 1));
    }
    CAIRNWAY_TRY(keys_.finish(network_, listed));
    network_.header.coordinates.assign(network_.header.node_count, nowhere);
    for (std::size_t point = 0; point < points.size(); ++point) {
      network_.header.coordinates[listed[point]] = points[point]->point;
      CAIRNWAY_TRY(name_node(listed[point], *points[point]));
    }
    place_nodes_by_shapes(network_);
    if (!options_.undirected) {
      network_.notes.push_back("edges run from " + quote(from_name) + " to " + quote(to_name));
    }
    return {};
  }

  Result<> name_node(NodeId node, const Feature& point) {
    const std::string chosen = for_own_nodes(options_).name_column;
    const Json name = point.properties[chosen.empty() ? "name" : chosen];
    return describe_node(network_.header, node, json_as_text(name), "", "");
  }

  /// The same number for the same position.
  NodeId vertex_at(Point point) {
    std::array<char, sizeof point> bytes{};
    std::memcpy(bytes.data(), &point, sizeof point);
    return vertices_.intern({bytes.data(), bytes.size()});
  }

  /// Nodes are the lines' ends, and the vertices that several lines or a point share.
  void find_nodes() {
    const EdgeShapes& lines = features_.lines;
    for (const Point point : lines.points) {
      vertex_of_point_.push_back(vertex_at(point));
    }
    std::vector<std::size_t> uses(vertices_.size());
    for (const NodeId vertex : vertex_of_point_) {
      ++uses[vertex];
    }
    for (std::size_t line = 0; line < lines.ends.size(); ++line) {
      ++uses[vertex_of_point_[lines.ends[line] - lines.of(line).size()]];
      ++uses[vertex_of_point_[lines.ends[line] - 1]];
    }
    for (const Feature& point : features_.point_features) {
      if (const NodeId vertex = vertex_at(point.point); vertex < uses.size()) {
        ++uses[vertex];
      }
    }
    node_of_vertex_.assign(vertices_.size(), no_node);
    std::vector<Point>& coordinates = network_.header.coordinates;
    for (std::size_t point = 0; point < lines.points.size(); ++point) {
      const NodeId vertex = vertex_of_point_[point];
      if (uses[vertex] > 1 && node_of_vertex_[vertex] == no_node) {
        node_of_vertex_[vertex] = static_cast<NodeId>(coordinates.size());
        coordinates.push_back(lines.points[point]);
      }
    }
    network_.header.node_count = coordinates.size();
  }

  Result<> add_pieces(const Feature& feature, std::size_t line, double whole_length) {
    const EdgeShapes& lines = features_.lines;
    const int one_way = network_.header.directed ? one_way_of(feature) : 1;
    std::size_t first = lines.ends[line] - lines.of(line).size();
    for (std::size_t last = first + 1; last < lines.ends[line]; ++last) {
      const NodeId from = node_of_vertex_[vertex_of_point_[first]];
      const NodeId to = node_of_vertex_[vertex_of_point_[last]];
      if (to == no_node) {
        continue;
      }
      const auto piece = std::span(lines.points).subspan(first, last + 1 - first);
      const double length = length_of(piece, network_.header.geographic);
      const double share = is_by_length_ ? 1 : length / whole_length;
      if (one_way >= 0) {
        CAIRNWAY_TRY(add_edge(feature, from, to, piece, length, share));
      }
      if (one_way < 0 || (one_way == 0 && !options_.directed)) {
        CAIRNWAY_TRY(add_edge(feature, to, from, piece, length, share));
      }
      first = last;
    }
    return {};
  }

  Result<> join_by_positions() {
    find_nodes();
    if (network_.header.node_count == 0) {
      return Error{"no line has two different positions"};
    }
    const bool has_one_way = std::ranges::any_of(features_.line_features, one_way_of);
    network_.header.directed = (has_one_way || options_.directed) && !options_.undirected;
    if (has_one_way && network_.header.directed) {
      network_.notes.emplace_back("lines with the property 'oneway' run one way");
    }
    for (const Feature& feature : features_.line_features) {
      const double length = is_by_length_ ? 0 : length_of_feature(feature);
      for (std::size_t line = feature.first_line; line < feature.last_line; ++line) {
        CAIRNWAY_TRY(add_pieces(feature, line, length));
      }
    }
    std::size_t strays = 0;
    for (const Feature& point : features_.point_features) {
      const NodeId node = node_of_vertex_[vertex_at(point.point)];
      strays += node == no_node ? 1 : 0;
      CAIRNWAY_TRY(node == no_node ? Result<>() : name_node(node, point));
    }
    if (strays > 0) {
      network_.notes.push_back("passed over " + counted(strays, "point") + " on no line's vertex");
    }
    return {};
  }

  const GeoFeatures& features_;
  const NetworkOptions& options_;
  Network& network_;
  std::vector<std::string> names_;
  std::optional<EdgeWriter> writer_;
  bool is_by_length_ = false;
  NodeKeys keys_;
  NodeNames vertices_;
  std::vector<NodeId> vertex_of_point_;
  std::vector<NodeId> node_of_vertex_;
};

/// RFC 7946 has longitudes and latitudes only, but older files name a projection, and some use one
/// without saying so.
void settle_projection(Json root, const GeoFeatures& features, const NetworkOptions& options,
                       Network& network) {
  const std::string_view crs = root["crs"]["properties"]["name"].text().value_or("");
  const bool fits_globe =
      std::ranges::all_of(features.lines.points, is_on_globe) &&
      std::ranges::all_of(features.point_features, is_on_globe, &Feature::point);
  network.crs = crs;
  network.has_node_attributes = options.x_column.empty() && options.y_column.empty();
  network.header.geographic = fits_globe && (crs.empty() || is_geographic_crs(crs)) &&
                              root["coordinate_kind"].text() != "planar";
  if (options.coordinates) {
    network.header.geographic = fits_globe && options.coordinates == Coordinates::geographic;
  } else if (crs.empty() && !fits_globe) {
    network.notes.emplace_back("the positions are not longitudes and latitudes: read as planar");
  }
}

}  // namespace

Result<Network> read_geojson_lines(const NetworkSource& source) {
  JsonParser parser;
  const auto parsed = parser.parse(source.text);
  CAIRNWAY_TRY(parsed);
  const Json root = *parsed;
  const auto features = read_geo_features(root);
  CAIRNWAY_TRY(features);
  if (features->line_features.empty()) {
    return Error{"the GeoJSON has no lines"};
  }
  if (const std::string name = for_own_nodes(source.options).name_column; !name.empty()) {
    const auto names = property_names(features->point_features);
    if (std::ranges::find(names, name) == names.end()) {
      const std::vector<std::string_view> known(names.begin(), names.end());
      return Error{unknown_name_message("property of points", name, known)};
    }
  }
  Network network;
  settle_projection(root, *features, source.options, network);
  if (features->others > 0) {
    network.notes.push_back("passed over " + counted(features->others, "feature") +
                            " with neither a line nor a point");
  }
  CAIRNWAY_TRY(LineNetwork(*features, source, network).read());
  return network;
}

}  // namespace cairnway::io
