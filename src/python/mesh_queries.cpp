// The questions that a mesh answers.
#include "cairnway/engine/mesh_matrix.hpp"
#include "python/arrays.hpp"
#include "python/options.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

nb::tuple mesh_path_answer(const Map& map, const MeshPath& path) {
  check_answer(path);
  nb::list links;
  for (const LinkStep step : path.links) {
    links.append(nb::make_tuple(step.point, step.link));
  }
  return nb::make_tuple(name_object(path.status), path.points.empty() ? wall : path.cost,
                        name_object(path.method), path.optimal, path.expanded,
                        positions_array(map, path.points), links, text_object(path.message));
}

nb::tuple mesh_find_path(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Position start = mesh_position(map, from, "start");
  const Position goal = mesh_position(map, to, "goal");
  MeshPathOptions options = read_all(read_mesh_path_options, keywords);
  const Effort effort{map.path_steps(options.method)};
  const MeshPath path = map.read(
      effort, [start, goal, options = std::move(options)](const MapFile& file, const Job& job) {
        return file.mesh().find_path(start, goal, options, job);
      });
  map.note_method(path.method);
  return mesh_path_answer(map, path);
}

nb::tuple mesh_find_nearest(const Map& map, nb::handle from, nb::handle to,
                            const nb::dict& keywords) {
  const Position start = mesh_position(map, from, "start");
  const std::vector<Position> goals = mesh_positions(map, to, "goals");
  const MeshPathOptions options = read_all(read_mesh_path_options, keywords);
  const auto find = [=](const MapFile& file, const Job& job) {
    return file.mesh().find_path_to_nearest(start, goals, options, job);
  };
  return mesh_path_answer(map, map.read({map.path_steps(options.method) * goals.size()}, find));
}

nb::list mesh_find_paths(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const std::vector<Position> starts = mesh_positions(map, from, "starts");
  const std::vector<Position> goals = mesh_positions(map, to, "goals");
  check_trip_counts(starts.size(), goals.size());
  std::vector<MeshTrip> trips(starts.size());
  for (std::size_t index = 0; index < trips.size(); ++index) {
    trips[index] = {starts[index], goals[index]};
  }
  Options given(keywords);
  const MeshPathOptions options = read_mesh_path_options(given);
  const Effort effort{map.path_steps(options.method) * trips.size(), read_threads(given)};
  given.finish();
  const auto paths =
      map.read(effort, [trips = std::move(trips), options](const MapFile& file, const Job& job) {
        return file.mesh().find_paths(trips, options, job);
      });
  check_answers(paths);
  nb::list answers;
  for (const MeshPath& path : paths) {
    answers.append(mesh_path_answer(map, path));
  }
  return answers;
}

nb::object mesh_matrix(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const std::vector<Position> starts = mesh_positions(map, from, "starts");
  const std::vector<Position> goals = mesh_positions(map, to, "goals");
  Options given(keywords);
  MeshPathOptions options{.agent = read_mesh_agent(given)};
  given.read("method", options.method);
  const Effort effort{map.path_steps(options.method) * starts.size() * goals.size(),
                      read_threads(given)};
  given.finish();
  auto costs = checked(map.read(effort, [=](const MapFile& file, const Job& job) {
    return cost_matrix(file.mesh(), starts, goals, options, job);
  }));
  return adopt_array<double>(std::move(costs), {starts.size(), goals.size()});
}

nb::tuple mesh_line(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Position start = mesh_position(map, from, "start");
  const Position goal = mesh_position(map, to, "goal");
  const MeshAgent agent = read_all(read_mesh_agent, keywords);
  const MeshLine line =
      map.read([&](const MapFile& file) { return file.mesh().line(start, goal, agent); });
  check_answer(line);
  const auto if_hit = [&](Position position) {
    return line.hit ? nb::object(position_object(map, position)) : nb::object(nb::none());
  };
  return nb::make_tuple(name_object(line.status), line ? line.cost : wall,
                        if_hit(line.hit.value_or(Position())), if_hit(line.normal));
}

using PlaceQuery = FunctionRef<MeshPlace(const MeshMap&, const MeshAgent&)>;

nb::tuple find_mesh_place(const Map& map, const nb::dict& keywords, PlaceQuery find) {
  const MeshAgent agent = read_all(read_mesh_agent, keywords);
  std::string terrain;
  const MeshPlace place = map.read([&](const MapFile& file) {
    MeshPlace found = find(file.mesh(), agent);
    if (const Mesh& mesh = file.mesh().mesh(); found) {
      terrain = mesh.areas()[mesh.polygons()[found.point.polygon].area].name;
    }
    return found;
  });
  check_answer(place);
  return nb::make_tuple(
      name_object(place.status),
      place ? nb::object(position_object(map, place.position)) : nb::object(nb::none()),
      place ? place.distance : wall, text_object(terrain));
}

nb::tuple mesh_nearest(const Map& map, nb::handle given, const nb::dict& keywords) {
  const Position point = mesh_position(map, given, "point");
  return find_mesh_place(map, keywords, [point](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.nearest(point, agent);
  });
}

nb::tuple mesh_height(const Map& map, nb::handle given, const nb::dict& keywords) {
  const Position point = mesh_position(map, given, "point");
  return find_mesh_place(map, keywords, [point](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.height(point, agent);
  });
}

nb::tuple mesh_slide(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const Position start = mesh_position(map, from, "start");
  const Position goal = mesh_position(map, to, "goal");
  return find_mesh_place(map, keywords, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.slide(start, goal, agent);
  });
}

nb::tuple mesh_random_point(const Map& map, nb::handle from, nb::handle given_seed, double range,
                            const nb::dict& keywords) {
  const Position start = mesh_position(map, from, "start");
  const auto seed = read<std::uint64_t>(given_seed, "seed");
  return find_mesh_place(map, keywords, [&](const MeshMap& mesh, const MeshAgent& agent) {
    return mesh.random_point(start, seed, range, agent);
  });
}

}  // namespace

void bind_mesh_queries(nb::module_& module) {
  module.def("mesh_find_path", mesh_find_path);
  module.def("mesh_find_nearest", mesh_find_nearest);
  module.def("mesh_find_paths", mesh_find_paths);
  module.def("mesh_matrix", mesh_matrix);
  module.def("mesh_line", mesh_line);
  module.def("mesh_nearest", mesh_nearest);
  module.def("mesh_height", mesh_height);
  module.def("mesh_slide", mesh_slide);
  module.def("mesh_random_point", mesh_random_point);
}

}  // namespace cairnway::python
