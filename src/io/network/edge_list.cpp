#include "io/network/edge_list.hpp"

#include <algorithm>
#include <utility>

#include "io/network/node_keys.hpp"
#include "io/network/weights.hpp"
#include "io/text/column_names.hpp"
#include "io/text/digits.hpp"

namespace cairnway::io {
namespace {

struct EndColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  /// Whether neither the user nor the usual names chose them.
  bool are_assumed = false;
};

/// The columns that could hold an end: not the weight, nor those in front that number the rows.
std::vector<std::size_t> end_candidates(const Table& table, const NetworkOptions& options) {
  const auto& names = table.columns();
  std::vector<std::size_t> used = table.used_columns();
  std::erase_if(used, [&names](auto column) { return is_weight_name(names[column]); });
  if (!options.weight.empty() && !weight_without_column(options)) {
    if (const auto weight = find_column(names, options.weight)) {
      std::erase(used, *weight);
    }
  }
  while (used.size() > 2 && is_index_name(names[used[0]])) {
    used.erase(used.begin());
  }
  return used;
}

Result<EndColumns> assume_ends(const Table& table, const NetworkOptions& options) {
  const std::vector<std::size_t> used = end_candidates(table, options);
  if (used.size() < 2) {
    return Error{table.used_columns().size() < 2
                     ? "an edge needs two columns, for its ends, but this table has one"
                     : "an edge needs two columns besides its weight; --from-column and "
                       "--to-column choose the ends"};
  }
  std::vector<std::string> names;
  names.reserve(used.size());
  for (const std::size_t column : used) {
    names.push_back(table.columns()[column]);
  }
  const auto pair = table.has_header() ? find_column_pair(names) : std::nullopt;
  // Behind two other columns, `score1` and `score2` are as likely to be values.
  if (pair && (pair->has_direction || pair->names_nodes || std::min(pair->from, pair->to) < 2)) {
    return EndColumns{used[pair->from], used[pair->to], true};
  }
  const bool may_begin_with_edge_id = used.size() > 2 && column_key(names[0]).ends_with("id") &&
                                      !column_key(names[1]).ends_with("id");
  if (pair || may_begin_with_edge_id) {
    return Error{"cannot tell the ends of an edge from the names " + quoted_list(names) +
                 "; name them with --from-column and --to-column"};
  }
  return EndColumns{used[0], used[1], true};
}

Result<EndColumns> choose_ends(const Table& table, const NetworkOptions& options) {
  if (options.from_column.empty() != options.to_column.empty()) {
    return Error{"--from-column and --to-column go together"};
  }
  if (!options.from_column.empty()) {
    const auto from = find_column(table.columns(), options.from_column);
    const auto to = find_column(table.columns(), options.to_column);
    CAIRNWAY_TRY(from);
    CAIRNWAY_TRY(to);
    return EndColumns{*from, *to};
  }
  if (const auto named = find_end_columns(table.columns())) {
    return EndColumns{named->first, named->second};
  }
  return assume_ends(table, options);
}

/// Whether the fields are 0, 1, 2 and so on, as pandas calls columns that have no names.
bool counts_from_zero(std::span<const std::string> fields) {
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (fields[column] != std::to_string(column)) {
      return false;
    }
  }
  return true;
}

/// Refuses a first row that may be pandas' header. `0,1` begins too many edge lists for that.
Result<> check_first_row(const Table& table, const TableOptions& options,
                         std::vector<std::string>& notes) {
  const TableLayout& layout = table.layout();
  if (options.header.has_value() || table.has_header() || layout.separator != ',' ||
      layout.sample.size() < 2 || layout.sample[0].fields.size() != table.width() ||
      !counts_from_zero(layout.sample[0].fields)) {
    return {};
  }
  const std::size_t line = layout.sample[0].line;
  if (table.width() > 2) {
    return error_at_line(line,
                         "this row may be an edge or the column numbers that pandas writes; say "
                         "which with --header no or --header yes");
  }
  notes.push_back("line " + std::to_string(line) +
                  " was read as an edge; --header yes reads it as pandas' column numbers");
  return {};
}

/// Whether a comment at the top is SNAP's `# Undirected graph`, or KONECT's `% sym` or `% bip`.
bool is_declared_undirected(std::string_view text) {
  LineReader lines(text);
  for (std::string_view line; lines.next(line);) {
    line = trimmed(line);
    if (line.empty()) {
      continue;
    }
    if (!has_comment_mark(line)) {
      break;
    }
    const bool is_konect = line.front() == '%';
    line.remove_prefix(1);
    const std::string word = lower_case(take_word(line));
    if ((is_konect && (word == "sym" || word == "bip")) ||
        (word == "undirected" && lower_case(take_word(line)).starts_with("graph"))) {
      return true;
    }
  }
  return false;
}

bool is_two_way(std::string_view type) {
  const std::string word = lower_case(type);
  return word == "undirected" || word == "mutual";
}

/// Gephi's column `Type`, which says of each edge whether it is directed.
std::optional<std::size_t> find_type_column(const Table& table) {
  const auto column = find_column(table.columns(), "type");
  const auto has_type = [&column](const SampleRow& row) {
    return is_two_way(row[*column]) || lower_case(row[*column]) == "directed";
  };
  if (column && std::ranges::any_of(table.layout().sample, has_type)) {
    return *column;
  }
  return std::nullopt;
}

bool has_only_two_way_rows(Table table, std::size_t type_column) {
  while (table.next()) {
    if (!is_two_way(table.row()[type_column])) {
      return false;
    }
  }
  return true;
}

Result<WeightChoice> choose_weight_column(const Table& table, EndColumns ends,
                                          std::optional<std::size_t> type_column,
                                          NetworkOptions options) {
  std::vector<std::size_t> others = table.used_columns();
  std::erase_if(others, [&](std::size_t column) {
    return column == ends.from || column == ends.to || column == type_column;
  });
  const bool is_third_of_three = others.size() == 1 && others[0] > std::max(ends.from, ends.to);
  const bool has_names = table.has_header() && !counts_from_zero(table.columns());
  if (options.weight.empty() && !has_names && is_third_of_three) {
    options.weight = table.columns()[others[0]];
  }
  return choose_weight(table.columns(), others, options, "column");
}

/// Reads on while lines hold nothing but `Count` small integers, as those of large files do.
template <std::size_t Count>
void read_tidy_edges(LineReader& lines, char separator, NodeKeys& keys, EdgeList& edges) {
  std::array<std::uint32_t, Count> values{};
  while (const std::size_t length = read_tidy_line(lines.rest(), values, separator)) {
    if constexpr (Count == 3) {
      edges.add(keys.key_of(values[0]), keys.key_of(values[1]), values[2]);
    } else {
      edges.from.push_back(keys.key_of(values[0]));
      edges.to.push_back(keys.key_of(values[1]));
    }
    lines.skip_line(length);
  }
}

/// Rather more than the number of lines, judged by those in the middle. Spare room costs nothing.
std::size_t likely_rows(std::string_view text) {
  const std::string_view middle = text.substr(text.size() / 2, 1 << 16);
  const std::size_t length = middle.size() / (1 + std::ranges::count(middle, '\n'));
  return text.size() / std::max<std::size_t>(length * 3 / 4, 4);
}

/// Words such as NA may be names (Namibia); these cannot.
bool is_missing_node(std::string_view field) {
  if (field.size() > 4) {
    return false;
  }
  return field.empty() || field == "\\N" || field == "#N/A" || field == "NULL" || field == "NaN" ||
         field == "nan" || field == "n/a" || field == "N/A";
}

[[gnu::always_inline]] inline Result<> add_edge_of_row(Table& table, NodeId from, NodeId to,
                                                       EdgeWriter& writer) {
  const auto& column = writer.column();
  if (Number weight; writer.is_plain() && table.short_number(*column, weight)) {
    writer.append(from, to, weight);
    return {};
  }
  return writer.add(from, to, column ? table.number(*column) : std::nullopt,
                    column ? table.row()[*column] : "");
}

/// A row that is two-way by its `type_column` gives two edges.
Result<> read_all_rows(Table& table, EndColumns ends, std::optional<std::size_t> type_column,
                       NodeKeys& keys, EdgeWriter& writer, EdgeList& edges) {
  constexpr std::size_t names_in_a_batch = 64;
  const bool are_ends_first = ends.from == 0 && ends.to == 1;
  const bool may_be_pairs = are_ends_first && table.width() == 2 && !writer.column();
  const bool may_be_triples =
      are_ends_first && table.width() == 3 && writer.column() == 2 && writer.is_plain();
  std::size_t settled = 0;
  while (table.next()) {
    const Row& row = table.row();
    const std::string_view from = row[ends.from];
    const std::string_view to = row[ends.to];
    const std::size_t before = edges.size();
    const auto added =
        is_missing_node(from) || is_missing_node(to)
            ? writer.skip("an end of the edge is missing")
            : add_edge_of_row(table, keys.stand_in_for(from), keys.stand_in_for(to), writer);
    if (!added) {
      return table.error(added.error().message);
    }
    if (type_column && edges.size() > before && is_two_way(row[*type_column])) {
      CAIRNWAY_TRY(add_edge_of_row(table, edges.to[before], edges.from[before], writer));
    }
    if (keys.waiting() >= names_in_a_batch || row.has_copies()) {
      keys.settle(edges, std::exchange(settled, edges.size()));
    }
    if (may_be_pairs && !from.empty() && is_digit(from.front())) {
      read_tidy_edges<2>(table.lines(), table.layout().separator, keys, edges);
    } else if (may_be_triples && !from.empty() && is_digit(from.front())) {
      read_tidy_edges<3>(table.lines(), table.layout().separator, keys, edges);
    }
  }
  keys.settle(edges, settled);
  return table.finish();
}

/// When R turns a matrix into rows, the names of its columns have dots for spaces: edges leave
/// "East Asia" but reach "East.Asia". Such pairs are one node, if several show that pattern.
void merge_dotted_names(Network& network) {
  const NodeNames& names = network.header.names;
  if (names.kind() != NodeNames::Kind::texts) {
    return;
  }
  std::vector<std::pair<NodeId, NodeId>> pairs;
  for (NodeId node = 0; node < names.size(); ++node) {
    if (names.text(node).find('.') != std::string_view::npos) {
      std::string spaced(names.text(node));
      std::ranges::replace(spaced, '.', ' ');
      if (const auto twin = names.find(spaced)) {
        pairs.emplace_back(node, *twin);
      }
    }
  }
  if (pairs.size() < 2) {
    return;
  }
  std::vector<NodeId> twins(names.size(), no_node);
  std::vector<bool> is_spaced(names.size());
  for (const auto& [dotted, spaced] : pairs) {
    twins[dotted] = spaced;
    is_spaced[spaced] = true;
  }
  EdgeList& edges = network.edges;
  if (std::ranges::any_of(edges.from, [&](NodeId node) { return twins[node] != no_node; }) ||
      std::ranges::any_of(edges.to, [&](NodeId node) { return is_spaced[node]; })) {
    return;
  }
  network.notes.push_back(counted(pairs.size(), "name") + " such as " +
                          quote(names.text(pairs[0].first)) + " were read as " +
                          quote(names.text(pairs[0].second)) + ", since R writes dots for spaces");
  NodeNames merged;
  std::vector<NodeId> nodes(names.size());
  for (NodeId node = 0; node < nodes.size(); ++node) {
    nodes[node] = merged.intern(names.text(twins[node] == no_node ? node : twins[node]));
  }
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    edges.from[edge] = nodes[edges.from[edge]];
    edges.to[edge] = nodes[edges.to[edge]];
  }
  network.header.node_count = merged.size();
  network.header.names = std::move(merged);
}

/// In a table that is small enough to have been typed, "Oslo" beside "OSLO" is more likely a slip.
void note_names_alike(Network& network) {
  constexpr std::size_t most_typed_names = 10'000;
  const NodeNames& names = network.header.names;
  if (names.kind() != NodeNames::Kind::texts || names.size() > most_typed_names) {
    return;
  }
  NodeNames keys;
  for (NodeId node = 0; node < names.size(); ++node) {
    const std::string_view name = names.text(node);
    const NodeId first = keys.intern(lower_case(name.substr(0, name.find_last_not_of('.') + 1)));
    if (first != node) {
      network.notes.push_back(quote(names.text(first)) + " and " + quote(name) +
                              " were read as different nodes");
      return;
    }
  }
}

}  // namespace

void note_layout(const Table& table, std::vector<std::string>& notes) {
  const TableLayout& layout = table.layout();
  if (layout.title_line != 0) {
    notes.push_back("line " + std::to_string(layout.title_line) + " was passed over as a title");
  }
  if (layout.header_is_in_doubt) {
    notes.push_back("line " + std::to_string(layout.sample[0].line) +
                    " was read as data; --header yes reads it as the columns' names");
  }
}

Result<Network> read_edge_rows(Table& table, const NetworkSource& source,
                               std::span<const std::string_view> listed) {
  const auto ends = choose_ends(table, source.options);
  CAIRNWAY_TRY(ends);
  Network network;
  CAIRNWAY_TRY(check_first_row(table, source.table, network.notes));
  const bool are_ends_first = ends->from == 0 && ends->to == 1;
  const bool are_ends_assumed = ends->are_assumed && (table.width() > 3 || !are_ends_first);
  const auto type_column = find_type_column(table);
  auto weight = choose_weight_column(table, *ends, type_column, source.options);
  if (!weight) {
    return Error{weight.error().message +
                 (are_ends_assumed ? "; --from-column and --to-column choose the ends" : "")};
  }

  note_layout(table, network.notes);
  const bool is_two_way_file = is_declared_undirected(source.text) ||
                               (type_column && has_only_two_way_rows(table, *type_column));
  network.header.directed =
      source.options.directed || !(source.options.undirected || is_two_way_file);
  const bool follows_types = network.header.directed && !source.options.directed;
  if (are_ends_assumed) {
    network.notes.push_back("edges run from column " + quote(table.columns()[ends->from]) +
                            " to column " + quote(table.columns()[ends->to]));
  }
  network.edges.reserve(likely_rows(source.text));
  NodeKeys keys(source.text.size());
  EdgeWriter writer(network, *std::move(weight), source.options);
  CAIRNWAY_TRY(read_all_rows(table, *ends, follows_types ? type_column : std::nullopt, keys, writer,
                             network.edges));
  writer.finish();

  std::vector<NodeId> listed_keys;
  for (const std::string_view name : listed) {
    listed_keys.push_back(keys.key_of(name));
  }
  CAIRNWAY_TRY(keys.finish(network, listed_keys));
  merge_dotted_names(network);
  note_names_alike(network);
  return network;
}

Result<Network> read_edge_list(const NetworkSource& source, std::string_view vertices) {
  if (vertices.empty() && has_networkx_edges(source.text)) {
    return read_networkx_edges(source);
  }
  auto table = Table::open(source.text, source.table);
  CAIRNWAY_TRY(table);
  std::vector<std::string_view> listed;
  LineReader lines(vertices);
  for (std::string_view line; lines.next(line);) {
    if (!trimmed(line).empty() && !has_comment_mark(line)) {
      listed.push_back(take_word(line));
    }
  }
  return read_edge_rows(*table, source, listed);
}

Result<Network> read_adjacency_lists(const NetworkSource& source) {
  auto weight = choose_only_weight("", source.options);
  CAIRNWAY_TRY(weight);
  Network network;
  const EdgeWriter writer(network, *std::move(weight), source.options);
  NodeKeys keys(source.text.size());
  std::vector<NodeId> listed;
  LineReader lines(source.text);
  for (std::string_view line; lines.next(line);) {
    line = trimmed(line.substr(0, line.find('#')));
    if (line.empty()) {
      continue;
    }
    listed.push_back(keys.key_of(take_word(line)));
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      network.edges.add(listed.back(), keys.key_of(word));
    }
  }
  CAIRNWAY_TRY(keys.finish(network, listed));
  return network;
}

}  // namespace cairnway::io
