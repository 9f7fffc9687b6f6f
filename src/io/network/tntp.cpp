#include <algorithm>

#include "io/network/edge_list.hpp"
#include "io/network/weights.hpp"

namespace cairnway::io {
namespace {

struct TntpHeader {
  std::int64_t nodes = 0;
  std::optional<std::int64_t> links;
  std::int64_t first_through_node = 1;
  /// The format's usual columns, unless a `~` line names others.
  std::vector<std::string> columns = {"init_node",      "term_node", "capacity", "length",
                                      "free_flow_time", "b",         "power",    "speed",
                                      "toll",           "link_type"};
};

std::string_view without_semicolon(std::string_view line) {
  return trimmed(line.substr(0, line.find(';')));
}

/// Older files have names with spaces, between tabs.
void read_column_names(std::string_view line, TntpHeader& header) {
  line = without_semicolon(line.substr(1));
  Row row;
  const RowSplitter splitter(line.find('\t') == std::string_view::npos ? any_blanks : '\t');
  if (LineReader no_more(""); !splitter.split(line, no_more, row)) {
    return;
  }
  std::vector<std::string> names;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!row[column].empty()) {
      names.emplace_back(trimmed(row[column].substr(0, row[column].find('('))));
    }
  }
  const auto is_capacity = [](const std::string& name) {
    return column_key(name).ends_with("capacity") || is_weight_name(name);
  };
  if (names.size() > 2 && std::any_of(names.begin() + 2, names.end(), is_capacity)) {
    header.columns = std::move(names);
  }
}

Result<> read_metadata(std::string_view line, TntpHeader& header) {
  const std::size_t close = std::min(line.find('>'), line.size() - 1);
  const std::string key = column_key(line.substr(1, close - 1));
  if (key != "numberofnodes" && key != "numberoflinks" && key != "firstthrunode") {
    return {};
  }
  const std::int64_t value = plain_digits(trimmed(line.substr(close + 1)));
  if (value < 0) {
    return Error{"expected a whole number after " + quote(line.substr(0, close + 1))};
  }
  if (key == "numberoflinks") {
    header.links = value;
  } else {
    (key == "numberofnodes" ? header.nodes : header.first_through_node) = value;
  }
  return {};
}

/// Leaves `lines` just before the first link.
Result<TntpHeader> read_header(LineReader& lines) {
  TntpHeader header;
  LineReader ahead = lines;
  for (std::string_view line; ahead.next(line); lines = ahead) {
    line = trimmed(line);
    if (line.starts_with('<')) {
      if (const auto read = read_metadata(line, header); !read) {
        return error_at_line(ahead.number(), read.error().message);
      }
    } else if (line.starts_with('~')) {
      read_column_names(line, header);
    } else if (!line.empty()) {
      break;
    }
  }
  if (header.nodes == 0) {
    return Error{"there is no <NUMBER OF NODES>, so this is not the _net file of a TNTP network"};
  }
  return header;
}

Result<> read_link(Words words, const TntpHeader& header, EdgeWriter& writer) {
  const std::int64_t from = words.take_position(header.nodes);
  const std::int64_t to = from == 0 ? 0 : words.take_position(header.nodes);
  if (to == 0) {
    return Error{quote(words.take()) + " is not a node from 1 to " + std::to_string(header.nodes)};
  }
  for (std::size_t column = 2; column < writer.column(); ++column) {
    if (Number passed; !words.take_short(passed)) {
      words.take();
    }
  }
  return writer.add(static_cast<NodeId>(from - 1), static_cast<NodeId>(to - 1), words);
}

}  // namespace

Result<Network> read_tntp(const NetworkSource& source) {
  LineReader lines(source.text);
  const auto header = read_header(lines);
  CAIRNWAY_TRY(header);
  CAIRNWAY_TRY(check_declared_nodes(header->nodes, source));
  std::vector<std::size_t> candidates;
  for (std::size_t column = 2; column < header->columns.size(); ++column) {
    candidates.push_back(column);
  }
  auto weight = choose_weight(header->columns, candidates, source.options, "column");
  CAIRNWAY_TRY(weight);
  if (weight->column.value_or(2) < 2) {
    return Error{"--weight names an end of the links, not one of their values"};
  }

  Network network;
  network.header.node_count = header->nodes;
  network.header.names = NodeNames(1);
  network.header.zone_count = static_cast<NodeId>(
      std::clamp<std::int64_t>(header->first_through_node - 1, 0, header->nodes));
  if (network.header.zone_count > 0) {
    network.notes.push_back("nodes 1 to " + std::to_string(network.header.zone_count) +
                            " are zones: routes start and end there but do not pass through");
  }
  network.edges.reserve(std::min<std::size_t>(header->links.value_or(0), source.text.size() / 6));
  EdgeWriter writer(network, *std::move(weight), source.options);
  std::int64_t links = 0;
  for (std::string_view line; lines.next(line);) {
    // Nearly every line ends with its semicolon, which saves looking for it.
    line = line.ends_with(';') ? trimmed(line.substr(0, line.size() - 1)) : without_semicolon(line);
    if (line.empty() || line.front() == ';' || line.front() == '~') {
      continue;
    }
    if (const auto read = read_link({line, source.text}, *header, writer); !read) {
      return error_at_line(lines.number(), read.error().message);
    }
    ++links;
  }
  if (header->links.value_or(links) != links) {
    return Error{"<NUMBER OF LINKS> is " + std::to_string(*header->links) + ", but there are " +
                 std::to_string(links) + "; the file may be cut short"};
  }
  writer.finish();
  return network;
}

}  // namespace cairnway::io
