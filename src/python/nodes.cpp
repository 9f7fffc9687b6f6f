#include "python/nodes.hpp"

#include "python/arrays.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

nb::object find_nodes(const Map& map, nb::handle given) {
  std::vector<NodeId> nodes;
  for (const nb::handle item : given) {
    nodes.push_back(find_node(map, item));
  }
  return nodes_array(nodes);
}

nb::object node_names(const Map& map, nb::handle array) {
  const NodeNames& names = map.facts().graph().graph().header().names;
  const std::vector<NodeId> nodes = nodes_of(map, array);
  nb::object listed = own(PyList_New(std::ssize(nodes)));
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    nb::object name = names.kind() == NodeNames::Kind::texts
                          ? text_object(names.text(nodes[index]))
                          : cost_object(names.number(nodes[index]));
    PyList_SET_ITEM(listed.ptr(), index, name.release().ptr());
  }
  return listed;
}

nb::list node_labels(const Map& map, nb::handle array) {
  const std::vector<std::string>& labels = map.facts().graph().graph().header().labels;
  nb::list listed;
  for (const NodeId node : nodes_of(map, array)) {
    listed.append(text_object(labels.empty() ? std::string_view() : labels[node]));
  }
  return listed;
}

nb::object node_coordinates(const Map& map) {
  const std::vector<Point>& points = map.facts().graph().graph().header().coordinates;
  return points.empty() ? nb::object(nb::none())
                        : copy_array(ItemType::float64, {points.size(), 2}, points.data());
}

}  // namespace

NodeId find_node(const Map& map, nb::handle given) {
  const Graph& graph = map.facts().graph().graph();
  if (PyIndex_Check(given.ptr())) {
    return checked(graph.find(read<std::int64_t>(given, "a node")));
  }
  if (const Place* const place = as_place(given)) {
    const bool is_row = place->by_cell && place->own == place->cell;
    if (is_row && !map.facts().frame) {
      mismatch("a point on a graph that is not a raster's", "xy(x, y)", given);
    }
    return map.snap(is_row ? map.units().point_out(place->cell) : place->own);
  }
  if (PyFloat_Check(given.ptr())) {
    return checked(graph.find(number_text(read<double>(given, "a node"))));
  }
  if (!PyUnicode_Check(given.ptr())) {
    mismatch("a node", "its name, its number or xy(x, y) near it", given);
  }
  return checked(graph.find(read<std::string>(given, "a node")));
}

std::vector<NodeId> nodes_of(const Map& map, nb::handle array) {
  const auto given = items_of<std::int32_t>(array);
  std::vector<NodeId> nodes(given.begin(), given.end());
  const NodeId count = map.facts().graph().graph().node_count();
  for (const NodeId node : nodes) {
    if (node >= count) {
      refuse({"there is no node at position " + std::to_string(static_cast<std::int32_t>(node)),
              Status::invalid_node});
    }
  }
  return nodes;
}

nb::object nodes_array(std::span<const NodeId> nodes) {
  return copy_array(ItemType::int32, {nodes.size()}, nodes.data());
}

GraphRoute route_of(const Map& map, nb::handle parts) {
  const auto edges = items_of<std::int64_t>(parts[1]);
  GraphRoute route{
      read<GraphCost>(parts[2], "a cost"), nodes_of(map, parts[0]), {edges.begin(), edges.end()}};
  if (!route.edges.empty() && route.edges.size() + 1 != route.nodes.size()) {
    refuse({"a route must have one edge fewer than it has nodes"});
  }
  return route;
}

void bind_nodes(nb::module_& module) {
  module.def("find_node", find_node);
  module.def("find_nodes", find_nodes);
  module.def("node_names", node_names);
  module.def("node_labels", node_labels);
  module.def("node_coordinates", node_coordinates);
}

}  // namespace cairnway::python
