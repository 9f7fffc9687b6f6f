#include "io/network/node_table.hpp"

#include <algorithm>
#include <cmath>

#include "io/network/node_keys.hpp"
#include "io/text/table.hpp"

namespace cairnway::io {
namespace {

using Column = std::optional<std::size_t>;

/// The column that the user chose, or else the first of `usual` names that there is.
Result<Column> pick(std::span<const std::string> columns, std::string_view chosen,
                    std::initializer_list<std::string_view> usual) {
  if (!chosen.empty()) {
    const auto column = find_column(columns, chosen);
    CAIRNWAY_TRY(column);
    return Column(*column);
  }
  for (const std::string_view key : usual) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (column_key(columns[column]) == key) {
        return Column(column);
      }
    }
  }
  return Column();
}

/// Of the columns that could hold ids, the first of those that name the most of the graph's nodes.
Result<std::size_t> choose_id_column(Table table, const GraphHeader& header,
                                     const NetworkOptions& options) {
  const auto named = pick(table.columns(), options.id_column, {"id", "node", "nodeid", "osmid"});
  CAIRNWAY_TRY(named);
  if (!options.id_column.empty()) {
    return **named;
  }
  const std::size_t first = named->value_or(table.used_columns().front());
  if (header.names.kind() != NodeNames::Kind::texts) {
    return first;
  }
  std::vector<std::size_t> matches(table.width());
  while (table.next()) {
    for (std::size_t column = 0; column < table.row().size(); ++column) {
      matches[column] += find_node(header, table.row()[column]) ? 1 : 0;
    }
  }
  const auto best = std::ranges::max_element(matches);
  return *best > matches[first] ? best - matches.begin() : first;
}

Result<NodeColumns> choose_columns(const Table& table, const NetworkOptions& options) {
  auto columns = find_node_columns(table.columns(), options);
  CAIRNWAY_TRY(columns);
  const auto& sample = table.layout().sample;
  if (!table.has_header() && !columns->name && !columns->x && !sample.empty()) {
    if (table.width() == 2) {
      columns->name = 1;
    } else if (table.width() == 3 && looks_like_number(sample[0][1])) {
      columns->x = 1;
      columns->y = 2;
    }
  }
  if (!columns->name && !columns->x) {
    return Error{"cannot tell which columns hold names or coordinates: there are " +
                 quoted_list(table.columns()) + "; use --name-column, --x-column and --y-column"};
  }
  return columns;
}

Result<Point> read_point(Table& table, const NodeColumns& columns) {
  const Row& row = table.row();
  if (!columns.x || is_missing_value(row[*columns.x]) || is_missing_value(row[*columns.y])) {
    return nowhere;
  }
  const auto number_in = [&](std::size_t column) {
    // Degrees have no thousands, so either mark is a decimal one.
    const auto degrees = columns.geographic ? parse_with_either_mark(row[column]) : std::nullopt;
    return degrees && std::abs(*degrees) <= 360 ? Number::of(*degrees) : table.number(column);
  };
  const auto x = number_in(*columns.x);
  const auto y = number_in(*columns.y);
  if (!x || !y || !std::isfinite(x->real + y->real)) {
    return table.error("the coordinate " + quote(row[x ? *columns.y : *columns.x]) +
                       " is not a number");
  }
  return Point{x->real, y->real};
}

Result<> join_rows(Table& table, std::size_t id, const NodeColumns& columns, GraphHeader& header) {
  std::vector<std::size_t> first_lines(header.node_count);
  std::size_t joined = 0;
  while (table.next()) {
    const Row& row = table.row();
    const auto node = find_node(header, row[id]);
    if (!node) {
      continue;
    }
    const auto point = read_point(table, columns);
    CAIRNWAY_TRY(point);
    const bool is_known = first_lines[*node] != 0;
    if (is_known && columns.x && !std::isnan(point->x) && *point != header.coordinates[*node]) {
      return table.error("node " + quote(row[id]) + " has other coordinates on line " +
                         std::to_string(first_lines[*node]));
    }
    if (is_known) {
      continue;
    }
    first_lines[*node] = row.line();
    ++joined;
    if (columns.x) {
      header.coordinates[*node] = *point;
    }
    if (columns.name && columns.name != id) {
      if (const auto text = check_utf8(row[*columns.name]); !text) {
        return table.error(text.error().message);
      }
      header.labels.resize(header.node_count);
      header.labels[*node] = row[*columns.name];
    }
  }
  CAIRNWAY_TRY(table.finish());
  if (joined == 0) {
    return Error{"column " + quote(table.columns()[id]) +
                 " names none of the graph's nodes; choose another with --id-column"};
  }
  return {};
}

bool is_dimacs_coordinates(std::string_view text) {
  LineReader lines(text);
  for (std::string_view line; lines.next(line);) {
    const std::string_view kind = take_word(line);
    if (!kind.empty() && kind != "c") {
      const std::string_view second = take_word(line);
      const bool has_two_more = !take_word(line).empty() && !take_word(line).empty();
      return (kind == "p" && second == "aux") || (kind == "v" && has_two_more);
    }
  }
  return false;
}

}  // namespace

Result<NodeColumns> find_node_columns(std::span<const std::string> columns,
                                      const NetworkOptions& options) {
  const std::initializer_list<std::string_view> longitudes = {"longitude", "lon", "lng", "long",
                                                              "stoplon"};
  const auto name = pick(columns, options.name_column, {"name", "label", "stopname"});
  const auto longitude = pick(columns, "", longitudes);
  const auto latitude = pick(columns, "", {"latitude", "lat", "stoplat"});
  const auto x = pick(columns, options.x_column, {"x", "xcoord", "easting"});
  const auto y = pick(columns, options.y_column, {"y", "ycoord", "northing"});
  CAIRNWAY_TRY(name);
  CAIRNWAY_TRY(x);
  CAIRNWAY_TRY(y);
  if (options.x_column.empty() != options.y_column.empty()) {
    return Error{"--x-column and --y-column go together"};
  }
  if (*longitude && *latitude && options.x_column.empty()) {
    return NodeColumns{*name, *longitude, *latitude, true};
  }
  return *x && *y ? NodeColumns{*name, *x, *y, *x == *longitude} : NodeColumns{*name};
}

NetworkOptions for_own_nodes(NetworkOptions options) {
  if (!options.node_table.empty()) {
    options.name_column = options.x_column = options.y_column = "";
  }
  return options;
}

Result<> describe_node(GraphHeader& header, NodeId node, std::string_view name, std::string_view x,
                       std::string_view y) {
  if (!name.empty()) {
    CAIRNWAY_TRY(check_utf8(name));
    header.labels.resize(header.node_count);
    header.labels[node] = name;
  }
  if (is_missing_value(x) || is_missing_value(y)) {
    return {};
  }
  const auto east = parse_finite(trimmed(x));
  const auto north = parse_finite(trimmed(y));
  if (!east || !north) {
    return Error{"the coordinate " + quote(east ? y : x) + " of node " +
                 quote(header.names.name(node)) + " is not a number"};
  }
  header.coordinates.resize(header.node_count, nowhere);
  header.coordinates[node] = {*east, *north};
  return {};
}

Result<> join_node_table(Network& network, const NetworkSource& source) {
  if (is_dimacs_coordinates(source.text)) {
    return join_dimacs_coordinates(network, source);
  }
  auto table =
      Table::open(source.text, {std::nullopt, source.table.comments, source.table.decimal});
  CAIRNWAY_TRY(table);
  GraphHeader& header = network.header;
  // A table of names alone has no numbers by which to tell its header.
  if (const auto& sample = table->layout().sample; !table->has_header() && !sample.empty()) {
    const auto named = find_node_columns(sample[0].fields, {});
    if (named->name || named->x) {
      table = Table::open(source.text, {true, source.table.comments, source.table.decimal});
      CAIRNWAY_TRY(table);
    }
  }
  const auto columns = choose_columns(*table, source.options);
  CAIRNWAY_TRY(columns);
  const auto id = choose_id_column(*table, header, source.options);
  CAIRNWAY_TRY(id);
  if (columns->x) {
    header.coordinates.assign(header.node_count, nowhere);
    header.geographic = columns->geographic;
  }
  return join_rows(*table, *id, *columns, header);
}

}  // namespace cairnway::io
