#include "cairnway/engine/negative_cycle.hpp"
#include "capi/graph_options.hpp"
#include "capi/search.hpp"

namespace cairnway::capi {
namespace {

/// Where a call wants distances, or the rows of a matrix.
struct CostOutputs {
  cairnway_doubles* costs;
  cairnway_wholes* wholes;
  cairnway_ids* predecessors;
};

DistanceOptions read_distance_options(Call& call, const cairnway_graph_options& given) {
  call.refuse(given.max_stops != CAIRNWAY_UNLIMITED, "max_stops");
  call.refuse(given.budget != unlimited, "budget");
  call.refuse(given.trace != nullptr, "trace");
  return {.method = call.enumerator<Method>(given.method), .max_cost = from_c(given.max_cost)};
}

/// For questions that take nothing but a method.
Method read_method(Call& call, const cairnway_graph_options& given) {
  const DistanceOptions options = read_distance_options(call, given);
  call.refuse(!options.max_cost.is_unreachable(), "max_cost");
  call.refuse(given.search != nullptr, "search");
  return options.method;
}

template <class Number>
std::int64_t whole_entry(Number entry) {
  const GraphCost cost = cost_of(entry);
  if (cost.is_whole()) {
    return cost.whole();
  }
  return cost.is_unreachable() ? no_route<std::int64_t> : unbounded<std::int64_t>;
}

void write_costs(Call& call, const CostArray& costs, std::span<const NodeId> predecessors,
                 const CostOutputs& outputs) {
  const auto write = [&]<class Number>(const LargeVector<Number>& entries) {
    const auto value_of = [](Number entry) { return cost_of(entry).value(); };
    write_each(call, outputs.costs, entries, value_of, "costs");
    if constexpr (!std::is_floating_point_v<Number>) {
      write_each(call, outputs.wholes, entries, whole_entry<Number>, "wholes");
    } else if (outputs.wholes != nullptr && !entries.empty()) {
      call.fail("'wholes' cannot hold the costs of a graph whose weights are not whole");
    }
  };
  std::visit(write, costs.storage());
  call.write(outputs.predecessors, predecessors, "predecessors");
}

/// The checked arguments of a matrix.
struct MatrixRequest {
  std::vector<NodeId> starts;
  std::vector<NodeId> goals;
  DistanceOptions options;
};

std::vector<NodeId> read_ends(Call& call, const GraphMap& graph, const std::uint32_t* nodes,
                              std::size_t count, const char* name) {
  return nodes == nullptr && count == 0 ? graph.all_nodes() : call.copy<NodeId>(nodes, count, name);
}

DistanceOptions read_matrix_options(Call& call, const cairnway_graph_options& given,
                                    const CostOutputs& outputs) {
  call.refuse(given.search != nullptr, "search");
  DistanceOptions options = read_distance_options(call, given);
  options.predecessors = outputs.predecessors != nullptr;
  return options;
}

/// Writes each block of rows into the caller's buffers, and tells the caller's sink.
GraphAnswer stream_blocks(Call& call, const GraphMap& graph, const MatrixRequest& request,
                          const Job& job, const CostOutputs& outputs,
                          FunctionRef<cairnway_status(const GraphMatrix&)> sink) {
  const auto deliver = [&](const GraphMatrix& block) -> Result<> {
    write_costs(call, block.costs, block.predecessors, outputs);
    cairnway_set_last_error(call.ok() ? "the sink ended the call" : cairnway_last_error());
    if (const cairnway_status status = call.ok() ? sink(block) : CAIRNWAY_OK;
        status != CAIRNWAY_OK) {
      call.fail(cairnway_last_error(), status);
    }
    return call.ok() ? Result<>() : Error();
  };
  return graph.stream_matrix(request.starts, request.goals, deliver, request.options, job);
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_graph_distances(const cairnway_map* map, const std::uint32_t* starts,
                                         std::size_t count, const cairnway_graph_options* options,
                                         const cairnway_job* job, cairnway_doubles* costs,
                                         cairnway_wholes* wholes, cairnway_ids* predecessors) {
  const cairnway_graph_options given = or_default(options);
  clear(costs, wholes, predecessors, given.cycle);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    DistanceOptions how = read_distance_options(call, given);
    how.predecessors = predecessors != nullptr;
    const auto from = call.list(starts, count, "starts");
    const auto answer_in = [&](GraphDistances& found) {
      graph.distances(from, how, found, job_of(job));
      write_costs(call, found.distances, found.predecessors, {costs, wholes, predecessors});
      end_answer(call, found, given);
    };
    if (call.ok() && given.search != nullptr) {
      with_scratch(given.search->graph, [&](GraphScratch& kept) { answer_in(kept.distances); });
    } else if (call.ok()) {
      GraphDistances found;
      answer_in(found);
    }
  });
}

cairnway_status cairnway_graph_matrix(const cairnway_map* map, const std::uint32_t* starts,
                                      std::size_t start_count, const std::uint32_t* goals,
                                      std::size_t goal_count, const cairnway_graph_options* options,
                                      const cairnway_job* job, cairnway_doubles* costs,
                                      cairnway_wholes* wholes, cairnway_ids* predecessors) {
  const cairnway_graph_options given = or_default(options);
  const CostOutputs outputs{costs, wholes, predecessors};
  clear(costs, wholes, predecessors, given.cycle);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const auto from = read_ends(call, graph, starts, start_count, "starts");
    const auto to = read_ends(call, graph, goals, goal_count, "goals");
    const DistanceOptions how = read_matrix_options(call, given, outputs);
    if (call.ok()) {
      const GraphMatrix found = graph.matrix(from, to, how, job_of(job));
      write_costs(call, found.costs, found.predecessors, outputs);
      end_answer(call, found, given);
    }
  });
}

cairnway_status cairnway_graph_stream_matrix(const cairnway_map* map, const std::uint32_t* starts,
                                             std::size_t start_count, const std::uint32_t* goals,
                                             std::size_t goal_count,
                                             const cairnway_graph_options* options,
                                             const cairnway_job* job, cairnway_doubles* costs,
                                             cairnway_wholes* wholes, cairnway_ids* predecessors,
                                             cairnway_row_sink sink, void* user) {
  const cairnway_graph_options given = or_default(options);
  const CostOutputs outputs{costs, wholes, predecessors};
  clear(costs, wholes, predecessors, given.cycle);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const MatrixRequest request{read_ends(call, graph, starts, start_count, "starts"),
                                read_ends(call, graph, goals, goal_count, "goals"),
                                read_matrix_options(call, given, outputs)};
    if (sink == nullptr) {
      call.require(nullptr, "sink");
    } else if (call.ok()) {
      const auto tell = [&](const GraphMatrix& block) {
        return sink(user, block.first_row, block.rows);
      };
      end_answer(call, stream_blocks(call, graph, request, job_of(job), outputs, tell), given);
    }
  });
}

cairnway_status cairnway_graph_network_delay(const cairnway_map* map, const std::uint32_t* starts,
                                             std::size_t count,
                                             const cairnway_graph_options* options,
                                             cairnway_cost* cost, std::uint32_t* node) {
  const cairnway_graph_options given = or_default(options);
  clear(given.cycle);
  put(cost, to_c(GraphCost()));
  put(node, CAIRNWAY_NO_ID);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const Method method = read_method(call, given);
    const auto from = call.list(starts, count, "starts");
    if (call.ok()) {
      const NetworkDelay found = graph.network_delay(from, method);
      put(cost, to_c(found.cost));
      put(node, found.node);
      end_answer(call, found, given);
    }
  });
}

cairnway_status cairnway_graph_negative_cycle(const cairnway_map* map, const cairnway_job* job,
                                              cairnway_ids* cycle, cairnway_cost* cost) {
  clear(cycle, cost);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const GraphAnswer found = find_negative_cycle(graph, job_of(job));
    put(cost, to_c(found.cycle_cost));
    call.write(cycle, found.cycle, "cycle");
    call.end(found.status, found.message);
  });
}

cairnway_status cairnway_graph_fewest_neighbours(const cairnway_map* map, cairnway_cost threshold,
                                                 const cairnway_graph_options* options,
                                                 const cairnway_job* job, std::uint32_t* node,
                                                 cairnway_ids* counts) {
  const cairnway_graph_options given = or_default(options);
  clear(counts, given.cycle);
  put(node, CAIRNWAY_NO_ID);
  return on_graph(map, [&](Call& call, GraphMap& graph) {
    const Method method = read_method(call, given);
    if (call.ok()) {
      const NeighbourCounts found = graph.fewest_neighbours(from_c(threshold), method, job_of(job));
      put(node, found.node);
      call.write(counts, found.counts, "counts");
      end_answer(call, found, given);
    }
  });
}
