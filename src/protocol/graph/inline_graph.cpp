#include "protocol/graph/inline_graph.hpp"

#include <array>
#include "cairnway/protocol/session.hpp"

#include "cairnway/engine/graph_map.hpp"
#include "protocol/graph/nodes.hpp"
#include "protocol/handler.hpp"

namespace cairnway::graphs {
namespace {

std::string name_in(Json value) {
  return value.is_text() ? std::string(*value.text()) : value.dump();
}

bool are_rising_numbers(Json list) {
  std::optional<std::int64_t> last;
  for (const Json item : list.items()) {
    if (!item.integer() || item.integer() <= last) {
      return false;
    }
    last = item.integer();
  }
  return true;
}

class InlineGraph {
 public:
  InlineGraph(Json graph, std::uint64_t most_nodes) : fields_(graph), most_nodes_(most_nodes) {}

  Result<Graph> read() {
    CAIRNWAY_TRY(fields_.read("directed", header_.directed));
    CAIRNWAY_TRY(fields_.read("geographic", header_.geographic));
    CAIRNWAY_TRY(fields_.require("edges"));
    CAIRNWAY_TRY(read_nodes());
    CAIRNWAY_TRY(read_edges());
    CAIRNWAY_TRY(read_coordinates());
    CAIRNWAY_TRY(read_labels());
    if (const auto nodes = std::max<std::uint64_t>(header_.node_count, nodes_in_edges_);
        nodes > most_nodes_) {
      return Error{"the graph has " + std::to_string(nodes) + " nodes, and the limit is " +
                   std::to_string(most_nodes_)};
    }
    return Graph::build(std::move(edges_), std::move(header_));
  }

 private:
  bool has_texts() const { return header_.names.kind() == NodeNames::Kind::texts; }

  Result<> read_nodes() {
    const Json nodes = fields_["nodes"];
    if (!nodes.is_list()) {
      return nodes.is_null() || nodes.is_number()
                 ? fields_.read("nodes", header_.node_count)
                 : nodes.mismatch("'nodes'", "a count or a list of names");
    }
    header_.node_count = nodes.size();
    if (are_rising_numbers(nodes)) {
      std::vector<std::int64_t> numbers;
      for (const Json number : nodes.items()) {
        numbers.push_back(*number.integer());
      }
      header_.names = NodeNames::from_numbers(std::move(numbers));
      return {};
    }
    for (const Json name : nodes.items()) {
      if (!name.is_text() && !name.is_number()) {
        return name.mismatch("a name in 'nodes'", "text or a number");
      }
      if (const std::size_t known = header_.names.size();
          header_.names.intern(name_in(name)) < known) {
        return Error{"'nodes' lists " + quote(name_in(name)) + " twice"};
      }
    }
    return {};
  }

  Result<> read_edges() {
    const Json list = fields_["edges"];
    if (!list.is_list()) {
      return list.mismatch("'edges'", "a list of [from, to, weight]");
    }
    const bool weighted = list.size() == 0 || list.at(0).size() != 2;
    header_.weight_source = weighted ? "" : "1 for every edge";
    for (const Json edge : list.items()) {
      interns_ |= !fields_.has("nodes") && (edge.at(0).is_text() || edge.at(1).is_text());
    }
    edges_.reserve(list.size());
    for (const Json edge : list.items()) {
      if (const Result<> added = add_edge(edge, weighted); !added) {
        return Error{"edge " + std::to_string(edges_.size()) + ": " + added.error().message,
                     added.error().status};
      }
    }
    return {};
  }

  Result<> add_edge(Json edge, bool weighted) {
    if (!edge.is_list() || edge.size() != (weighted ? 3 : 2)) {
      return edge.mismatch("it", weighted ? "[from, to, weight]" : "[from, to], as the first is");
    }
    const Result<NodeId> from = node_of(edge.at(0));
    CAIRNWAY_TRY(from);
    const Result<NodeId> to = node_of(edge.at(1));
    CAIRNWAY_TRY(to);
    const Result<GraphCost> weight = weighted ? read_cost(edge.at(2), "its weight") : GraphCost(1);
    CAIRNWAY_TRY(weight);
    edges_.add(*from, *to, *weight);
    nodes_in_edges_ = std::max({nodes_in_edges_, *from + 1, *to + 1});
    return {};
  }

  /// A number that is not among the names is a position.
  Result<NodeId> node_of(Json value) {
    if (!value.is_text() && !value.is_number()) {
      return value.mismatch("a node", "a name or a number");
    }
    if (interns_) {
      return header_.names.intern(name_in(value));
    }
    const auto number = value.integer();
    auto node = number ? header_.names.find(*number) : header_.names.find(name_in(value));
    if (!node && number && has_texts()) {
      node = NodeNames().find(*number);
    }
    if (node && *node < (fields_.has("nodes") ? header_.node_count : max_graph_nodes)) {
      return *node;
    }
    std::vector<std::string_view> names;
    for (NodeId known = 0; has_texts() && known < header_.node_count; ++known) {
      names.push_back(header_.names.text(known));
    }
    return Error{unknown_name_message("node", name_in(value), names), Status::invalid_node};
  }

  Result<> read_coordinates() {
    const Json list = fields_["coordinates"];
    if (!list.is_null() && !list.is_list()) {
      return list.mismatch("'coordinates'", "a list of [x, y]");
    }
    for (const Json point : list.items()) {
      if (!point.is_list() || point.size() != 2 || !point.at(0).is_number() ||
          !point.at(1).is_number()) {
        return point.mismatch("a point in 'coordinates'", "[x, y]");
      }
      header_.coordinates.push_back({*point.at(0).number(), *point.at(1).number()});
    }
    return {};
  }

  Result<> read_labels() {
    const Json list = fields_["labels"];
    if (!list.is_null() && !list.is_list()) {
      return list.mismatch("'labels'", "a list of texts");
    }
    for (const Json label : list.items()) {
      if (!label.is_text()) {
        return label.mismatch("a label", "text");
      }
      header_.labels.emplace_back(*label.text());
    }
    return {};
  }

  Request fields_;
  std::uint64_t most_nodes_;
  NodeId nodes_in_edges_ = 0;
  GraphHeader header_;
  EdgeList edges_;
  /// Whether the names are those that the edges bring.
  bool interns_ = false;
};

}  // namespace

Result<MapFile> read_inline_graph(const Request& request, const SessionOptions& options) {
  const Json given = request["graph"];
  if (!given.is_object()) {
    return given.mismatch("'graph'", "an object with 'directed', 'nodes' and 'edges'");
  }
  constexpr auto members = std::to_array<std::string_view>(
      {"directed", "nodes", "edges", "coordinates", "geographic", "labels"});
  CAIRNWAY_TRY(check_members(given, members));
  Result<Graph> graph = InlineGraph(given, options.limits.max_cells).read();
  CAIRNWAY_TRY(graph);
  return MapFile{std::make_shared<GraphMap>(std::move(*graph))};
}

}  // namespace cairnway::graphs
