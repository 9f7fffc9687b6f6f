#include "cairnway/io/place_list.hpp"

#include <algorithm>
#include <cmath>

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

/// Which of a header's columns names the places, if any does.
std::optional<std::size_t> place_name_column(std::span<const std::string> names) {
  for (const std::string_view wanted : {"name", "node", "id"}) {
    if (const auto found = std::ranges::find(names, wanted, io::column_key); found != names.end()) {
      return static_cast<std::size_t>(found - names.begin());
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

/// Whether each node is as near to its row's point as any other is.
bool are_nearest(std::span<const NodeId> nodes, io::Table rows, std::span<const std::size_t> axes,
                 const GraphHeader& graph) {
  const NearestPoint finder(graph.coordinates, graph.geographic);
  return std::ranges::all_of(nodes, [&](NodeId node) {
    // The caller has read these rows, one for each node.
    rows.next();
    const auto x = rows.number(axes[0]);
    const auto y = rows.number(axes[1]);
    if (!x || !y || !std::isfinite(x->real + y->real)) {
      return false;
    }
    const auto nearest = finder.find({x->real, y->real});
    return nearest && graph.coordinates[node] == graph.coordinates[*nearest];
  });
}

/// The names beside a table's points, if they are the graph's nodes. Several nodes may share a
/// point, which only a name tells apart; but a customer may be called A without being at node A.
std::optional<PlaceList> nodes_in_table(const io::Table& table, std::span<const std::size_t> axes,
                                        const Graph& graph) {
  for (const std::string_view key : {"node", "name", "id"}) {
    const auto found = std::ranges::find(table.columns(), key, io::column_key);
    if (found == table.columns().end()) {
      continue;
    }
    io::Table rows = table;
    auto names = names_in_table(rows, found - table.columns().begin());
    std::vector<NodeId> nodes;
    const auto is_node = [&](const std::string& name) {
      const auto node = graph.find(name);
      nodes.push_back(node ? *node : no_node);
      return static_cast<bool>(node);
    };
    if (!names || !std::ranges::all_of(*names, is_node)) {
      continue;
    }
    // Numbers may only count the rows.
    if (key == "node" ||
        (graph.header().coordinates.empty() ? std::ranges::none_of(*names, io::looks_like_number)
                                            : are_nearest(nodes, table, axes, graph.header()))) {
      return *std::move(names);
    }
  }
  return std::nullopt;
}

/// Whether a line is as several points are typed in an option: `3,4;5,6`.
bool is_list_of_points(std::string_view line) {
  const auto parts = split(line, ';');
  return parts.size() > 1 && std::ranges::all_of(parts, [](std::string_view part) {
           return part.find(',') != std::string_view::npos &&
                  parse_number(split(part, ',').front());
         });
}

Result<PlaceList> places_on_lines(std::string_view bytes) {
  PlaceList places;
  std::string_view last_line;
  LineReader lines(bytes);
  while (const auto line = lines.next_filled()) {
    std::string place = line->starts_with("# ") ? "" : place_on_line(*line);
    if (!place.empty()) {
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
      auto nodes = graph != nullptr ? nodes_in_table(*table, columns, *graph) : std::nullopt;
      return nodes ? *std::move(nodes) : places_in_table(*table, columns);
    }
  }
  // Above rows of words, nothing else tells a header from them.
  if (auto table = io::Table::open(bytes, {.header = true}); table && table->width() > 1) {
    if (const auto column = place_name_column(table->columns())) {
      return names_in_table(*table, *column);
    }
  }
  return places_on_lines(bytes);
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
