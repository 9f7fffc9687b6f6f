#include "capi/graph_options.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

GraphPathOptions read_route_options(Call& call, const cairnway_graph_options& given) {
  GraphPathOptions options{.method = call.enumerator<Method>(given.method),
                           .max_cost = from_c(given.max_cost),
                           .budget = given.budget,
                           .trace = given.trace != nullptr};
  if (given.max_stops != CAIRNWAY_UNLIMITED) {
    options.max_stops = given.max_stops;
  }
  return options;
}

cairnway_path graph_summary(const GraphPath& path) {
  cairnway_path summary = summary_of(path);
  summary.node_count = static_cast<std::uint32_t>(path.nodes.size());
  return summary;
}

/// A route of a question that is always answered exactly, and counts no expansions.
GraphPath exact_path(const GraphAnswer& answer, GraphRoute route, bool is_cheapest = true) {
  return {answer, std::move(route), is_cheapest};
}

void write_routes(Call& call, std::span<const GraphPath> paths, cairnway_ids* nodes,
                  cairnway_steps* steps) {
  write_joined(call, nodes, paths, &GraphPath::nodes, "nodes");
  std::size_t count = 0;
  for (const GraphPath& path : paths) {
    count += path.edges.size();
  }
  const auto room = call.room(steps, count, "steps");
  for (std::size_t next = 0, index = 0; next < room.size(); ++index) {
    const GraphPath& path = paths[index];
    for (std::size_t step = 0; step < path.edges.size(); ++step) {
      room[next++] = {to_c(path.weights[step]), path.edges[step]};
    }
  }
}

void write_graph_path(Call& call, const GraphPath& found, const cairnway_graph_options& given,
                      cairnway_path* path, cairnway_ids* nodes, cairnway_steps* steps) {
  put(path, graph_summary(found));
  write_routes(call, {&found, 1}, nodes, steps);
  call.write(given.trace, found.expanded_nodes, "trace");
  end_answer(call, found, given);
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_graph_find_path(const cairnway_map* map, std::uint32_t start,
                                         std::uint32_t goal, const cairnway_graph_options* options,
                                         cairnway_path* path, cairnway_ids* nodes,
                                         cairnway_steps* steps) {
  const cairnway_graph_options given = or_default(options);
  if (given.search == nullptr) {
    return cairnway_graph_find_path_to_nearest(map, &start, 1, &goal, 1, &given, path, nodes,
                                               steps);
  }
  clear(path, nodes, steps, given.trace, given.cycle);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const GraphPathOptions how = read_route_options(call, given);
    if (call.ok()) {
      with_scratch(given.search->graph, [&](GraphScratch& scratch) {
        graph.find_path(start, goal, how, scratch.search, scratch.path);
        write_graph_path(call, scratch.path, given, path, nodes, steps);
      });
    }
  });
}

cairnway_status cairnway_graph_find_path_to_nearest(
    const cairnway_map* map, const std::uint32_t* starts, std::size_t start_count,
    const std::uint32_t* goals, std::size_t goal_count, const cairnway_graph_options* options,
    cairnway_path* path, cairnway_ids* nodes, cairnway_steps* steps) {
  const cairnway_graph_options given = or_default(options);
  clear(path, nodes, steps, given.trace, given.cycle);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    call.refuse(given.search != nullptr, "search");
    const GraphPathOptions how = read_route_options(call, given);
    const auto from = call.list(starts, start_count, "starts");
    const auto to = call.list(goals, goal_count, "goals");
    if (call.ok()) {
      write_graph_path(call, graph.find_path_to_nearest(from, to, how), given, path, nodes, steps);
    }
  });
}

cairnway_status cairnway_graph_find_paths(const cairnway_map* map, const std::uint32_t* starts,
                                          const std::uint32_t* goals, std::size_t count,
                                          const cairnway_graph_options* options,
                                          const cairnway_job* job, cairnway_paths* paths,
                                          cairnway_ids* nodes, cairnway_steps* steps) {
  clear(paths, nodes, steps);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const cairnway_graph_options given = or_default(options);
    call.refuse(given.search != nullptr, "search");
    call.refuse(given.trace != nullptr, "trace");
    call.refuse(given.cycle != nullptr, "cycle");
    const GraphPathOptions how = read_route_options(call, given);
    const auto trips = read_trips<GraphTrip>(call, starts, goals, count);
    if (!call.ok()) {
      return;
    }
    const std::vector<GraphPath> found = graph.find_paths(trips, how, job_of(job));
    write_each(call, paths, found, graph_summary, "paths");
    write_routes(call, found, nodes, steps);
    end_batch(call, found);
  });
}

cairnway_status cairnway_graph_cost(const cairnway_map* map, std::uint32_t start,
                                    std::uint32_t goal, cairnway_cost* cost) {
  put(cost, to_c(GraphCost()));
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    if (const Result<GraphCost> found = graph.cost(start, goal); call.check(found)) {
      put(cost, to_c(*found));
      call.end(found->is_unreachable() ? Status::unreachable : Status::ok);
    }
  });
}

cairnway_status cairnway_graph_k_shortest(const cairnway_map* map, std::uint32_t start,
                                          std::uint32_t goal, std::size_t count,
                                          const cairnway_job* job, cairnway_paths* paths,
                                          cairnway_ids* nodes, cairnway_steps* steps) {
  clear(paths, nodes, steps);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    GraphRoutes found = graph.k_shortest(start, goal, count, job_of(job));
    std::vector<GraphPath> routes;
    routes.reserve(found.routes.size());
    for (GraphRoute& route : found.routes) {
      routes.push_back(exact_path(found, std::move(route), routes.empty()));
    }
    write_each(call, paths, routes, graph_summary, "paths");
    write_routes(call, routes, nodes, steps);
    call.end(found.status, found.message);
  });
}

cairnway_status cairnway_graph_most_probable(const cairnway_map* map, std::uint32_t start,
                                             std::uint32_t goal, cairnway_path* path,
                                             double* log10_probability, cairnway_ids* nodes,
                                             cairnway_steps* steps) {
  clear(path, log10_probability, nodes, steps);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const ProbablePath found = graph.most_probable(start, goal);
    put(log10_probability, found.log10_probability);
    write_graph_path(call, exact_path(found, found), {}, path, nodes, steps);
  });
}
