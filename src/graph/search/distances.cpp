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

/// False if the costs do not fit 32 bits, or the core does not suit batches.
bool search_skeleton(const Network& network, const Skeleton& skeleton, Nodes starts,
                     Workspace& workspace, LargeVector<std::int32_t>& costs, const Job& job) {
  using Number = std::int32_t;
  workspace.place_costs.assign(network.node_count(), no_route<Number>);
  Number* const by_place = workspace.place_costs.data();
  skeleton.climb(starts, by_place, workspace.places, workspace.nodes);
  Number* const in_core = by_place + skeleton.core_place();
  BatchSearch<Number, Number> batches(skeleton.core(), skeleton.core_weight_bound(), in_core,
                                      workspace.nodes, workspace.side<Number>().batches);
  if (run_batches(batches, {}, in_core, job) != Progress::finished) {
    return false;
  }
  costs.resize(network.node_count());
  skeleton.descend(by_place, costs.data());
  return !network.may_have_lost(costs);
}

/// Whether the query is likely to cover the graph, as a search of a skeleton always does.
bool suits_skeleton(const DistanceQuery& query, Workspace& workspace) {
  if (query.backward || !query.max_cost.is_unreachable()) {
    return false;
  }
  if (query.goals.empty()) {
    return true;
  }
  const bool has_credit = workspace.wide_credit > 0;
  workspace.wide_credit -= has_credit ? 1 : 0;
  return has_credit;
}

/// Dijkstra's search, but it runs along a chain without the queue. It does so only into nodes that
/// have no cost yet, so each is expanded early at most once.
template <class Weight, class Number>
struct ChainSpace : DijkstraSpace<Weight, Number, PlainRules<Number>> {
  template <class Queue>
  void expand(Reached<Number> entry, Queue& queue) {
    const Arcs<Weight> rows = this->arcs;
    while (rows.first[entry.node + 1] - rows.first[entry.node] <= 2) {
      Reached<Number> next{0, no_node};
      for (ArcId arc = rows.first[entry.node]; arc < rows.first[entry.node + 1]; ++arc) {
        const NodeId head = rows.heads[arc];
        const Number cost = entry.cost + rows.weights[arc];
        if (next.node == no_node && this->costs[head] == no_route<Number> && cost < this->beyond) {
          this->costs[head] = cost;
          next = {cost, head};
        } else {
          this->offer(head, entry.node, cost, queue);
        }
      }
      if (next.node == no_node) {
        return;
      }
      entry = next;
    }
    DijkstraSpace<Weight, Number, PlainRules<Number>>::expand(entry, queue);
  }
};

template <class Weight, class Number>
void run_heap(const Adjacency& adjacency, const DistanceQuery& query, LargeVector<Number>& costs,
              Workspace& workspace, const Job& job) {
  costs.assign(adjacency.node_count(), no_route<Number>);
  PlainRules<Number> rules;
  ChainSpace<Weight, Number> space{
      {Arcs<Weight>(adjacency), costs.data(), rules, first_beyond<Number>(query.max_cost)}};
  NearQueue queue(workspace.side<Number>().heap);
  space.start(query.starts, queue);
  std::uint64_t expanded = 0;
  std::vector<Reached<Number>> spare;
  // On a strip most entries go stale long before their turn.
  while (run_best_first(space, queue, expanded, 3 * queue.size() + 8) == Status::out_of_budget &&
         !job.cancelled()) {
    queue.drop_stale(costs.data(), spare);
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
  if (const Skeleton* const skeleton =
          suits_skeleton(query, workspace) ? network.skeleton() : nullptr) {
    if (search_skeleton(network, *skeleton, query.starts, workspace, costs.as<std::int32_t>(),
                        job)) {
      return true;
    }
    if (!job.cancelled()) {
      network.note_skeleton_failed();
    }
  }
  const Adjacency& adjacency = query.backward ? network.backward() : network.forward();
  std::uint64_t effort = 0;
  const auto search = [&]<class Weight, class Number>(Types<Weight, Number>) {
    // Costs start just beyond the limit, so that the inner loops need no test for it.
    const auto beyond = first_beyond<Number>(query.max_cost);
    LargeVector<Number>& found = costs.as<Number>();
    found.assign(network.node_count(), beyond);
    BatchSearch<Weight, Number> batches(adjacency, network.weight_bound(), found.data(),
                                        open_starts(query.starts, found.data(), workspace.nodes),
                                        workspace.side<Number>().batches);
    const Progress progress = run_batches(batches, query.goals, found.data(), job);
    effort = batches.effort();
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
  if (!query.backward && query.max_cost.is_unreachable() && 2 * effort > adjacency.arc_count()) {
    workspace.wide_credit = 15;
    network.note_wide_search(job);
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
