#include <algorithm>

#include "io/network/attributed_graph.hpp"
#include "io/network/edge_list.hpp"

namespace cairnway::io {
namespace {

/// Takes the text before the first `stop` that is outside Python's strings and brackets.
std::string_view take_until(std::string_view& text, char stop) {
  std::size_t size = 0;
  std::ptrdiff_t depth = 0;
  for (char open_quote = 0; size < text.size(); ++size) {
    const char letter = text[size];
    if (open_quote != 0) {
      size += letter == '\\' ? 1 : 0;
      open_quote = letter == open_quote ? '\0' : open_quote;
    } else if (letter == stop && depth == 0) {
      break;
    } else if (letter == '\'' || letter == '"') {
      open_quote = letter;
    } else {
      depth += std::ranges::count(std::string_view("([{"), letter);
      depth -= std::ranges::count(std::string_view(")]}"), letter);
    }
  }
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(std::min(size + 1, text.size()));
  return trimmed(taken);
}

/// Without the quotes of a string, or the `np.float64( )` round one of NumPy's numbers.
std::string_view bare(std::string_view value) {
  const std::size_t bracket = value.find('(');
  if (value.starts_with("np.") && value.ends_with(')') && bracket != std::string_view::npos) {
    return value.substr(bracket + 1, value.size() - bracket - 2);
  }
  const bool is_string = value.size() > 1 && (value[0] == '\'' || value[0] == '"');
  return is_string ? value.substr(1, value.size() - 2) : value;
}

struct EdgeLine {
  std::string_view from;
  std::string_view to;
  /// What stands between the braces.
  std::string_view items;
};

std::optional<EdgeLine> split_edge_line(std::string_view line) {
  const std::string_view from = take_word(line);
  const std::string_view to = take_word(line);
  line = trimmed(line);
  if (!line.starts_with('{') || !line.ends_with('}')) {
    return std::nullopt;
  }
  return EdgeLine{from, to, trimmed(line.substr(1, line.size() - 2))};
}

bool next_edge_line(LineReader& lines, std::string_view& line) {
  while (lines.next(line)) {
    if (!trimmed(line).empty() && !has_comment_mark(line)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool has_networkx_edges(std::string_view text) {
  LineReader lines(text);
  std::string_view line;
  return next_edge_line(lines, line) && split_edge_line(line);
}

Result<Network> read_networkx_edges(const NetworkSource& source) {
  if (!source.options.from_column.empty() || !source.options.to_column.empty() ||
      source.table.header == true) {
    return Error{"--from-column, --to-column and --header do not apply to NetworkX's edge lists"};
  }
  AttributedGraph graph(source);
  LineReader lines(source.text);
  for (std::string_view line; next_edge_line(lines, line);) {
    auto edge = split_edge_line(line);
    if (!edge) {
      return error_at_line(lines.number(), "expected two nodes and then attributes in braces");
    }
    graph.add_edge(edge->from, edge->to, true, line.data() - source.text.data());
    while (!edge->items.empty()) {
      const std::string_view key = bare(take_until(edge->items, ':'));
      graph.edges.set(graph.edges.declare(key), bare(take_until(edge->items, ',')));
    }
  }
  return graph.finish();
}

}  // namespace cairnway::io
