#include "cairnway/graph/implicit.hpp"

#include "cairnway/core/method.hpp"
#include "capi/convert.hpp"

/// The moves from one node. They are collected first, so that nothing unwinds through the host.
// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_moves {
  struct Move {
    std::int64_t next;
    double cost;
  };
  std::vector<Move> list;
  bool is_incomplete = false;
};

namespace cairnway::capi {
namespace {

ImplicitPath<std::int64_t, double> search_implicit(const cairnway_implicit_graph& graph,
                                                   std::int64_t start, std::uint64_t budget,
                                                   cairnway_moves& moves) {
  const auto neighbours = [&](std::int64_t node, auto step) {
    moves.list.clear();
    graph.neighbours(graph.user, node, &moves);
    for (const auto& [next, cost] : moves.list) {
      step(next, cost);
    }
  };
  const auto is_goal = [&](std::int64_t node) {
    return moves.is_incomplete || graph.is_goal(graph.user, node) != 0;
  };
  const auto estimate = [&](std::int64_t node) {
    return graph.estimate != nullptr ? graph.estimate(graph.user, node) : 0.0;
  };
  return find_implicit_path<double>(start, neighbours, is_goal, estimate, budget);
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_status cairnway_moves_add(cairnway_moves* moves, std::int64_t next, double cost) {
  const cairnway_status status = guard([&](Call& call) {
    if (call.require(moves, "moves")) {
      moves->list.push_back({next, cost});
    }
  });
  if (status == CAIRNWAY_OUT_OF_MEMORY) {
    moves->is_incomplete = true;
  }
  return status;
}

cairnway_status cairnway_find_implicit_path(const cairnway_implicit_graph* graph,
                                            std::int64_t start, std::uint64_t budget,
                                            cairnway_path* path, cairnway_wholes* nodes) {
  clear(path, nodes);
  return guard([&](Call& call) {
    if (!call.require(graph, "graph") || graph->neighbours == nullptr ||
        graph->is_goal == nullptr) {
      return call.fail("'neighbours' and 'is_goal' may not be null");
    }
    cairnway_moves moves;
    const auto found = search_implicit(*graph, start, budget, moves);
    if (moves.is_incomplete) {
      return call.fail("there is not enough memory for a node's moves", CAIRNWAY_OUT_OF_MEMORY);
    }
    put(path, {.cost = to_c(found ? GraphCost(found.cost) : GraphCost()),
               .expanded = found.expanded,
               .node_count = static_cast<std::uint32_t>(found.nodes.size()),
               .status = to_c(found.status),
               .method = to_c(graph->estimate != nullptr ? Method::astar : Method::dijkstra),
               .optimal = 1});
    call.write(nodes, found.nodes, "nodes");
    call.end(found.status, found.status == Status::error ? "a move must cost 0 or more" : "");
  });
}
