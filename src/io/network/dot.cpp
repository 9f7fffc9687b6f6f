#include <algorithm>
#include <map>
#include <set>

#include "cairnway/io/json.hpp"
#include "io/network/attributed_graph.hpp"
#include "io/network/dot_tokens.hpp"

namespace cairnway::io {
namespace {

/// `{a b} -> {c d}` and defaults let a short text stand for many edges and values. This is how
/// many each byte may stand for, beyond a start.
constexpr std::size_t values_per_byte = 16;
constexpr std::size_t values_in_any_file = std::size_t{1} << 20;

/// Attributes that only say how to draw.
bool is_styling(std::string_view key) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"arrowhead", "arrowsize", "arrowtail", "color", "constraint", "fillcolor", "fontcolor",
       "fontname", "fontsize", "lp", "shape", "style", "tooltip"});
  return std::ranges::find(keys, key) != keys.end();
}

class DotReader {
 public:
  explicit DotReader(const NetworkSource& source)
      : text_(source.text),
        tokens_(source.text),
        graph_(source),
        budget_(values_in_any_file + std::min<std::uint64_t>(values_per_byte * source.text.size(),
                                                             source.limits.max_bytes)) {}

  Result<Network> read() {
    is_strict_ = tokens_.peek().is_keyword("strict");
    if (is_strict_) {
      tokens_.take();
    }
    is_directed_ = tokens_.peek().is_keyword("digraph");
    if (!is_directed_ && !tokens_.peek().is_keyword("graph")) {
      return expected("'graph' or 'digraph'");
    }
    tokens_.take();
    Ends ends;
    CAIRNWAY_TRY(read_block({}, ends));
    if (tokens_.peek().kind != DotToken::Kind::end) {
      return expected("the end of the file, after its one graph");
    }
    for (const PendingEdge& edge : edges_) {
      write_edge(edge);
    }
    return graph_.finish();
  }

 private:
  using Values = std::map<std::string_view, std::string_view>;
  using Ends = std::vector<std::string_view>;

  /// The defaults in force. A subgraph starts with a copy.
  struct Scope {
    Values node;
    Values edge;
    std::size_t depth = 0;
  };

  struct PendingEdge {
    std::string_view from;
    std::string_view to;
    std::size_t offset;
    Values values;
  };

  Error error(std::string_view cause) const {
    return error_at_line(line_at_offset(text_, tokens_.peek().offset), cause);
  }

  Error expected(std::string_view what) const {
    const DotToken& token = tokens_.peek();
    if (token.kind == DotToken::Kind::unclosed) {
      return error("a string is never closed");
    }
    return error("expected " + std::string(what) + ", not " +
                 (token.kind == DotToken::Kind::end ? "the end of the file" : quote(token.text)));
  }

  Result<> spend(std::size_t values) {
    if (values > budget_) {
      return error("subgraphs and defaults expand to more than " + std::to_string(values_per_byte) +
                   " edges and values for each byte of the file");
    }
    budget_ -= values;
    return {};
  }

  /// An optional name and then statements in braces. Adds the nodes that they mention to `ends`.
  Result<> read_block(Scope scope, Ends& ends) {
    if (++scope.depth > max_json_depth) {
      return error("subgraphs are nested more than " + std::to_string(max_json_depth) + " deep");
    }
    CAIRNWAY_TRY(spend(scope.node.size() + scope.edge.size()));
    if (tokens_.peek().is_id()) {
      tokens_.take();
    }
    if (!tokens_.accept("{")) {
      return expected("'{'");
    }
    while (!tokens_.accept("}")) {
      if (!tokens_.accept(";") && !tokens_.accept(",")) {
        CAIRNWAY_TRY(read_statement(scope, ends));
      }
    }
    return {};
  }

  Result<> read_values(Values& values) {
    while (tokens_.accept("[")) {
      while (!tokens_.accept("]")) {
        if (tokens_.accept(",") || tokens_.accept(";")) {
          continue;
        }
        const DotToken key = tokens_.peek().is_id() ? tokens_.take() : DotToken();
        if (!key.is_id() || !tokens_.accept("=") || !tokens_.peek().is_id()) {
          return expected("NAME=VALUE or ']'");
        }
        if (const std::string_view value = tokens_.take().text; !is_styling(key.text)) {
          values[key.text] = value;
        }
      }
    }
    return {};
  }

  Result<> read_statement(Scope& scope, Ends& ends) {
    const DotToken first = tokens_.peek();
    if (first.is_keyword("graph") || first.is_keyword("node") || first.is_keyword("edge")) {
      tokens_.take();
      Values ignored;
      Values& defaults = first.is_keyword("node") ? scope.node : scope.edge;
      return read_values(first.is_keyword("graph") ? ignored : defaults);
    }
    std::vector<Ends> chain;
    do {
      CAIRNWAY_TRY(read_ends(scope, chain.emplace_back()));
      if (scope.depth > 1) {
        CAIRNWAY_TRY(spend(chain.back().size()));
        ends.insert(ends.end(), chain.back().begin(), chain.back().end());
      }
    } while (tokens_.accept(is_directed_ ? "->" : "--"));

    Values values = chain.size() > 1 ? scope.edge : Values();
    CAIRNWAY_TRY(spend(values.size()));
    CAIRNWAY_TRY(read_values(values));
    if (chain.size() > 1) {
      return add_edges(chain, values, first.offset);
    }
    for (const std::string_view node : values.empty() ? Ends() : chain[0]) {
      CAIRNWAY_TRY(write_node(node, values, first.offset));
    }
    return {};
  }

  /// A subgraph, or nodes with commas between them. A graph's own NAME=VALUE has no nodes.
  Result<> read_ends(const Scope& scope, Ends& ends) {
    if (tokens_.peek().is_keyword("subgraph") || tokens_.peek().is("{")) {
      if (!tokens_.peek().is("{")) {
        tokens_.take();
      }
      CAIRNWAY_TRY(read_block(scope, ends));
      std::set<std::string_view> seen;
      std::erase_if(ends, [&seen](std::string_view node) { return !seen.insert(node).second; });
      return {};
    }
    do {
      if (!tokens_.peek().is_id()) {
        return expected("a node");
      }
      const DotToken node = tokens_.take();
      if (tokens_.accept("=")) {
        tokens_.take();
        return {};
      }
      // A port only says where on the node to draw the edge.
      while (tokens_.accept(":")) {
        tokens_.take();
      }
      const std::size_t known = mentioned_.size();
      if (mentioned_.intern(node.text) == known) {
        CAIRNWAY_TRY(write_node(node.text, scope.node, node.offset));
      }
      ends.push_back(node.text);
    } while (tokens_.accept(","));
    return {};
  }

  Result<> write_node(std::string_view node, const Values& values, std::size_t offset) {
    graph_.add_node(node, offset);
    for (const auto& [key, value] : values) {
      // \N stands for the node's own name.
      if (value != "\\N") {
        graph_.nodes.set(graph_.nodes.declare(key), value);
      }
    }
    return spend(1 + values.size());
  }

  Result<> add_edges(const std::vector<Ends>& chain, const Values& values, std::size_t offset) {
    for (std::size_t link = 1; link < chain.size(); ++link) {
      for (const std::string_view from : chain[link - 1]) {
        CAIRNWAY_TRY(spend(chain[link].size() * (1 + values.size())));
        for (const std::string_view to : chain[link]) {
          add_edge({from, to, offset, values});
        }
      }
    }
    return {};
  }

  /// In a strict graph a repeated edge only changes the values of the first.
  void add_edge(PendingEdge edge) {
    if (!is_strict_) {
      write_edge(edge);
      return;
    }
    const bool is_turned = !is_directed_ && edge.to < edge.from;
    const auto pair = is_turned ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to);
    const auto [place, is_new] = edge_places_.try_emplace(pair, edges_.size());
    if (is_new) {
      edges_.push_back(std::move(edge));
      return;
    }
    for (const auto& [key, value] : edge.values) {
      edges_[place->second].values[key] = value;
    }
  }

  void write_edge(const PendingEdge& edge) {
    // `dir` says which ends have an arrowhead, whatever the kind of graph.
    const auto stated = edge.values.find("dir");
    const std::string_view dir = stated == edge.values.end() ? "" : stated->second;
    if (dir == "back") {
      graph_.add_edge(edge.to, edge.from, true, edge.offset);
    } else {
      const bool is_one_way = dir == "forward" || (is_directed_ && dir != "both" && dir != "none");
      graph_.add_edge(edge.from, edge.to, is_one_way, edge.offset);
    }
    for (const auto& [key, value] : edge.values) {
      if (key != "dir") {
        graph_.edges.set(graph_.edges.declare(key), value);
      }
    }
  }

  std::string_view text_;
  DotTokens tokens_;
  AttributedGraph graph_;
  std::size_t budget_;
  bool is_strict_ = false;
  bool is_directed_ = false;
  NodeNames mentioned_;
  std::vector<PendingEdge> edges_;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> edge_places_;
};

}  // namespace

Result<Network> read_dot(const NetworkSource& source) {
  return DotReader(source).read();
}

}  // namespace cairnway::io
