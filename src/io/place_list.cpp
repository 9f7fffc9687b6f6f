#include "cairnway/io/place_list.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "cairnway/graph/graph.hpp"
#include "cairnway/io/geography.hpp"
#include "io/formats.hpp"
#include "io/text/table.hpp"

namespace cairnway {
namespace {

using PlaceList = std::vector<std::string>;

/// A line of a file of places, with the coordinates of a point joined by commas.
std::string place_on_line(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(",; \t") + 1);
  std::string spaced(line);
  if (line.find_first_of(";\t") != std::string_view::npos) {
    // Beside these separators a comma is a decimal mark.
    std::replace(spaced.begin(), spaced.end(), ',', '.');
  }
  std::replace_if(
      spaced.begin(), spaced.end(), [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
  const auto words = words_of(spaced);
  if (!std::all_of(words.begin(), words.end(), io::parse_finite)) {
    const bool quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
    return std::string(quoted ? line.substr(1, line.size() - 2) : line);
  }
  std::string point;
  for (const std::string_view word : words) {
    point.append(point.empty() ? "" : ",").append(word);
  }
  return point;
}

/// The columns of x, y and perhaps z. Empty if the table does not name both x and y.
std::vector<std::size_t> coordinate_columns(const io::Table& table) {
  const std::vector<std::vector<std::string_view>> axes = {
      {"x", "lon", "lng", "long", "longitude"}, {"y", "lat", "latitude"}, {"z"}};
  const std::vector<std::string>& names = table.columns();
  std::vector<std::size_t> columns;
  for (const auto& axis : axes) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return std::ranges::find(axis, io::column_key(name)) != axis.end();
    });
    if (found == names.end()) {
      break;
    }
    columns.push_back(static_cast<std::size_t>(found - names.begin()));
  }
  return columns.size() >= 2 ? columns : std::vector<std::size_t>();
}

Result<PlaceList> places_in_table(io::Table& table, std::span<const std::size_t> columns) {
  PlaceList places;
  while (table.next()) {
    std::string& place = places.emplace_back();
    for (const std::size_t column : columns) {
      const auto number = table.number(column);
      if (!number) {
        return table.error(quote(table.columns()[column]) + " must be a number, not " +
                           quote(table.row()[column]));
      }
      place.append(place.empty() ? "" : ",").append(number_text(number->real));
    }
  }
  CAIRNWAY_TRY(table.finish());
  return places;
}

std::optional<std::size_t> column_called(std::span<const std::string> names, std::string_view key) {
  const auto found = std::ranges::find(names, key, io::column_key);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

/// Which of a header's columns names the places, if any does.
std::optional<std::size_t> place_name_column(std::span<const std::string> names) {
  for (const std::string_view wanted : {"name", "node", "id"}) {
    if (const auto column = column_called(names, wanted)) {
      return column;
    }
  }
  return std::nullopt;
}

Result<PlaceList> names_in_table(io::Table& table, std::size_t column) {
  PlaceList places;
  while (table.next()) {
    places.emplace_back(table.row()[column]);
  }
  CAIRNWAY_TRY(table.finish());
  return places;
}

/// Finds what `Graph::find` does, which goes through every node for a label or a miss.
class NodesByName {
 public:
  explicit NodesByName(const Graph& graph) : graph_(graph) {
    const std::vector<std::string>& labels = graph.header().labels;
    for (NodeId node = 0; node < labels.size(); ++node) {
      if (const auto [entry, is_new] = labelled_.emplace(labels[node], node); !is_new) {
        entry->second.reset();
      }
    }
    labelled_.erase("");
  }

  std::optional<NodeId> find(std::string_view name) const {
    if (const auto node = graph_.header().names.find(name); node && *node < graph_.node_count()) {
      return node;
    }
    const auto entry = labelled_.find(name);
    return entry == labelled_.end() ? std::nullopt : entry->second;
  }

 private:
  const Graph& graph_;
  /// Empty for a label that several nodes have.
  std::unordered_map<std::string_view, std::optional<NodeId>> labelled_;
};

/// Puts in place of each row's point the name beside it, where that is a node as near to the point
/// as any other. Several nodes may share a point, which only a name tells apart; but a customer may
/// be called A without being at node A.
void name_nearest_nodes(io::Table rows, std::span<const std::size_t> axes, const Graph& graph,
                        const NodesByName& nodes, PlaceList& places) {
  std::vector<std::size_t> columns;
  for (const std::string_view key : {"id", "name"}) {
    if (const auto column = column_called(rows.columns(), key)) {
      columns.push_back(*column);
    }
  }
  if (columns.empty()) {
    return;
  }
  const std::vector<Point>& points = graph.header().coordinates;
  const NearestPoint finder(points, graph.header().geographic);
  for (std::string& place : places) {
    // The caller has read these rows, one for each place.
    rows.next();
    const Point point = {rows.number(axes[0])->real, rows.number(axes[1])->real};
    const auto nearest = std::isfinite(point.x + point.y) ? finder.find(point) : std::nullopt;
    for (const std::size_t column : columns) {
      const auto node = nodes.find(rows.row()[column]);
      if (node && nearest && points[*node] == points[*nearest]) {
        place = graph.name(*node);
      }
    }
  }
}

/// The names under a column, each of which must be a node.
Result<PlaceList> nodes_in_table(io::Table& table, std::size_t column, const Graph& graph,
                                 const NodesByName& nodes) {
  PlaceList places;
  while (table.next()) {
    const auto node = nodes.find(table.row()[column]);
    if (!node) {
      return table.error(graph.find(table.row()[column]).error().message);
    }
    places.push_back(graph.name(*node));
  }
  CAIRNWAY_TRY(table.finish());
  return places;
}

/// The column that names a graph's nodes whatever the points beside it are. Without coordinates
/// to snap to, any column of names does; but numbers may only count the rows. One that names nodes
/// in only some rows is the last choice, so that its misspellings are reported.
std::optional<std::size_t> column_of_nodes(const io::Table& table, const Graph& graph,
                                           const NodesByName& nodes) {
  std::optional<std::size_t> partly_nodes;
  for (const std::string_view key : {"node", "name", "id"}) {
    const auto column = column_called(table.columns(), key);
    if (!column || (key != "node" && !graph.header().coordinates.empty())) {
      continue;
    }
    const auto is_node = [&](const std::string& name) {
      return nodes.find(name) && (key == "node" || !io::looks_like_number(name));
    };
    io::Table rows = table;
    const auto names = names_in_table(rows, *column);
    if (!names || std::ranges::none_of(*names, is_node)) {
      continue;
    }
    if (key == "node" || std::ranges::all_of(*names, is_node)) {
      return column;
    }
    partly_nodes = partly_nodes.value_or(*column);
  }
  return partly_nodes;
}

Result<PlaceList> places_on_graph(const io::Table& table, std::span<const std::size_t> axes,
                                  const Graph& graph) {
  io::Table rows = table;
  const NodesByName nodes(graph);
  if (const auto column = column_of_nodes(table, graph, nodes)) {
    return nodes_in_table(rows, *column, graph, nodes);
  }
  auto places = places_in_table(rows, axes);
  if (places && !graph.header().coordinates.empty()) {
    name_nearest_nodes(table, axes, graph, nodes, *places);
  }
  return places;
}

/// Whether a line is as several points are typed in an option: `3,4;5,6`.
bool is_list_of_points(std::string_view line) {
  const auto parts = split(line, ';');
  return parts.size() > 1 && std::ranges::all_of(parts, [](std::string_view part) {
           return part.find(',') != std::string_view::npos &&
                  parse_number(split(part, ',').front());
         });
}

Result<PlaceList> places_on_lines(std::string_view bytes, const Graph* graph) {
  PlaceList places;
  std::string_view last_line;
  LineReader lines(bytes);
  while (const auto line = lines.next_filled()) {
    std::string place = place_on_line(*line);
    const bool is_comment = line->starts_with("# ") && (graph == nullptr || !graph->find(place));
    if (!place.empty() && !is_comment) {
      places.push_back(std::move(place));
      last_line = *line;
    }
  }
  if (places.size() == 1 && is_list_of_points(last_line)) {
    return Error{quote(last_line) + " may be several places or have decimal commas; write one " +
                 "place on each line, with decimal points"};
  }
  if (places.size() > 1 && place_name_column({&places.front(), 1})) {
    places.erase(places.begin());
  }
  return places;
}

Result<PlaceList> places_in(std::string_view bytes, const Graph* graph) {
  if (auto table = io::Table::open(bytes)) {
    if (const auto columns = coordinate_columns(*table); !columns.empty()) {
      const bool may_name_nodes = graph != nullptr && place_name_column(table->columns());
      return may_name_nodes ? places_on_graph(*table, columns, *graph)
                            : places_in_table(*table, columns);
    }
  }
  // Above rows of words, nothing else tells a header from them.
  if (auto table = io::Table::open(bytes, {.header = true}); table && table->width() > 1) {
    if (const auto column = place_name_column(table->columns())) {
      return names_in_table(*table, *column);
    }
  }
  return places_on_lines(bytes, graph);
}

}  // namespace

Result<std::vector<std::string>> read_place_list(const std::filesystem::path& path,
                                                 const Graph* graph) {
  FileStore files = FileStore::on_disk(max_file_bytes);
  const auto bytes = files.read(path);
  CAIRNWAY_TRY(bytes);
  auto places = places_in(*bytes, graph);
  if (!places) {
    return locate_error(path, places.error());
  }
  if (places->empty()) {
    return file_error(path, "there are no places in it");
  }
  return places;
}

}  // namespace cairnway
