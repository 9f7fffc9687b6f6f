#include "graph/negative/correcting.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

#include "graph/negative/components.hpp"
#include "graph/negative/schedule.hpp"
#include "graph/negative/sweeps.hpp"

namespace cairnway::graphs {
namespace {

/// A label-correcting search with subtree disassembly (Tarjan, 1981). When a node's cost falls,
/// the costs of its descendants are about to fall too, so they leave the tree unscanned. That makes
/// it near linear where the plain algorithm is quadratic, and shows a cycle as soon as it forms.
template <class Weight, class Number>
class LabelCorrector {
 public:
  LabelCorrector(const Network& network, const CorrectingQuery& query, Corrected& answer)
      : arcs_(network.forward()), query_(query), answer_(answer), tree_(arcs_.node_count + 1) {
    answer.cycles.clear();
    answer.scanned = 0;
    answer.costs.as<Number>().assign(arcs_.node_count, no_route<Number>);
    answer.parents.assign(arcs_.node_count, no_node);
    costs_ = answer.costs.as<Number>().data();
    parents_ = answer.parents.data();
    std::fill(tree_.begin(), tree_.end(), Link{0, 0, detached, false});
    tree_[root()] = {root(), root(), 0, false};
  }

  template <class Waiting>
  void start(Waiting& waiting) {
    for (const NodeId node : query_.starts) {
      if (costs_[node] == no_route<Number>) {
        costs_[node] = 0;
        attach(node, root(), waiting);
      }
    }
  }

  /// Scans until no node waits, or returns `partial` once `patience` nodes have been scanned.
  template <class Waiting>
  Status run(Waiting& waiting, std::uint64_t patience, const Job& job) {
    while (!waiting.empty() && !(query_.stop_at_cycle && !answer_.cycles.empty())) {
      if (answer_.scanned == patience) {
        return Status::partial;
      }
      prefetch(waiting.upcoming(8), waiting.upcoming(4));
      const NodeId node = waiting.pop();
      tree_[node].waiting = false;
      if (tree_[node].depth == detached) {
        continue;
      }
      if (answer_.scanned == query_.budget || job.cancelled()) {
        return job.cancelled() ? Status::cancelled : Status::out_of_budget;
      }
      ++answer_.scanned;
      if (query_.trace != nullptr) {
        query_.trace->push_back(node);
      }
      scan(node, waiting);
    }
    if constexpr (std::is_same_v<Number, double>) {
      remove_margins();
    }
    return Status::ok;
  }

 private:
  static constexpr NodeId detached = no_node;

  /// The tree is a ring of its nodes in preorder, so a subtree is a run of greater depths.
  struct Link {
    NodeId previous;
    NodeId next;
    NodeId depth;
    bool waiting;
  };

  NodeId root() const { return arcs_.node_count; }

  /// Doubles are rounded up by their worst error, so a cycle lowers a cost only if it is negative
  /// beyond doubt: 0.3, -0.1, -0.2 does not.
  static Number extended(Number cost, Weight weight) {
    if constexpr (std::is_same_v<Number, double>) {
      const double sum = cost + weight;
      return sum + (std::abs(sum) + std::abs(weight)) * 0x1p-51;
    } else {
      return cost + weight;
    }
  }

  /// Rounding can swallow a fall on its way down, so an equal double takes a detached node back.
  bool improves(Number offer, Number known, NodeId node) const {
    if constexpr (std::is_same_v<Number, double>) {
      return offer <= known && (offer < known || tree_[node].depth == detached);
    } else {
      return offer < known;
    }
  }

  void prefetch(NodeId later, NodeId sooner) const {
    hwy::Prefetch(arcs_.first + later);
    hwy::Prefetch(tree_.data() + later);
    hwy::Prefetch(arcs_.heads + arcs_.first[sooner]);
    hwy::Prefetch(arcs_.weights + arcs_.first[sooner]);
  }

  template <class Waiting>
  void scan(NodeId node, Waiting& waiting) {
    const Arcs<Weight> arcs = arcs_;
    Number* const costs = costs_;
    const Number cost = costs[node];
    for (ArcId arc = arcs.first[node], end = arcs.first[node + 1]; arc < end; ++arc) {
      const NodeId head = arcs.heads[arc];
      const Number offer = extended(cost, arcs.weights[arc]);
      if (!improves(offer, costs[head], head)) {
        continue;
      }
      if (costs[head] != no_route<Number> && detach_subtree(head, node)) {
        flood_from_cycle(head, node);
        return;
      }
      costs[head] = offer;
      parents_[head] = node;
      attach(head, node, waiting);
    }
  }

  template <class Waiting>
  void attach(NodeId node, NodeId parent, Waiting& waiting) {
    const NodeId next = tree_[parent].next;
    if (!tree_[node].waiting) {
      waiting.push(node);
    }
    tree_[node] = {parent, next, tree_[parent].depth + 1, true};
    tree_[parent].next = node;
    tree_[next].previous = node;
  }

  /// Takes `top` and its descendants out of the tree. Returns whether `sought` was among them.
  bool detach_subtree(NodeId top, NodeId sought) {
    const NodeId depth = tree_[top].depth;
    if (depth == detached) {
      return false;
    }
    bool found = false;
    NodeId node = top;
    do {
      found |= node == sought;
      tree_[node].depth = detached;
      node = tree_[node].next;
    } while (tree_[node].depth > depth);
    tree_[tree_[top].previous].next = node;
    tree_[node].previous = tree_[top].previous;
    return found;
  }

  /// Records the cycle that runs down the tree from `top` to `bottom`, and marks all that it
  /// reaches.
  void flood_from_cycle(NodeId top, NodeId bottom) {
    Cycle& cycle = answer_.cycles.emplace_back(1, top);
    for (NodeId node = bottom; node != top; node = parents_[node]) {
      cycle.push_back(node);
    }
    cycle.push_back(top);
    std::ranges::reverse(cycle);
    if (query_.stop_at_cycle) {
      return;
    }
    std::vector<NodeId> flooded{top};
    costs_[top] = unbounded<Number>;
    parents_[top] = no_node;
    while (!flooded.empty()) {
      const NodeId node = flooded.back();
      flooded.pop_back();
      detach_subtree(node, no_node);
      for (ArcId arc = arcs_.first[node]; arc < arcs_.first[node + 1]; ++arc) {
        if (const NodeId head = arcs_.heads[arc]; costs_[head] != unbounded<Number>) {
          costs_[head] = unbounded<Number>;
          parents_[head] = node;
          flooded.push_back(head);
        }
      }
    }
  }

  /// Adds up the weights along the tree again, without rounding up.
  void remove_margins() {
    for (NodeId node = tree_[root()].next; node != root(); node = tree_[node].next) {
      costs_[node] = parents_[node] == no_node ? 0 : no_route<Number>;
    }
    for (NodeId node = tree_[root()].next; node != root(); node = tree_[node].next) {
      for (ArcId arc = arcs_.first[node]; arc < arcs_.first[node + 1]; ++arc) {
        if (const NodeId head = arcs_.heads[arc]; parents_[head] == node) {
          costs_[head] = std::min(costs_[head], costs_[node] + arcs_.weights[arc]);
        }
      }
    }
  }

  Arcs<Weight> arcs_;
  const CorrectingQuery& query_;
  Corrected& answer_;
  LargeVector<Link> tree_;
  Number* costs_;
  NodeId* parents_;
};

/// Whether nearly all of a sample of the arcs run to a node of higher `rank`.
template <class Rank>
bool mostly_rises(const Adjacency& arcs, Rank rank) {
  std::uint64_t rising = 0;
  std::uint64_t falling = 0;
  for (NodeId node = 0; node < arcs.node_count(); node += arcs.node_count() / 1024 + 1) {
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      rising += rank(node) < rank(arcs.heads[arc]) ? 1 : 0;
      falling += rank(arcs.heads[arc]) < rank(node) ? 1 : 0;
    }
  }
  return 8 * falling < rising;
}

/// An order in which nearly all arcs run forwards, or nothing.
std::vector<NodeId> near_topological_order(const Adjacency& arcs) {
  std::vector<NodeId> order = search_depth_first(arcs).nodes;
  std::vector<NodeId> ranks(order.size());
  for (NodeId rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank]] = rank;
  }
  if (!mostly_rises(arcs, [&ranks](NodeId node) { return ranks[node]; })) {
    order.clear();
  }
  return order;
}

template <class From, class To>
void hand_over(From& from, To& to) {
  while (!from.empty()) {
    to.push(from.pop());
  }
}

template <class Weight, class Number>
Status correct(const Network& network, const CorrectingQuery& query, Corrected& answer,
               const Job& job) {
  LabelCorrector<Weight, Number> corrector(network, query, answer);
  const NodeId count = network.node_count();
  const std::uint64_t patience = 4 * std::uint64_t{count};
  FifoSchedule queue(count);
  corrector.start(queue);
  const auto run_rounds = [&](std::vector<NodeId> order, bool sweeps) {
    RoundSchedule rounds(count, std::move(order), sweeps);
    hand_over(queue, rounds);
    const Status status =
        corrector.run(rounds, sweeps ? answer.scanned + patience : unlimited, job);
    hand_over(rounds, queue);
    return status;
  };
  // Each schedule that has not finished within its patience hands over to the next.
  Status status = Status::partial;
  if (query.schedule == Schedule::rounds) {
    status = run_rounds({}, false);
  } else if (query.schedule == Schedule::adaptive) {
    status = is_nearly_in_order(network.forward()) ? run_rounds({}, true)
                                                   : corrector.run(queue, patience, job);
    if (status == Status::partial) {
      std::vector<NodeId> order = near_topological_order(network.forward());
      status = order.empty() ? status : run_rounds(std::move(order), true);
    }
  }
  return status == Status::partial ? corrector.run(queue, unlimited, job) : status;
}

}  // namespace

bool is_nearly_in_order(const Adjacency& arcs) {
  return mostly_rises(arcs, std::identity());
}

const Cycle& Corrected::cycle_before(NodeId node) const {
  while (parents[node] != no_node) {
    node = parents[node];
  }
  return *std::ranges::find(cycles, node, [](const Cycle& cycle) { return cycle.front(); });
}

Status correct_labels(const Network& network, const CorrectingQuery& query, Corrected& answer,
                      const Job& job) {
  const bool sweeps_suit =
      query.starts.size() >= network.node_count() || is_nearly_in_order(network.forward());
  if (query.schedule == Schedule::adaptive && !query.needs_parents && sweeps_suit &&
      settle_by_sweeps(network, query.starts, query.may_drift, answer.costs)) {
    answer.cycles.clear();
    return Status::ok;
  }
  return with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
    return correct<Weight, Number>(network, query, answer, job);
  });
}

}  // namespace cairnway::graphs
