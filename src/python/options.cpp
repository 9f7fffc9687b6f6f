#include "python/options.hpp"

#include "python/places.hpp"

namespace cairnway::python {

Movement read_movement(const Map& map, Options& given) {
  Movement movement;
  given.read("diagonal", movement.diagonal);
  given.read("metric", movement.metric);
  given.read("terrain", movement.terrain);
  given.read("size", movement.size);
  given.read("radius", movement.radius);
  movement.radius = map.units().cost_in(movement.radius);
  return movement;
}

std::vector<Cell> read_blocked(const Map& map, Options& given) {
  const nb::handle blocked = given.take("blocked");
  return blocked.is_valid() ? grid_cells(map, blocked, "blocked") : std::vector<Cell>();
}

PathOptions read_grid_path_options(const Map& map, Options& given) {
  PathOptions options{.movement = read_movement(map, given), .blocked = read_blocked(map, given)};
  given.read("method", options.method);
  given.read("smooth", options.smooth);
  given.read("closest", options.closest);
  given.read("budget", options.budget);
  given.read("turns_only", options.turns_only);
  given.read("trace", options.trace);
  return options;
}

FieldOptions read_field_options(const Map& map, Options& given) {
  FieldOptions options{.movement = read_movement(map, given), .blocked = read_blocked(map, given)};
  given.read("max_cost", options.max_cost);
  options.max_cost = map.units().cost_in(options.max_cost);
  return options;
}

GraphPathOptions read_graph_path_options(Options& given) {
  GraphPathOptions options;
  given.read("method", options.method);
  given.read("max_stops", options.max_stops);
  given.read("max_cost", options.max_cost);
  given.read("budget", options.budget);
  given.read("trace", options.trace);
  return options;
}

DistanceOptions read_distance_options(Options& given) {
  DistanceOptions options;
  given.read("method", options.method);
  given.read("max_cost", options.max_cost);
  given.read("predecessors", options.predecessors);
  return options;
}

MeshAgent read_mesh_agent(Options& given) {
  MeshAgent agent;
  given.read("radius", agent.radius);
  given.read("terrain", agent.terrain);
  given.read("snap", agent.snap);
  return agent;
}

MeshPathOptions read_mesh_path_options(Options& given) {
  MeshPathOptions options{.agent = read_mesh_agent(given)};
  given.read("method", options.method);
  given.read("closest", options.closest);
  given.read("budget", options.budget);
  return options;
}

}  // namespace cairnway::python
