// The questions that a graph answers.
#include "cairnway/engine/negative_cycle.hpp"
#include "cairnway/io/matrix_file.hpp"
#include "python/arrays.hpp"
#include "python/nodes.hpp"
#include "python/options.hpp"

namespace cairnway::python {
namespace {

nb::object nodes_or_none(std::span<const NodeId> nodes) {
  return nodes.empty() ? nb::object(nb::none()) : nodes_array(nodes);
}

/// The status, method and cycle, with which every answer begins.
nb::tuple graph_outcome(const GraphAnswer& answer) {
  check_answer(answer);
  return nb::make_tuple(
      name_object(answer.status), name_object(answer.method), nodes_or_none(answer.cycle),
      answer.cycle.empty() ? nb::object(nb::none()) : cost_object(answer.cycle_cost));
}

nb::object weights_array(std::span<const GraphCost> weights) {
  if (weights.empty() || !weights.front().is_whole()) {
    const NewArray<double> reals({weights.size()});
    std::ranges::transform(weights, reals.items, [](GraphCost one) { return one.value(); });
    return reals.object;
  }
  const NewArray<std::int64_t> wholes({weights.size()});
  std::ranges::transform(weights, wholes.items, [](GraphCost one) { return one.whole(); });
  return wholes.object;
}

nb::tuple route_answer(const GraphAnswer& answer, const GraphRoute& route, bool optimal,
                       std::uint64_t expanded = 0, std::span<const NodeId> trace = {}) {
  return nb::make_tuple(graph_outcome(answer), cost_object(route.cost), nodes_array(route.nodes),
                        copy_array(ItemType::uint32, {route.edges.size()}, route.edges.data()),
                        weights_array(route.weights), optimal, expanded, nodes_or_none(trace));
}

nb::tuple graph_path_answer(const GraphPath& path) {
  return route_answer(path, path, path.optimal, path.expanded, path.expanded_nodes);
}

double graph_path_steps(const Map& map, const GraphPathOptions& options) {
  return options.max_stops ? map.search_steps() * (static_cast<double>(*options.max_stops) + 1)
                           : map.path_steps(options.method);
}

double steps_from_every_node(const Map& map) {
  return map.search_steps() * map.facts().graph().graph().node_count();
}

nb::tuple graph_find_path(const Map& map, NodeId start, NodeId goal, const nb::dict& keywords) {
  const GraphPathOptions options = read_all(read_graph_path_options, keywords);
  const GraphPath path =
      map.read({graph_path_steps(map, options)}, [=](const MapFile& file, const Job& job) {
        return file.graph().find_path(start, goal, options, job);
      });
  map.note_method(path.method);
  return graph_path_answer(path);
}

nb::tuple graph_find_nearest(const Map& map, nb::handle from, nb::handle to,
                             const nb::dict& keywords) {
  const GraphPathOptions options = read_all(read_graph_path_options, keywords);
  const auto find = [starts = nodes_of(map, from), goals = nodes_of(map, to), options](
                        const MapFile& file, const Job& job) {
    return file.graph().find_path_to_nearest(starts, goals, options, job);
  };
  return graph_path_answer(map.read({graph_path_steps(map, options)}, find));
}

nb::list graph_find_paths(const Map& map, nb::handle from, nb::handle to,
                          const nb::dict& keywords) {
  const std::vector<NodeId> starts = nodes_of(map, from);
  const std::vector<NodeId> goals = nodes_of(map, to);
  check_trip_counts(starts.size(), goals.size());
  std::vector<GraphTrip> trips(starts.size());
  for (std::size_t index = 0; index < trips.size(); ++index) {
    trips[index] = {starts[index], goals[index]};
  }
  Options given(keywords);
  const GraphPathOptions options = read_graph_path_options(given);
  const Effort effort{graph_path_steps(map, options) * trips.size(), read_threads(given)};
  given.finish();
  const auto paths =
      map.read(effort, [trips = std::move(trips), options](const MapFile& file, const Job& job) {
        return file.graph().find_paths(trips, options, job);
      });
  check_answers(paths);
  nb::list answers;
  for (const GraphPath& path : paths) {
    answers.append(graph_path_answer(path));
  }
  return answers;
}

nb::object graph_cost(const Map& map, NodeId start, NodeId goal) {
  const auto find = [=](const MapFile& file, const Job& job) {
    return file.graph().cost(start, goal, job);
  };
  return cost_object(checked(map.read({map.path_steps(Method::automatic)}, find)));
}

nb::tuple graph_k_shortest(const Map& map, NodeId start, NodeId goal, const nb::dict& keywords) {
  Options given(keywords);
  std::uint64_t count = default_route_count;
  given.read("count", count);
  // Each route may need a search from each of its nodes.
  const Effort effort{steps_from_every_node(map) * static_cast<double>(count)};
  const GraphRoutes found = map.read(effort, [=](const MapFile& file, const Job& job) {
    return file.graph().k_shortest(start, goal, count, job);
  });
  nb::list routes;
  for (const GraphRoute& route : found.routes) {
    routes.append(route_answer(found, route, routes.empty()));
  }
  return nb::make_tuple(graph_outcome(found), routes);
}

nb::tuple graph_most_probable(const Map& map, NodeId start, NodeId goal) {
  const ProbablePath path =
      map.read({map.search_steps()}, [=](const MapFile& file, const Job& job) {
        return file.graph().most_probable(start, goal, job);
      });
  return nb::make_tuple(route_answer(path, path, true), path.probability,
                        path ? path.log10_probability : unbounded<double>);
}

nb::object predecessors_array(LargeVector<NodeId> nodes, bool wanted, Extents extents) {
  return wanted ? adopt_array<std::int32_t>(std::move(nodes), extents) : nb::object(nb::none());
}

nb::tuple graph_distances(const Map& map, nb::handle from, const nb::dict& keywords) {
  const DistanceOptions options = read_all(read_distance_options, keywords);
  const auto find = [starts = nodes_of(map, from), options](const MapFile& file, const Job& job) {
    return file.graph().distances(starts, options, job);
  };
  GraphDistances found = map.read({map.search_steps()}, find);
  const nb::tuple outcome = graph_outcome(found);
  const std::size_t count = found.distances.size();
  return nb::make_tuple(
      outcome, cost_array(std::move(found.distances), {count}),
      predecessors_array(std::move(found.predecessors), options.predecessors, {count}));
}

/// What a matrix is asked.
struct MatrixQuestion {
  MatrixQuestion(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords)
      : starts(nodes_of(map, from)), goals(nodes_of(map, to)) {
    Options given(keywords);
    options = read_distance_options(given);
    const bool is_all_pairs = options.method == Method::floyd_warshall;
    effort = {is_all_pairs || options.method == Method::indexed
                  ? unknown_steps
                  : map.search_steps() * starts.size(),
              read_threads(given)};
    given.finish();
  }

  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  DistanceOptions options;
  Effort effort;
};

nb::tuple graph_matrix(const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
  const MatrixQuestion asked(map, from, to, keywords);
  GraphMatrix found = map.read(asked.effort, [asked](const MapFile& file, const Job& job) {
    return file.graph().matrix(asked.starts, asked.goals, asked.options, job);
  });
  const nb::tuple outcome = graph_outcome(found);
  const std::size_t rows = asked.starts.size();
  return nb::make_tuple(
      outcome, cost_array(std::move(found.costs), {rows, asked.goals.size()}),
      predecessors_array(std::move(found.predecessors), asked.options.predecessors,
                         {rows, map.facts().graph().graph().node_count()}));
}

nb::tuple graph_write_matrix(const Map& map, nb::handle name, nb::handle from, nb::handle to,
                             const nb::dict& keywords) {
  const MatrixQuestion asked(map, from, to, keywords);
  if (asked.options.predecessors) {
    refuse({"a matrix that is written to a file has no predecessors"});
  }
  const auto write = [asked, path = read<std::filesystem::path>(name, "file")](const MapFile& file,
                                                                               const Job& job) {
    const GraphMap& graph = file.graph();
    MatrixFile out =
        checked_output(MatrixFile::create(path, graph.graph(), asked.starts, asked.goals));
    Result<> written;
    const auto write_block = [&](const GraphMatrix& block) { return written = out.write(block); };
    GraphAnswer answer =
        graph.stream_matrix(asked.starts, asked.goals, write_block, asked.options, job);
    checked_output(written);
    if (!is_refusal(answer.status) && !job.cancelled()) {
      checked_output(out.commit());
    }
    return answer;
  };
  return graph_outcome(map.read(asked.effort, write));
}

nb::tuple graph_network_delay(const Map& map, nb::handle from, nb::handle name) {
  const auto find = [starts = nodes_of(map, from), method = read<Method>(name, "method")](
                        const MapFile& file, const Job& job) {
    return file.graph().network_delay(starts, method, job);
  };
  const NetworkDelay delay = map.read({map.search_steps()}, find);
  return nb::make_tuple(graph_outcome(delay), cost_object(delay.cost),
                        static_cast<std::int32_t>(delay.node));
}

nb::tuple graph_negative_cycle(const Map& map) {
  return graph_outcome(map.read({map.search_steps()}, [](const MapFile& file, const Job& job) {
    return find_negative_cycle(file.graph(), job);
  }));
}

nb::tuple graph_fewest_neighbours(const Map& map, nb::handle limit, const nb::dict& keywords) {
  Options given(keywords);
  Method method = Method::automatic;
  given.read("method", method);
  const auto find = [threshold = read<GraphCost>(limit, "threshold"), method](const MapFile& file,
                                                                              const Job& job) {
    return file.graph().fewest_neighbours(threshold, method, job);
  };
  const NeighbourCounts found = map.read({steps_from_every_node(map), read_threads(given)}, find);
  return nb::make_tuple(graph_outcome(found), static_cast<std::int32_t>(found.node),
                        copy_array(ItemType::int32, {found.counts.size()}, found.counts.data()));
}

}  // namespace

void bind_graph_queries(nb::module_& module) {
  module.def("graph_find_path", graph_find_path);
  module.def("graph_find_named_path",
             [](const Map& map, nb::handle from, nb::handle to, const nb::dict& keywords) {
               const NodeId start = find_node(map, from);
               return graph_find_path(map, start, find_node(map, to), keywords);
             });
  module.def("graph_find_nearest", graph_find_nearest);
  module.def("graph_find_paths", graph_find_paths);
  module.def("graph_cost", graph_cost);
  module.def("graph_k_shortest", graph_k_shortest);
  module.def("graph_most_probable", graph_most_probable);
  module.def("graph_distances", graph_distances);
  module.def("graph_matrix", graph_matrix);
  module.def("graph_write_matrix", graph_write_matrix);
  module.def("graph_network_delay", graph_network_delay);
  module.def("graph_negative_cycle", graph_negative_cycle);
  module.def("graph_fewest_neighbours", graph_fewest_neighbours);
}

}  // namespace cairnway::python
