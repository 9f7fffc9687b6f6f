#include "capi/graph_options.hpp"

namespace cairnway::capi {
namespace {

/// The caller's weights in the narrowest of the engine's types that holds any of theirs.
WeightArray read_weights(Call& call, const void* weights, std::size_t count, std::int32_t type) {
  WeightArray all;
  with_numbers(call, weights, count, type, "weights", [&]<class Number>(std::span<Number> numbers) {
    using Whole =
        std::conditional_t<std::numeric_limits<Number>::digits <= 31, std::int32_t, std::int64_t>;
    using Weight = std::conditional_t<std::is_floating_point_v<Number>, double, Whole>;
    auto& copies = all.emplace<LargeVector<Weight>>(numbers.size());
    std::ranges::copy(numbers, copies.begin());
  });
  return all;
}

EdgeList read_edges(Call& call, const cairnway_graph_data& data) {
  EdgeList edges;
  const auto from = call.list(data.from, data.edge_count, "from");
  const auto to = call.list(data.to, data.edge_count, "to");
  edges.reserve(from.size());
  edges.from.assign(from.begin(), from.end());
  edges.to.assign(to.begin(), to.end());
  if (data.weights != nullptr) {
    edges.weights = read_weights(call, data.weights, data.edge_count, data.weight_type);
  }
  return edges;
}

GraphHeader read_header(Call& call, const cairnway_graph_data& data) {
  GraphHeader header{.directed = data.undirected == 0,
                     .node_count = data.node_count,
                     .geographic = data.geographic != 0,
                     .zone_count = data.zone_count};
  if (data.node_count == 0 && data.edge_count > 0 &&
      (data.names != nullptr || data.coordinates != nullptr)) {
    call.fail("'node_count' must be given with names or coordinates");
  }
  if (data.coordinates != nullptr) {
    header.coordinates = call.copy<Point>(data.coordinates, data.node_count, "coordinates");
  }
  const auto names = call.list(data.names, data.names != nullptr ? data.node_count : 0, "names");
  for (std::size_t node = 0; node < names.size() && call.ok(); ++node) {
    const std::string_view name = call.text(names[node], "names");
    if (header.names.intern(name) != node) {
      call.fail("two nodes are called " + quote(name));
    }
  }
  return header;
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_graph_options cairnway_default_graph_options() {
  const GraphPathOptions options;
  return {.max_cost = to_c(options.max_cost),
          .max_stops = options.max_stops.value_or(CAIRNWAY_UNLIMITED),
          .budget = options.budget,
          .method = to_c(options.method)};
}

cairnway_status cairnway_graph_create(const cairnway_graph_data* data, cairnway_map** map) {
  clear(map);
  return guard([&](Call& call) {
    if (!call.require(data, "data") || !call.require(map, "map")) {
      return;
    }
    EdgeList edges = read_edges(call, *data);
    GraphHeader header = read_header(call, *data);
    if (call.ok()) {
      give_map<GraphMap>(call, Graph::build(std::move(edges), std::move(header)), map);
    }
  });
}

cairnway_status cairnway_graph_read(const cairnway_map* map, cairnway_edges* edges,
                                    cairnway_points* coordinates) {
  clear(edges, coordinates);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const auto copy = [](const Edge& edge) {
      return cairnway_edge{to_c(edge.weight), edge.from, edge.to};
    };
    if (edges != nullptr) {
      write_each(call, edges, graph.graph().edges(), copy, "edges");
    }
    call.write(coordinates, graph.graph().header().coordinates, "coordinates");
  });
}

cairnway_status cairnway_graph_find_node(const cairnway_map* map, const char* name,
                                         std::uint32_t* node) {
  put(node, CAIRNWAY_NO_ID);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    if (!call.require(name, "name")) {
      return;
    }
    if (const auto found = graph.graph().find(std::string_view(name)); call.check(found)) {
      put(node, *found);
    }
  });
}

cairnway_status cairnway_graph_node_name(const cairnway_map* map, std::uint32_t node,
                                         cairnway_text* name) {
  clear(name);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    if (node < graph.graph().node_count()) {
      call.write_text(name, graph.graph().name(node), "name");
    } else {
      call.end(Status::invalid_node, "there is no node at position " + std::to_string(node));
    }
  });
}

cairnway_status cairnway_graph_edit(cairnway_map* map, const cairnway_edge* edits,
                                    std::size_t count) {
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    std::vector<Edge> changes;
    for (const cairnway_edge& edit : call.list(edits, count, "edits")) {
      changes.push_back({edit.from, edit.to, from_c(edit.weight)});
    }
    if (call.ok()) {
      call.check(graph.edit(changes));
    }
  });
}

cairnway_status cairnway_graph_set_weights(cairnway_map* map, const void* weights,
                                           std::size_t count, std::int32_t type,
                                           const cairnway_job* job) {
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const WeightArray all = read_weights(call, weights, count, type);
    if (call.ok()) {
      call.check(graph.set_weights(all, job_of(job)));
    }
  });
}
