// A graph's nodes, which cross to and from Python as positions.
#pragma once

#include "python/map.hpp"

namespace cairnway::python {

/// A node by its number, its name or a point near it.
NodeId find_node(const Map& map, nb::handle given);
/// Positions from an array of int32, each of which is checked.
std::vector<NodeId> nodes_of(const Map& map, nb::handle array);
/// An array of int32, in which `no_node` is -1.
nb::object nodes_array(std::span<const NodeId> nodes);
/// A route from its arrays of nodes and of edges, and its cost.
GraphRoute route_of(const Map& map, nb::handle parts);

}  // namespace cairnway::python
