#include <algorithm>

#include "cairnway/io/geography.hpp"
#include "io/network/network.hpp"
#include "io/network/node_keys.hpp"
#include "io/network/weights.hpp"
#include "io/text/digits.hpp"

namespace cairnway::io {
namespace {

constexpr std::size_t shortest_arc_line = std::string_view("e 1 2\n").size();

class DimacsReader {
 public:
  DimacsReader(const NetworkSource& source, WeightChoice weight)
      : source_(source),
        lines_(source.text),
        keys_(source.text.size()),
        writer_(network_, std::move(weight), source.options) {}

  Result<Network> read() {
    for (std::string_view line; lines_.next(line); read_tidy_arcs()) {
      if (const auto read = read_line(line); !read) {
        return error_at_line(lines_.number(), read.error().message);
      }
    }
    writer_.finish();
    CAIRNWAY_TRY(node_count_ == 0 ? keys_.finish(network_) : number_declared_nodes());
    return std::move(network_);
  }

 private:
  Result<> read_line(std::string_view line) {
    const std::string_view kind = take_word(line);
    if (kind.empty() || kind.front() == 'c' || kind.front() == '#') {
      return {};
    }
    if (kind == "p") {
      return read_problem(line);
    }
    if (kind == "a" || kind == "e") {
      return read_arc(line, kind == "e");
    }
    return Error{"a line must begin with c, p or a, not " + quote(kind)};
  }

  Result<> read_problem(std::string_view line) {
    take_word(line);
    const auto nodes = parse_integer(take_word(line));
    const auto arcs = parse_integer(take_word(line));
    if (!nodes || !arcs || *arcs < 0) {
      return Error{"expected 'p sp NODES ARCS'"};
    }
    if (node_count_ != 0 || arcs_read_ != 0) {
      return Error{"the p line must come once, before the arcs"};
    }
    CAIRNWAY_TRY(check_declared_nodes(*nodes, source_));
    node_count_ = *nodes;
    arc_count_ = *arcs;
    network_.edges.reserve(std::min(arc_count_, source_.text.size() / shortest_arc_line));
    return {};
  }

  Result<> read_arc(std::string_view line, bool is_undirected) {
    const auto from = parse_integer(take_word(line));
    const auto to = parse_integer(take_word(line));
    const std::string_view weight = take_word(line);
    if (!from || !to || !take_word(line).empty()) {
      return Error{"expected 'a FROM TO WEIGHT'"};
    }
    for (const std::int64_t node : {*from, *to}) {
      if (!is_in_range(node)) {
        return Error{"node " + std::to_string(node) + " is not among the " +
                     std::to_string(node_count_) + " that the p line declares"};
      }
    }
    ++arcs_read_;
    network_.header.directed &= !is_undirected || source_.options.directed;
    // The `e` lines of the colouring and clique formats have no weight.
    return writer_.add(key_of(*from), key_of(*to), is_undirected && weight.empty() ? "1" : weight);
  }

  /// Reads on while lines are as programs write them, which nearly all are.
  void read_tidy_arcs() {
    std::array<std::uint32_t, 3> arc{};
    while (writer_.is_plain() && lines_.rest().starts_with("a ")) {
      const std::size_t length = read_tidy_line(lines_.rest().substr(2), arc);
      if (length == 0 || !is_in_range(arc[0]) || !is_in_range(arc[1])) {
        return;
      }
      network_.edges.add(key_of(arc[0]), key_of(arc[1]), arc[2]);
      lines_.skip_line(2 + length);
      ++arcs_read_;
    }
  }

  bool is_in_range(std::int64_t node) const {
    return node_count_ == 0 || static_cast<std::uint64_t>(node) <= node_count_;
  }

  /// Declared nodes are stored less one, so a node 0 wraps round to `no_node`.
  NodeId key_of(std::int64_t node) {
    return node_count_ == 0 ? keys_.key_of(node) : static_cast<NodeId>(node - 1);
  }

  Result<> number_declared_nodes() {
    if (arcs_read_ != arc_count_) {
      return Error{"the p line declares " + std::to_string(arc_count_) + " arcs, but there are " +
                   std::to_string(arcs_read_) + "; the file may be cut short"};
    }
    EdgeList& edges = network_.edges;
    const auto mentions = [&edges](NodeId node) {
      return std::ranges::count(edges.from, node) + std::ranges::count(edges.to, node) > 0;
    };
    network_.header.node_count = node_count_;
    network_.header.names = NodeNames(1);
    if (mentions(no_node)) {
      if (mentions(static_cast<NodeId>(node_count_ - 1))) {
        return Error{"the arcs use both node 0 and node " + std::to_string(node_count_) +
                     ", one more than the p line declares"};
      }
      for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        ++edges.from[edge];
        ++edges.to[edge];
      }
      network_.header.names = NodeNames(0);
      network_.notes.emplace_back("this file counts its nodes from 0");
    }
    return {};
  }

  const NetworkSource& source_;
  Network network_;
  LineReader lines_;
  NodeKeys keys_;
  EdgeWriter writer_;
  /// What the p line declares. Without one the nodes are those that the arcs mention.
  std::size_t node_count_ = 0;
  std::size_t arc_count_ = 0;
  std::size_t arcs_read_ = 0;
};

}  // namespace

Result<Network> read_dimacs(const NetworkSource& source) {
  auto weight = choose_only_weight("the arcs' lengths", source.options);
  CAIRNWAY_TRY(weight);
  return DimacsReader(source, *std::move(weight)).read();
}

Result<> join_dimacs_coordinates(Network& network, const NetworkSource& source) {
  GraphHeader& header = network.header;
  header.coordinates.assign(header.node_count, nowhere);
  header.geographic = source.options.coordinates == Coordinates::geographic ||
                      source.options.weight == "great-circle";
  bool fits_globe = true;
  LineReader lines(source.text);
  for (std::string_view line; lines.next(line);) {
    const std::string_view kind = take_word(line);
    if (kind.empty() || kind == "p" || kind.front() == 'c') {
      const bool is_challenge_map = line.find("USA-road") != std::string_view::npos;
      header.geographic |= is_challenge_map && !source.options.coordinates;
      continue;
    }
    const std::string_view id = take_word(line);
    const auto x = parse_finite(take_word(line));
    const auto y = parse_finite(take_word(line));
    if (kind != "v" || !x || !y) {
      return error_at_line(lines.number(), "expected 'v NODE X Y'");
    }
    if (const auto node = find_node(header, id)) {
      header.coordinates[*node] = {*x, *y};
      fits_globe &= is_on_globe({*x, *y});
    }
  }
  if (header.geographic && !fits_globe) {
    for (Point& point : header.coordinates) {
      point = {point.x / 1e6, point.y / 1e6};
    }
    network.notes.emplace_back("the coordinates were read as millionths of a degree");
  }
  return {};
}

}  // namespace cairnway::io
