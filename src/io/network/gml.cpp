#include <algorithm>
#include <deque>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/io/json.hpp"
#include "io/network/attributed_graph.hpp"
#include "io/text/xml.hpp"

namespace cairnway::io {
namespace {

/// GML (Himsolt, 1997) is a list of keys, each with a number, a string or a list in brackets.
class GmlReader {
 public:
  explicit GmlReader(const NetworkSource& source)
      : text_(source.text), rest_(without_bom(source.text)), graph_(source) {}

  Result<Network> read() {
    std::size_t graphs = 0;
    CAIRNWAY_TRY(read_list(0, [&](std::string_view key, std::string_view value) {
      if (value != "[") {
        return Result<>();
      }
      graphs += key == "graph" ? 1 : 0;
      return key == "graph" ? read_graph() : skip_list(1);
    }));
    if (graphs != 1) {
      return Error{"a GML file must hold exactly one graph"};
    }
    if (is_directed_) {
      graph_.make_all_directed();
    }
    return graph_.finish();
  }

 private:
  using Visit = FunctionRef<Result<>(std::string_view key, std::string_view value)>;
  using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

  std::size_t offset() const { return text_.size() - rest_.size(); }
  Error error(std::string_view cause) const {
    return error_at_line(line_at_offset(text_, offset()), cause);
  }

  /// The length of the blank at a position of the rest, or 0.
  std::size_t blank_at(std::size_t position) const {
    if (rest_.substr(position).starts_with(hard_space)) {
      return hard_space.size();
    }
    return is_blank(rest_[position]) ? 1 : 0;
  }

  /// A bracket, a word, or a string with its quotes. Empty at the end.
  std::string_view next_token() {
    while (!rest_.empty() && (blank_at(0) > 0 || rest_.front() == '#')) {
      rest_.remove_prefix(rest_.front() == '#' ? std::min(rest_.find('\n'), rest_.size())
                                               : blank_at(0));
    }
    std::size_t length = rest_.empty() ? 0 : 1;
    if (rest_.starts_with('"')) {
      length = std::min(rest_.find('"', 1), rest_.size() - 1) + 1;
    } else if (!rest_.starts_with('[') && !rest_.starts_with(']')) {
      while (length < rest_.size() && blank_at(length) == 0 && rest_[length] != '[' &&
             rest_[length] != ']') {
        ++length;
      }
    }
    const std::string_view token = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return token;
  }

  /// Reads pairs up to the list's end. `visit` must itself read a list that it is given.
  Result<> read_list(std::size_t depth, Visit visit) {
    if (depth > max_json_depth) {
      return error("lists are nested more than " + std::to_string(max_json_depth) + " deep");
    }
    for (auto key = next_token(); key != (depth == 0 ? "" : "]"); key = next_token()) {
      const std::string_view value = next_token();
      if (key.empty() || (value.empty() && depth > 0)) {
        return error("the file ends inside a list");
      }
      if (key == "[" || key == "]" || key.front() == '"' || value.empty() || value == "]") {
        return error("expected a key and its value at " + quote(key));
      }
      CAIRNWAY_TRY(visit(key, value));
    }
    return {};
  }

  Result<> skip_list(std::size_t depth) {
    return read_list(depth, [&](std::string_view /*key*/, std::string_view value) {
      return value == "[" ? skip_list(depth + 1) : Result<>();
    });
  }

  Result<> read_graph() {
    return read_list(1, [&](std::string_view key, std::string_view value) {
      if (value == "[") {
        return key == "node" || key == "edge" ? read_item(key == "node") : skip_list(2);
      }
      is_directed_ |= key == "directed" && value == "1";
      return Result<>();
    });
  }

  /// Drawing programs keep a node's x and y in a `graphics` list.
  Result<> read_pairs(std::size_t depth, bool is_node) {
    return read_list(depth, [&](std::string_view key, std::string_view value) {
      if (value == "[") {
        return is_node && key == "graphics" ? read_pairs(depth + 1, false) : skip_list(depth + 1);
      }
      if (depth == 2 || key == "x" || key == "y") {
        pairs_.emplace_back(key, unquoted(value));
      }
      return Result<>();
    });
  }

  Result<> read_item(bool is_node) {
    const std::size_t start = offset();
    pairs_.clear();
    CAIRNWAY_TRY(read_pairs(2, is_node));
    const std::string_view first = take(is_node ? "id" : "source");
    const std::string_view second = is_node ? first : take("target");
    if (first.empty() || second.empty()) {
      return error(is_node ? "a node has no id" : "an edge lacks its source or its target");
    }
    if (is_node) {
      graph_.add_node(first, start);
    } else {
      take("id");
      take("key");
      graph_.add_edge(first, second, false, start);
    }
    Attributes& attributes = is_node ? graph_.nodes : graph_.edges;
    for (const auto& [key, value] : pairs_) {
      attributes.set(attributes.declare(key), value);
    }
    return {};
  }

  /// Removes a pair of the present item and gives its value.
  std::string_view take(std::string_view key) {
    const auto pair = std::ranges::find(pairs_, key, &Pairs::value_type::first);
    if (pair == pairs_.end()) {
      return {};
    }
    const std::string_view value = pair->second;
    pairs_.erase(pair);
    return value;
  }

  std::string_view unquoted(std::string_view token) {
    if (token.size() < 2 || !token.starts_with('"')) {
      return token;
    }
    token = token.substr(1, token.size() - 2);
    return token.find('&') == std::string_view::npos ? token
                                                     : decoded_.emplace_back(unescape_xml(token));
  }

  std::string_view text_;
  std::string_view rest_;
  AttributedGraph graph_;
  bool is_directed_ = false;
  Pairs pairs_;
  std::deque<std::string> decoded_;
};

}  // namespace

Result<Network> read_gml(const NetworkSource& source) {
  return GmlReader(source).read();
}

}  // namespace cairnway::io
