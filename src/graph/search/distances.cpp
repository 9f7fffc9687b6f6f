#include "graph/search/distances.hpp"

#include <algorithm>

#include "graph/search/dijkstra_space.hpp"
#include "graph/search/near_queue.hpp"
#include "graph/search/traversal.hpp"

namespace cairnway::graphs {
namespace {

template <class Weight, class Number>
Progress run_batches(BatchSearch<Weight, Number>& search, Nodes goals, const Number* costs,
                     const Job& job) {
  const bool has_goals = !goals.empty();
  Progress progress = search.choose_batch();
  for (; progress == Progress::going && !job.cancelled(); progress = search.choose_batch()) {
    search.expand();
    if (has_goals && costs[goals.front()] != no_route<Number>) {
      const Number frontier = search.frontier();
      while (!goals.empty() && costs[goals.front()] <= frontier) {
        goals = goals.subspan(1);
      }
      if (goals.empty()) {
        return Progress::finished;
      }
    }
  }
  return progress;
}

template <class Weight, class Number>
void run_heap(const Adjacency& adjacency, const DistanceQuery& query, LargeVector<Number>& costs,
              Workspace& workspace, const Job& job) {
  constexpr std::uint64_t slice = 1 << 16;
  costs.assign(adjacency.node_count(), no_route<Number>);
  PlainRules<Number> rules;
  DijkstraSpace<Weight, Number, PlainRules<Number>> space{
      Arcs<Weight>(adjacency), costs.data(), rules, first_beyond<Number>(query.max_cost)};
  NearQueue queue(workspace.side<Number>().heap);
  space.start(query.starts, queue);
  std::uint64_t expanded = 0;
  while (run_best_first(space, queue, expanded, slice) == Status::out_of_budget &&
         !job.cancelled()) {
  }
}

template <class Number>
struct CountingRules : PlainRules<Number> {
  Labels<Number>& labels;

  void improved(NodeId node, NodeId /*parent*/) { labels.touch(node); }
};

}  // namespace

bool find_distances(const Network& network, const DistanceQuery& query, Workspace& workspace,
                    CostArray& costs, const Job& job) {
  if (network.uniform_weight() == GraphCost(1) && network.forward().has_whole_weights()) {
    count_edges(network, query, workspace, costs.as<std::int32_t>());
    return true;
  }
  const Adjacency& adjacency = query.backward ? network.backward() : network.forward();
  const auto search = [&]<class Weight, class Number>(Types<Weight, Number>) {
    // Costs start just beyond the limit, so that the inner loops need no test for it.
    const auto beyond = first_beyond<Number>(query.max_cost);
    LargeVector<Number>& found = costs.as<Number>();
    found.assign(network.node_count(), beyond);
    BatchSearch<Weight, Number> batches(adjacency, network.weight_bound(), found.data(),
                                        query.starts, workspace.side<Number>().batches);
    const Progress progress = run_batches(batches, query.goals, found.data(), job);
    if (beyond != no_route<Number>) {
      std::ranges::replace(found, beyond, no_route<Number>);
    }
    return progress;
  };
  if (with_batch_types(network, search) == Progress::wasteful) {
    with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
      run_heap<Weight>(adjacency, query, costs.as<Number>(), workspace, job);
    });
  }
  return !job.cancelled();
}

NodeId count_within(const Network& network, NodeId start, GraphCost limit, Workspace& workspace) {
  return with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
    Side<Number>& side = workspace.side<Number>();
    CountingRules<Number> rules{{}, side.labels};
    DijkstraSpace<Weight, Number, CountingRules<Number>> space{
        Arcs<Weight>(network.forward()), side.labels.reset(network.node_count()), rules,
        first_beyond<Number>(limit)};
    NearQueue queue(side.heap);
    space.start({&start, 1}, queue);
    std::uint64_t expanded = 0;
    run_best_first(space, queue, expanded);
    return static_cast<NodeId>(expanded);
  });
}

void drop_beyond(CostArray& costs, GraphCost limit) {
  if (limit.is_unreachable()) {
    return;
  }
  const auto drop = [limit]<class Number>(LargeVector<Number>& entries) {
    const auto beyond = first_beyond<Number>(limit);
    for (Number& entry : entries) {
      entry = entry < beyond || entry == unbounded<Number> ? entry : no_route<Number>;
    }
  };
  std::visit(drop, costs.storage());
}

}  // namespace cairnway::graphs
