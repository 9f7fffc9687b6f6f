#include "io/network/attributed_graph.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/io/geography.hpp"
#include "io/network/node_table.hpp"
#include "io/network/weights.hpp"

namespace cairnway::io {
namespace {

/// Reads the `LINESTRING (x y, x y)` that OSMnx gives a bent edge. Anything else has no points.
void read_line_string(std::string_view text, std::vector<Point>& points) {
  points.clear();
  if (!text.starts_with("LINESTRING") || !text.ends_with(')')) {
    return;
  }
  text.remove_suffix(1);
  for (std::size_t mark = text.find('('); mark != std::string_view::npos; mark = text.find(',')) {
    text.remove_prefix(mark + 1);
    std::string_view pair = text.substr(0, text.find(','));
    const auto x = parse_finite(take_word(pair));
    const auto y = parse_finite(take_word(pair));
    if (!x || !y) {
      points.clear();
      return;
    }
    points.push_back({*x, *y});
  }
}

/// Graphviz's `pos`: "x,y", perhaps with a third number or a "!".
std::pair<std::string_view, std::string_view> split_position(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    return {};
  }
  const std::string_view rest = text.substr(comma + 1);
  return {text.substr(0, comma), rest.substr(0, rest.find_first_of(",!"))};
}

}  // namespace

std::uint32_t Attributes::declare(std::string_view name, std::string_view fallback) {
  const std::uint32_t attribute = index_.intern(name);
  if (attribute == names_.size()) {
    names_.emplace_back(name);
    fallbacks_.push_back(fallback);
  }
  return attribute;
}

std::optional<std::size_t> Attributes::find(std::string_view name) const {
  return names_.empty() ? std::nullopt : index_.find(name);
}

std::string_view Attributes::get(std::size_t item, std::optional<std::size_t> attribute) const {
  if (!attribute) {
    return {};
  }
  std::size_t place = item + 1 < starts_.size() ? starts_[item + 1] : values_.size();
  while (place-- > starts_[item]) {
    if (values_[place].attribute == *attribute) {
      return values_[place].text;
    }
  }
  return fallbacks_[*attribute];
}

void AttributedGraph::add_node(std::string_view id, std::size_t offset) {
  node_keys_.push_back(keys_.key_of(id));
  node_offsets_.push_back(offset);
  nodes.begin_item();
}

void AttributedGraph::add_edge(std::string_view from, std::string_view to, bool is_directed,
                               std::size_t offset) {
  edge_items_.push_back({keys_.key_of(from), keys_.key_of(to), is_directed, offset});
  edges.begin_item();
}

void AttributedGraph::make_all_directed() {
  for (EdgeItem& edge : edge_items_) {
    edge.is_directed = true;
  }
}

Error AttributedGraph::error_at(std::size_t offset, const Error& error) const {
  return error_at_line(line_at_offset(source_.text, offset), error.message);
}

Result<> AttributedGraph::write_edges(Network& network) const {
  auto weight = choose_weight(edges.names(), source_.options);
  CAIRNWAY_TRY(weight);
  EdgeWriter writer(network, *std::move(weight), source_.options);
  network.header.directed =
      !source_.options.undirected && std::ranges::any_of(edge_items_, &EdgeItem::is_directed);
  const auto geometry = edges.find("geometry");
  std::vector<Point> shape;
  for (std::size_t item = 0; item < edge_items_.size(); ++item) {
    const EdgeItem& edge = edge_items_[item];
    const std::string_view field = edges.get(item, writer.column());
    const std::size_t before = network.edges.size();
    if (const auto added = writer.add(edge.from, edge.to, field); !added) {
      return error_at(edge.offset, added.error());
    }
    if (network.edges.size() == before) {
      continue;
    }
    if (read_line_string(edges.get(item, geometry), shape); shape.size() > 1) {
      network.shapes.add(before, shape);
    }
    if (network.header.directed && !edge.is_directed) {
      CAIRNWAY_TRY(writer.add(edge.to, edge.from, field));
    }
  }
  writer.finish();
  return {};
}

Result<> AttributedGraph::describe_nodes(GraphHeader& header) const {
  const auto columns = find_node_columns(nodes.names(), for_own_nodes(source_.options));
  CAIRNWAY_TRY(columns);
  const auto position = columns->x ? std::nullopt : nodes.find("pos");
  for (std::size_t item = 0; item < node_keys_.size(); ++item) {
    const auto [x, y] = position
                            ? split_position(nodes.get(item, position))
                            : std::pair(nodes.get(item, columns->x), nodes.get(item, columns->y));
    const std::string_view name = trimmed(nodes.get(item, columns->name));
    if (const auto described = describe_node(header, node_keys_[item], name, x, y); !described) {
      return error_at(node_offsets_[item], described.error());
    }
  }
  header.geographic = columns->geographic || is_geographic_crs(crs);
  return {};
}

Result<Network> AttributedGraph::finish() {
  if (source_.options.directed) {
    make_all_directed();
  }
  Network network;
  CAIRNWAY_TRY(write_edges(network));
  CAIRNWAY_TRY(keys_.finish(network, node_keys_));
  CAIRNWAY_TRY(describe_nodes(network.header));
  place_nodes_by_shapes(network);
  network.crs = crs;
  network.has_node_attributes = true;

  GraphHeader& header = network.header;
  const auto fits_globe = [](Point point) { return std::isnan(point.x) || is_on_globe(point); };
  const bool is_from_osm = edges.find("osmid") && crs.empty();
  if (is_from_osm && !header.geographic && !header.coordinates.empty() &&
      !source_.options.coordinates && std::ranges::all_of(header.coordinates, fits_globe)) {
    header.geographic = true;
    network.notes.emplace_back("x and y were read as longitude and latitude, as OSMnx writes them");
  }
  header.geographic &= !header.coordinates.empty();
  return network;
}

bool is_geographic_crs(std::string_view name) {
  // EPSG's codes for WGS 84 and for the national systems in degrees that are most used.
  constexpr auto codes =
      std::to_array<std::int64_t>({4148, 4167, 4171, 4230, 4258, 4267, 4269, 4277, 4283, 4326, 4490,
                                   4612, 4617, 4619, 4674, 4979, 6318, 6668, 7844});
  const std::string lower = lower_case(name);
  if (lower.starts_with("geog") || lower.find("crs84") != std::string::npos ||
      lower.find("longlat") != std::string::npos) {
    return true;
  }
  // The code follows a colon or a slash, as in `{'init': 'epsg:4326'}` and `EPSG:4326+5773`.
  for (std::size_t mark = name.find_first_of(":/"); mark != std::string_view::npos;
       mark = name.find_first_of(":/", mark + 1)) {
    const std::string_view rest = name.substr(mark + 1);
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (std::ranges::count(codes, plain_digits(digits)) > 0) {
      return true;
    }
  }
  return false;
}

void place_nodes_by_shapes(Network& network) {
  std::vector<Point>& coordinates = network.header.coordinates;
  for (std::size_t edge = 0; edge < network.shapes.ends.size(); ++edge) {
    const auto shape = network.shapes.of(edge);
    if (shape.empty()) {
      continue;
    }
    coordinates.resize(network.header.node_count, nowhere);
    Point& tail = coordinates[network.edges.from[edge]];
    tail = std::isnan(tail.x) ? shape.front() : tail;
    Point& head = coordinates[network.edges.to[edge]];
    head = std::isnan(head.x) ? shape.back() : head;
  }
}

}  // namespace cairnway::io
