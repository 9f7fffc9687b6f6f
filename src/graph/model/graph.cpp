#include "cairnway/graph/graph.hpp"

#include <algorithm>
#include <cmath>

namespace cairnway {
namespace {

Error unknown_node(const Graph& graph, std::string_view name) {
  const GraphHeader& header = graph.header();
  std::vector<std::string_view> candidates(header.labels.begin(), header.labels.end());
  std::erase(candidates, "");
  if (header.names.kind() == NodeNames::Kind::texts) {
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      candidates.push_back(header.names.text(node));
    }
    return {unknown_name_message("node", name, candidates), Status::invalid_node};
  }
  std::string message = "unknown node " + quote(name);
  if (const auto nearest = nearest_name(name, candidates)) {
    message += "; did you mean " + quote(*nearest) + "?";
  } else if (graph.node_count() == 0) {
    message += "; the graph has no nodes";
  } else {
    message += "; the nodes are numbered from " + graph.name(0) + " to " +
               graph.name(graph.node_count() - 1);
    message += header.names.kind() == NodeNames::Kind::numbers ? ", with gaps" : "";
  }
  return {message, Status::invalid_node};
}

}  // namespace

Graph::Graph(GraphRows rows, GraphHeader header)
    : header_(std::move(header)), rows_(std::move(rows)) {
  measure_weights();
}

void Graph::measure_weights() {
  const auto measure = [this]<class Weight>(const LargeVector<Weight>& weights) {
    Weight least = 0;
    Weight most = 0;
    ArcId negative = 0;
    for (const Weight weight : std::span(weights).first(adjacency().arc_count())) {
      least = std::min(least, weight);
      most = std::max(most, weight);
      negative += weight < 0 ? 1 : 0;
    }
    negative_arcs_ = negative;
    weight_bound_ = std::max(-static_cast<double>(least), static_cast<double>(most));
  };
  std::visit(measure, adjacency().weights);
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> edges(edge_count());
  const Adjacency& arcs = adjacency();
  auto closed = rows_.closed.begin();
  for (NodeId row = 0; row < arcs.node_count(); ++row) {
    for (ArcId arc = arcs.first[row]; arc < arcs.first[row + 1]; ++arc) {
      Edge edge{node_of_row(row), node_of_row(arcs.heads[arc]), arcs.weight(arc)};
      if (closed != rows_.closed.end() && closed->arc == arc) {
        edge = {edge.from, closed->head, GraphCost()};
        ++closed;
      }
      if (directed() || edge.from <= edge.to) {
        edges[rows_.edge_of_arc[arc]] = edge;
      }
    }
  }
  return edges;
}

Result<NodeId> Graph::find(std::string_view name) const {
  if (const auto node = header_.names.find(name); node && *node < node_count()) {
    return *node;
  }
  const auto& labels = header_.labels;
  const auto found = name.empty() ? labels.end() : std::ranges::find(labels, name);
  if (found == labels.end()) {
    return unknown_node(*this, name);
  }
  const auto node = static_cast<NodeId>(found - labels.begin());
  if (const auto other = std::find(found + 1, labels.end(), name); other != labels.end()) {
    return Error{quote(name) + " names more than one node, such as " + quote(this->name(node)) +
                     " and " + quote(this->name(static_cast<NodeId>(other - labels.begin()))),
                 Status::invalid_node};
  }
  return node;
}

Result<NodeId> Graph::find(std::int64_t number) const {
  if (const auto node = header_.names.find(number); node && *node < node_count()) {
    return *node;
  }
  return unknown_node(*this, std::to_string(number));
}

std::size_t Graph::bytes() const {
  std::size_t total = adjacency().bytes() + rows_.edge_of_arc.capacity() * sizeof(EdgeId) +
                      header_.names.bytes() + header_.coordinates.size() * sizeof(Point);
  for (const std::string& label : header_.labels) {
    total += sizeof(std::string) + label.size();
  }
  return total;
}

}  // namespace cairnway
