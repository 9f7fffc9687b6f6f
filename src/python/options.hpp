// The keyword arguments that several calls share. Each reader leaves `finish` to its caller.
#pragma once

#include "python/map.hpp"

namespace cairnway::python {

Movement read_movement(const Map& map, Options& given);
std::vector<Cell> read_blocked(const Map& map, Options& given);
PathOptions read_grid_path_options(const Map& map, Options& given);
FieldOptions read_field_options(const Map& map, Options& given);

GraphPathOptions read_graph_path_options(Options& given);
DistanceOptions read_distance_options(Options& given);

MeshAgent read_mesh_agent(Options& given);
MeshPathOptions read_mesh_path_options(Options& given);

/// Reads all the keyword arguments of a call with one of the above.
template <class Value>
Value read_all(Value (*reader)(Options&), const nb::dict& keywords) {
  Options given(keywords);
  Value value = reader(given);
  given.finish();
  return value;
}

template <class Value>
Value read_all(Value (*reader)(const Map&, Options&), const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  Value value = reader(map, given);
  given.finish();
  return value;
}

}  // namespace cairnway::python
