#include <algorithm>
#include <cmath>
#include <utility>

#include "io/network/edge_list.hpp"
#include "io/network/node_keys.hpp"
#include "io/network/weights.hpp"
#include "io/text/column_names.hpp"

namespace cairnway::io {
namespace {

bool is_cell(std::string_view field) {
  return plain_digits(field) >= 0 || is_missing_value(field) || looks_like_number(field);
}

std::size_t count_rows(const Table& table) {
  if (table.layout().sample_is_whole) {
    return table.layout().sample.size();
  }
  Table copy = table;
  std::size_t rows = 0;
  while (rows <= table.width() && copy.next()) {
    ++rows;
  }
  return rows;
}

bool has_only_cells(const Table& table, std::size_t first_column) {
  return std::ranges::all_of(table.layout().sample, [first_column](const SampleRow& row) {
    return std::all_of(row.fields.begin() + first_column, row.fields.end(), is_cell);
  });
}

/// Whether most rows begin with a name that a column has.
bool rows_match_columns(const Table& table) {
  const auto& sample = table.layout().sample;
  std::vector<std::string> names;
  std::transform(table.columns().begin() + 1, table.columns().end(), std::back_inserter(names),
                 lower_case);
  const auto matches = std::ranges::count_if(sample, [&names](const SampleRow& row) {
    return std::ranges::find(names, lower_case(row[0])) != names.end();
  });
  return table.has_header() && 2 * static_cast<std::size_t>(matches) > sample.size();
}

bool has_empty_diagonal(const Table& table) {
  const auto& sample = table.layout().sample;
  for (std::size_t node = 0; node < sample.size(); ++node) {
    if (!is_missing_value(sample[node][node]) && parse_number(sample[node][node]) != 0.0) {
      return false;
    }
  }
  return true;
}

/// Whether a square that is no wider than a list of edges may be is lopsided, and begins with two
/// columns that could be ids.
bool could_be_edges(const Table& table) {
  constexpr std::size_t most_columns = 40;
  const auto& sample = table.layout().sample;
  if (table.width() > most_columns) {
    return false;
  }
  bool is_symmetric = true;
  std::int64_t largest_id = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    for (std::size_t column = 0; column < 2 && column < sample.size(); ++column) {
      const std::string_view field = sample[row][column];
      const std::int64_t id = parse_whole_id(field).value_or(plain_digits(field));
      if (id < 0) {
        return false;
      }
      largest_id = std::max(largest_id, id);
      is_symmetric &= field == sample[column][row];
    }
  }
  return largest_id > 1 && !is_symmetric;
}

Result<bool> is_matrix(const Table& table, const NetworkOptions& options) {
  const std::size_t width = table.width();
  if (width < 3 || !options.from_column.empty() || find_end_columns(table.columns()) ||
      (!options.weight.empty() && !weight_without_column(options))) {
    return false;
  }
  if (rows_match_columns(table) && (table.columns()[0].empty() || has_only_cells(table, 1))) {
    return true;
  }
  if (!has_only_cells(table, 0) || count_rows(table) != width ||
      std::ranges::any_of(table.columns(), is_weight_name)) {
    return false;
  }
  if (width == 3 && !table.has_header() && has_empty_diagonal(table)) {
    return Error{
        "these three rows may be three edges or a matrix; say which with --format edges "
        "or --format matrix"};
  }
  if (has_empty_diagonal(table)) {
    return true;
  }
  const auto pair = find_column_pair(table.columns());
  if (width == 3 || (pair && pair->has_direction)) {
    return false;
  }
  if (could_be_edges(table)) {
    return Error{"these " + counted(width, "row") +
                 " may be edges or a matrix; say which with --format edges or --format matrix"};
  }
  return true;
}

/// What reading a matrix's cells has shown.
struct Cells {
  std::vector<std::string> row_names;
  std::vector<std::size_t> row_lines;
  /// Off the diagonal.
  std::size_t blanks_above = 0;
  std::size_t blanks_below = 0;
  std::size_t zeros = 0;
};

/// Counts the cells of one row that are off the diagonal and not blank.
struct RowTally {
  std::size_t above = 0;
  std::size_t below = 0;
  std::size_t zeros = 0;

  /// Returns whether the cell is an edge.
  bool count(NodeId row, NodeId column, bool is_zero, bool keeps_zeros) {
    above += column > row ? 1 : 0;
    below += column < row ? 1 : 0;
    zeros += is_zero && column != row ? 1 : 0;
    return !is_zero || (keeps_zeros && column != row);
  }
};

/// Writes an edge from `row`, which the table is at, to the place of each column.
Result<RowTally> write_any_row(Table& table, NodeId row, std::size_t first_column, bool keeps_zeros,
                               EdgeWriter& writer) {
  RowTally tally;
  for (NodeId column = 0; first_column + column < table.row().size(); ++column) {
    const std::string_view field = table.row()[first_column + column];
    Number quick;
    const auto value = table.short_number(first_column + column, quick)
                           ? quick
                           : table.number(first_column + column);
    if (!value && !is_missing_value(field)) {
      return table.error("the cell " + quote(field) + " is not a number");
    }
    if (value && std::isfinite(value->real) &&
        tally.count(row, column, value->real == 0, keeps_zeros)) {
      if (const auto added = writer.add(row, column, value, field); !added) {
        return table.error(added.error().message);
      }
    }
  }
  return tally;
}

/// The same for a row of small whole numbers, which most are, straight into the arrays.
RowTally write_whole_row(std::span<const std::int32_t> values, NodeId row, bool keeps_zeros,
                         EdgeList& edges) {
  auto& weights = std::get<LargeVector<std::int32_t>>(edges.weights);
  std::size_t count = edges.size();
  edges.to.resize(count + values.size());
  weights.resize(count + values.size());
  NodeId* const heads = edges.to.data();
  std::int32_t* const kept = weights.data();
  // Keeps the cells from `least` up, with no branch on their values, and counts those not blank.
  const auto write = [&](NodeId first, NodeId end, std::int32_t least) {
    std::size_t filled = 0;
    for (NodeId column = first; column < end; ++column) {
      const std::int32_t value = values[column];
      heads[count] = column;
      kept[count] = value;
      count += value >= least ? 1 : 0;
      filled += value >= 0 ? 1 : 0;
    }
    return filled;
  };
  RowTally tally;
  tally.below = write(0, row, keeps_zeros ? 0 : 1);
  write(row, row + 1, 1);
  tally.above = write(row + 1, static_cast<NodeId>(values.size()), keeps_zeros ? 0 : 1);
  tally.zeros = std::ranges::count(values, 0) - (values[row] == 0 ? 1 : 0);
  const std::size_t first = edges.size();
  edges.from.resize(count);
  std::fill(edges.from.data() + first, edges.from.data() + count, row);
  edges.to.resize(count);
  weights.resize(count);
  return tally;
}

/// Takes a row's name and its separator from `text`, if the name needs no trimming or unescaping.
std::optional<std::string_view> take_tidy_name(std::string_view& text, char separator) {
  const std::size_t end = text.find_first_of(std::string{separator, '\n', '\r'});
  if (end == std::string_view::npos || text[end] != separator) {
    return std::nullopt;
  }
  std::string_view name = text.substr(0, end);
  text.remove_prefix(end + 1);
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  const auto is_plain = [](char letter) { return letter > '%' && letter <= '~'; };
  const bool is_tidy = !name.empty() && is_plain(name.front()) && is_plain(name.back()) &&
                       name.find('"') == std::string_view::npos;
  return is_tidy ? std::optional(name) : std::nullopt;
}

/// Reads the next line if it is as programs write a row of small whole numbers, and gives its name.
std::optional<std::string_view> take_tidy_row(Table& table, bool has_name,
                                              std::span<std::int32_t> values) {
  const char separator = table.layout().separator;
  const std::string_view line = table.lines().rest();
  std::string_view rest = line;
  const auto name = has_name ? take_tidy_name(rest, separator) : "";
  // A row without a name or a value is passed over, and several blanks are one separator.
  const bool may_have_gaps = has_name && separator != any_blanks;
  const std::size_t length = name ? read_tidy_row(rest, values, separator, may_have_gaps) : 0;
  if (length == 0) {
    return std::nullopt;
  }
  table.lines().skip_line(line.size() - rest.size() + length);
  return name;
}

Result<Cells> read_cells(Table& table, std::size_t first_column, bool keeps_zeros,
                         EdgeWriter& writer, EdgeList& edges) {
  Cells cells;
  const std::size_t size = table.width() - first_column;
  std::vector<std::int32_t> wholes(size);
  for (NodeId row = 0;; ++row) {
    const bool may_be_tidy = row < size && writer.is_plain() &&
                             std::holds_alternative<LargeVector<std::int32_t>>(edges.weights);
    const auto tidy = may_be_tidy ? take_tidy_row(table, first_column > 0, wholes) : std::nullopt;
    if (!tidy && !table.next()) {
      break;
    }
    if (row == size) {
      return table.error("a matrix of " + counted(size, "column") + " cannot have more rows");
    }
    const auto tally = tidy ? write_whole_row(wholes, row, keeps_zeros, edges)
                            : write_any_row(table, row, first_column, keeps_zeros, writer);
    CAIRNWAY_TRY(tally);
    cells.zeros += tally->zeros;
    cells.blanks_above += size - 1 - row - tally->above;
    cells.blanks_below += row - tally->below;
    cells.row_names.emplace_back(tidy ? *tidy : table.row()[0]);
    cells.row_lines.push_back(tidy ? table.lines().number() : table.row().line());
  }
  CAIRNWAY_TRY(table.finish());
  if (cells.row_names.size() != size) {
    return Error{"the matrix has " + counted(size, "column") + " but " +
                 counted(cells.row_names.size(), "row")};
  }
  return cells;
}

/// The node of each row. A row belongs to the column with its name, or else to that in its place.
Result<std::vector<NodeId>> match_rows(const NodeNames& columns, const Cells& cells,
                                       Network& network) {
  const std::size_t size = cells.row_names.size();
  std::vector<NodeId> nodes(size);
  std::vector<bool> is_taken(size);
  for (NodeId row = 0; row < size; ++row) {
    const std::string& name = cells.row_names[row];
    const auto column = columns.find(name);
    nodes[row] = column.value_or(row);
    if (is_taken[nodes[row]]) {
      return error_at_line(cells.row_lines[row],
                           "the row " + quote(name) + " has no column of its own name");
    }
    is_taken[nodes[row]] = true;
    if (!column) {
      if (network.header.labels.empty()) {
        network.notes.push_back("the row " + quote(name) + " was matched by its place to the " +
                                "column " + quote(columns.text(row)));
      }
      network.header.labels.resize(size);
      network.header.labels[row] = name;
    }
  }
  return nodes;
}

Result<> check_blanks_and_zeros(const Cells& cells, const NetworkOptions& options, bool keeps_zeros,
                                Network& network) {
  if (cells.zeros > 0 && !options.zeros) {
    network.notes.emplace_back(keeps_zeros ? "a 0 was read as an edge, since other cells are blank"
                                           : "a 0 was read as no edge; --zeros edge keeps them");
  }
  const std::size_t size = cells.row_names.size();
  const std::size_t triangle = size * (size - 1) / 2;
  if (options.undirected || options.directed ||
      (cells.blanks_above == triangle) == (cells.blanks_below == triangle)) {
    return {};
  }
  // An atlas prints its distances so, and a schedule the steps that only lead forwards.
  if (size > 2 && cells.blanks_above + cells.blanks_below == triangle) {
    return Error{
        "only one triangle of the matrix is filled; say whether its edges run both ways "
        "with --undirected or --directed"};
  }
  network.notes.emplace_back("only one triangle is filled; --undirected makes it run both ways");
  return {};
}

/// Turns the places in the edges into nodes, named as an edge list's would be.
Result<> name_nodes(const NodeNames& names, std::span<const NodeId> row_nodes, Network& network) {
  NodeKeys keys(0);
  std::vector<NodeId> nodes;
  nodes.reserve(names.size());
  for (NodeId column = 0; column < names.size(); ++column) {
    nodes.push_back(keys.key_of(names.text(column)));
  }
  EdgeList edges = std::exchange(network.edges, {});
  CAIRNWAY_TRY(keys.finish(network, nodes));
  const bool are_in_place = std::ranges::is_sorted(nodes) && std::ranges::is_sorted(row_nodes) &&
                            network.header.node_count == nodes.size();
  for (std::size_t edge = 0; edge < edges.size() && !are_in_place; ++edge) {
    edges.from[edge] = nodes[row_nodes[edges.from[edge]]];
    edges.to[edge] = nodes[edges.to[edge]];
  }
  network.edges = std::move(edges);
  if (network.header.names.kind() != NodeNames::Kind::texts) {
    network.header.labels.clear();
  }
  return {};
}

Result<Network> read_matrix(const Table& table, const NetworkSource& source) {
  const NetworkOptions& options = source.options;
  const bool has_row_names =
      rows_match_columns(table) || !has_only_cells(table, 0) || count_rows(table) < table.width();
  const std::size_t first_column = has_row_names ? 1 : 0;
  // Where blanks mark the missing edges, a 0 is a weight. That shows only once all is read.
  bool keeps_zeros = options.zeros == Zeros::edge;
  Network network;
  NetworkOptions writing = options;
  writing.zeros.reset();
  const auto weight = choose_only_weight("the matrix's values", writing);
  CAIRNWAY_TRY(weight);
  std::optional<EdgeWriter> writer;
  const auto read_all = [&] {
    Table rows = table;
    network.edges = {};
    network.edges.reserve(std::min(table.width() * table.width(), source.text.size() / 2));
    return read_cells(rows, first_column, keeps_zeros, writer.emplace(network, *weight, writing),
                      network.edges);
  };
  auto cells = read_all();
  CAIRNWAY_TRY(cells);
  if (!options.zeros && cells->zeros > 0 && cells->blanks_above > 0 && cells->blanks_below > 0) {
    keeps_zeros = true;
    cells = read_all();
    CAIRNWAY_TRY(cells);
  }
  writer->finish();
  note_layout(table, network.notes);
  CAIRNWAY_TRY(check_blanks_and_zeros(*cells, options, keeps_zeros, network));
  const std::size_t size = cells->row_names.size();
  NodeNames names;
  for (std::size_t node = 0; node < size; ++node) {
    std::string name = has_row_names ? cells->row_names[node] : std::to_string(node);
    name = table.has_header() ? table.columns()[first_column + node] : name;
    if (names.intern(name) != node) {
      return Error{"two nodes of the matrix are called " + quote(name)};
    }
  }
  if (!has_row_names) {
    for (NodeId node = 0; node < size; ++node) {
      cells->row_names[node] = names.text(node);
    }
  }
  const auto row_nodes = match_rows(names, *cells, network);
  CAIRNWAY_TRY(row_nodes);

  CAIRNWAY_TRY(name_nodes(names, *row_nodes, network));
  return network;
}

}  // namespace

Result<Network> read_adjacency_matrix(const NetworkSource& source) {
  const auto table = Table::open(source.text, source.table);
  CAIRNWAY_TRY(table);
  return read_matrix(*table, source);
}

Result<Network> read_network_table(const NetworkSource& source) {
  if (has_networkx_edges(source.text)) {
    return read_networkx_edges(source);
  }
  auto table = Table::open(source.text, source.table);
  CAIRNWAY_TRY(table);
  const auto matrix = is_matrix(*table, source.options);
  CAIRNWAY_TRY(matrix);
  if (!*matrix) {
    return read_edge_rows(*table, source);
  }
  auto network = read_matrix(*table, source);
  if (network && !rows_match_columns(*table) && !has_empty_diagonal(*table)) {
    network->notes.emplace_back(
        "the table was read as a matrix; --format edges reads rows as edges");
  }
  return network;
}

}  // namespace cairnway::io
