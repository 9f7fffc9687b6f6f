// Making, describing, changing and preparing graphs.
#include "python/arrays.hpp"
#include "python/nodes.hpp"

namespace cairnway::python {
namespace {

void read_node_names(Options& given, GraphHeader& header) {
  if (const nb::handle numbers = given.take("numbers"); numbers.is_valid()) {
    const auto all = items_of<std::int64_t>(numbers);
    header.names = NodeNames::from_numbers({all.begin(), all.end()});
  }
  if (const nb::handle texts = given.take("texts"); texts.is_valid()) {
    for (const nb::handle text : texts) {
      header.names.intern(read<std::string>(text, "a name"));
    }
  }
}

GraphHeader read_graph_header(Options& given) {
  GraphHeader header;
  std::uint64_t node_count = 0;
  given.read("node_count", node_count);
  header.node_count = node_count;
  given.read("directed", header.directed);
  given.read("geographic", header.geographic);
  given.read("weight_source", header.weight_source);
  read_node_names(given, header);
  if (const nb::handle array = given.take("coordinates"); array.is_valid()) {
    const auto numbers = items_of<double>(array);
    for (std::size_t index = 0; index + 1 < numbers.size(); index += 2) {
      header.coordinates.push_back({numbers[index], numbers[index + 1]});
    }
  }
  return header;
}

/// `tails` has the node that each edge leaves or, if `are_offsets`, where each node's edges begin.
Map graph_from_arrays(nb::handle tails, bool are_offsets, nb::handle heads,
                      const nb::dict& keywords) {
  Options given(keywords);
  GraphHeader header = read_graph_header(given);
  const nb::handle weights = given.take("weights");
  given.finish();
  const auto offsets = are_offsets ? items_of<std::int64_t>(tails) : std::span<std::int64_t>();
  const Numbers from = numbers_of(tails);
  const Numbers to = numbers_of(heads);
  const Numbers costs = weights.is_valid() ? numbers_of(weights) : Numbers();
  return without_gil([&] {
    EdgeList edges;
    edges.to = checked(copy_nodes(to));
    edges.from =
        checked(are_offsets ? rows_of_entries(offsets, edges.to.size()) : copy_nodes(from));
    edges.weights = copy_weights(costs);
    Graph graph = checked(Graph::build(std::move(edges), std::move(header)));
    return Map({.map = std::make_shared<GraphMap>(std::move(graph))});
  });
}

nb::dict graph_facts(const Map& map) {
  const auto [edges, is_negative] = map.read([](const MapFile& file) {
    const Graph& graph = file.graph().graph();
    return std::pair(graph.edge_count(), graph.has_negative_weight());
  });
  const GraphHeader& header = map.facts().graph().graph().header();
  nb::dict facts;
  facts["node_count"] = header.node_count;
  facts["edge_count"] = edges;
  facts["directed"] = header.directed;
  facts["has_negative_weight"] = is_negative;
  facts["weight_source"] = text_object(header.weight_source);
  return facts;
}

nb::tuple graph_edges(const Map& map) {
  const auto edges = map.read([](const MapFile& file) { return file.graph().graph().edges(); });
  const NewArray<std::int32_t> ends({edges.size(), 2});
  const bool is_whole = std::ranges::all_of(
      edges, [](const Edge& edge) { return edge.weight.is_whole() || !edge.weight.is_finite(); });
  CostArray weights;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const auto& [from, to, weight] = edges[index];
    ends.items[2 * index] = static_cast<std::int32_t>(from);
    ends.items[2 * index + 1] = static_cast<std::int32_t>(to);
    if (is_whole) {
      weights.as<Int128>().push_back(weight.is_whole() ? Int128(weight.whole()) : no_route<Int128>);
    } else {
      weights.as<double>().push_back(weight.value());
    }
  }
  return nb::make_tuple(ends.object, cost_array(std::move(weights), {edges.size()}));
}

std::uint64_t graph_edit(const Map& map, nb::handle changes) {
  std::vector<Edge> edits;
  for (const nb::handle change : changes) {
    const auto weight = read<std::optional<GraphCost>>(change[2], "a weight");
    edits.push_back({read<NodeId>(change[0], "a node"), read<NodeId>(change[1], "a node"),
                     weight.value_or(GraphCost())});
  }
  return checked(map.write(
      {}, [&edits](const MapFile& file, const Job& /*job*/) { return file.graph().edit(edits); }));
}

std::uint64_t graph_set_weights(const Map& map, nb::handle array, const nb::dict& keywords) {
  Options given(keywords);
  // An edit is never interrupted, or its caller could not tell whether it had been made.
  const Effort effort{std::min(map.search_steps(), Effort::long_steps), read_threads(given)};
  const WeightArray weights = copy_weights(numbers_of(array));
  return checked(map.write(effort, [&weights](const MapFile& file, const Job& job) {
    return file.graph().set_weights(weights, job);
  }));
}

nb::tuple graph_prepare(const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  const auto [bytes, has_hierarchy] =
      map.read({unknown_steps, read_threads(given)}, [](const MapFile& file, const Job& job) {
        const std::size_t kept = checked(file.graph().prepare(job));
        return std::pair(kept, file.graph().has_hierarchy());
      });
  map.note_method(has_hierarchy ? Method::indexed : Method::automatic);
  return nb::make_tuple(has_hierarchy ? "hierarchy" : "search", bytes);
}

}  // namespace

void bind_graph_edits(nb::module_& module) {
  module.def("graph_from_arrays", graph_from_arrays);
  module.def("graph_facts", graph_facts);
  module.def("graph_edges", graph_edges);
  module.def("graph_part_count", [](const Map& map) {
    return map.read([](const MapFile& file) { return file.graph().part_count(); });
  });
  module.def("graph_edit", graph_edit);
  module.def("graph_set_weights", graph_set_weights);
  module.def("graph_prepare", graph_prepare);
}

}  // namespace cairnway::python
