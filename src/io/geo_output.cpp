#include "cairnway/io/geo_output.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/json_writer.hpp"

namespace cairnway {
namespace {

constexpr std::string_view no_data = "-9999";

void write_projection(const MapFile& file, JsonWriter& json) {
  const bool is_graph = file.kind() == MapKind::graph;
  if (is_graph ? file.graph().graph().header().geographic : file.frame && file.frame->geographic) {
    return;
  }
  std::string name = file.frame ? file.frame->projection : file.projection;
  if (name.starts_with("EPSG:") || name.starts_with("epsg:")) {
    name = "urn:ogc:def:crs:EPSG::" + name.substr(name.find(':') + 1);
  }
  if (name.empty()) {
    json.field("coordinate_kind", "planar");
    return;
  }
  // RFC 7946 dropped this member, but GDAL and QGIS still honour it.
  json.key("crs").begin_object().field("type", "name");
  json.key("properties").begin_object().field("name", name).end_object().end_object();
}

/// The lower edge of a run of cells, in the 15 digits that survive the arithmetic on its origin.
std::string edge_text(double origin, double step, std::int32_t cells) {
  const double edge = std::min(origin - step / 2, origin + step * (cells - 0.5));
  return fmt::format("{:.15g}", std::abs(edge / step) < 1e-9 ? 0 : edge);
}

std::string esri_header(const GridFrame& frame, Cell size) {
  const double width = std::abs(frame.step.x);
  const double height = std::abs(frame.step.y);
  return fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{}\nNODATA_value {}\n",
                     size.x, size.y, edge_text(frame.origin.x, frame.step.x, size.x),
                     edge_text(frame.origin.y, frame.step.y, size.y),
                     width == height ? fmt::format("cellsize {}", width)
                                     : fmt::format("dx {}\ndy {}", width, height),
                     no_data);
}

void append_value(double value, std::string& text) {
  std::array<char, 32> digits{};
  if (std::isfinite(value)) {
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  } else {
    text += no_data;
  }
}

}  // namespace

Result<GeoRoute> trace_route(const MapFile& file, const GraphRoute& route) {
  const Graph& graph = file.graph().graph();
  const std::vector<Point>& places = graph.header().coordinates;
  GeoRoute line{{}, route.cost.value()};
  for (std::size_t step = 0; step < route.nodes.size(); ++step) {
    const NodeId node = route.nodes[step];
    if (places.empty() || std::isnan(places[node].x)) {
      return Error{"GeoJSON needs coordinates, and node " + quote(graph.name(node)) + " has none"};
    }
    const auto shape = step == 0 ? std::span<const Point>() : file.shapes.of(route.edges[step - 1]);
    if (shape.size() > 2) {
      const Point here = line.points.back();
      if (distance(here, shape.front()) <= distance(here, shape.back())) {
        line.points.insert(line.points.end(), shape.begin() + 1, shape.end() - 1);
      } else {
        line.points.insert(line.points.end(), shape.rbegin() + 1, shape.rend() - 1);
      }
    }
    line.points.push_back(places[node]);
    line.nodes.push_back(graph.name(node));
  }
  return line;
}

std::string routes_as_geojson(const MapFile& file, std::span<const GeoRoute> routes) {
  JsonWriter json;
  json.begin_object().field("type", "FeatureCollection");
  write_projection(file, json);
  json.key("features").begin_list();
  for (const GeoRoute& route : routes) {
    json.begin_object().field("type", "Feature");
    json.key("properties")
        .begin_object()
        .field("status", name_of(route.status))
        .field("cost", route.cost);
    if (!route.nodes.empty()) {
      json.key("nodes").list(route.nodes);
    }
    json.end_object().key("geometry").begin_object().field("type", "LineString");
    // A LineString needs two positions, even for a route that goes nowhere.
    json.key("coordinates")
        .list(route.points.size() == 1 ? std::vector(2, route.points[0]) : route.points);
    json.end_object().end_object();
  }
  return std::string(json.end_list().end_object().text()) + "\n";
}

Result<> write_esri_ascii(const std::filesystem::path& path, const MapFile& file, Cell size,
                          FunctionRef<double(Cell)> value_of) {
  // Rows that are counted from the top have no place on a map, so they stay as they are drawn.
  const bool is_placed = file.frame && file.frame->unit != "cells";
  const GridFrame frame = is_placed ? *file.frame : GridFrame{{0.5, size.y - 0.5}, {1, -1}};
  if (frame.heading != Point{1, 0}) {
    return file_error(path, "an ESRI ASCII raster cannot be turned as this map is; write .csv");
  }
  auto output = OutputFile::create(path);
  CAIRNWAY_TRY(output);
  CAIRNWAY_TRY(output->write(esri_header(frame, size)));
  std::string text;
  for (std::int32_t row = 0; row < size.y; ++row) {
    text.clear();
    for (std::int32_t column = 0; column < size.x; ++column) {
      append_value(value_of({frame.step.x > 0 ? column : size.x - 1 - column,
                             frame.step.y < 0 ? row : size.y - 1 - row}),
                   text);
      text += column + 1 < size.x ? ' ' : '\n';
    }
    CAIRNWAY_TRY(output->write(text));
  }
  CAIRNWAY_TRY(output->commit());
  if (frame.projection.find('[') == std::string::npos) {
    return {};
  }
  return write_file(std::filesystem::path(path).replace_extension(".prj"), frame.projection);
}

}  // namespace cairnway
