#include <algorithm>
#include <utility>

#include "graph/search/paths.hpp"

namespace cairnway::graphs {
namespace {

/// Fills `trail` with a shortest route from `from` back to one of the `origins` of a search that
/// kept no parents. It goes depth first over the `opposite` arcs that account for the costs, and
/// erases each cost that it passes so that free cycles cannot hold it.
template <class Weight, class Number>
void retrace(const Arcs<Weight>& opposite, Number* costs, Nodes origins, NodeId from,
             std::vector<TrailStep<Number>>& trail) {
  const Number origin_mark = -1;
  for (const NodeId origin : origins) {
    costs[origin] = origin_mark;
  }
  const auto enter = [&](NodeId node) {
    trail.push_back({std::exchange(costs[node], no_route<Number>), node, opposite.first[node]});
  };
  trail.clear();
  enter(from);
  while (trail.back().cost != origin_mark) {
    const auto [cost, node, arc] = trail.back();
    ++trail.back().next_arc;
    if (arc == opposite.first[node + 1]) {
      trail.pop_back();
    } else if (const SumOf<Number> before = costs[opposite.heads[arc]];
               before <= cost &&
               std::max<SumOf<Number>>(before, 0) + opposite.weights[arc] <= cost) {
      enter(opposite.heads[arc]);
    }
  }
  trail.back().cost = 0;
}

/// Two batch searches that take turns, and the cheapest node that both have reached.
template <class Weight, class Number>
class Meeting {
 public:
  Meeting(const Network& network, const PathQuery& query, Workspace& workspace)
      : network_(network),
        query_(query),
        sides_{&workspace.side<Number>(0), &workspace.side<Number>(1)},
        searches_{start_search(network.forward(), query.starts, *sides_[0], workspace.nodes),
                  start_search(network.backward(), query.goals, *sides_[1], workspace.nodes)},
        best_(first_beyond<Sum>(query.max_cost)) {
    note_reached(0, query.starts);
  }

  /// `going` means that the budget ran out or the query was cancelled.
  Progress run(std::uint64_t& expanded) {
    std::array<Number, 2> frontiers{0, 0};
    while (frontiers[0] != no_route<Number> && frontiers[1] != no_route<Number> &&
           Sum{frontiers[0]} + frontiers[1] < best_) {
      const std::size_t turn = searches_[1].effort() < searches_[0].effort() ? 1 : 0;
      auto& search = searches_[turn];
      if (const Progress progress = search.choose_batch(); progress != Progress::going) {
        return progress;
      }
      if (search.batch().size() > query_.budget - expanded || query_.cancelled()) {
        return Progress::going;
      }
      expanded += search.batch().size();
      if (query_.trace != nullptr) {
        query_.trace->insert(query_.trace->end(), search.batch().begin(), search.batch().end());
      }
      note_reached(turn, search.expand());
      frontiers[turn] = search.frontier();
    }
    return Progress::finished;
  }

  Status read_path(std::vector<NodeId>& nodes) {
    if (middle_ == no_node) {
      return Status::unreachable;
    }
    auto& trail = sides_[0]->trail;
    Number* const to_goal = sides_[1]->labels.costs();
    retrace(Arcs<Weight>(network_.backward()), sides_[0]->labels.costs(), query_.starts, middle_,
            trail);
    // Changing sides at the first node where that is as cheap keeps the path free of loops.
    nodes.clear();
    for (; trail.size() > 1 && joined(trail.back().cost, to_goal[trail.back().node]) > best_;
         trail.pop_back()) {
      nodes.push_back(trail.back().node);
    }
    retrace(Arcs<Weight>(network_.forward()), to_goal, query_.goals, trail.back().node, trail);
    for (const TrailStep<Number>& step : trail) {
      nodes.push_back(step.node);
    }
    return Status::ok;
  }

 private:
  using Sum = SumOf<Number>;

  BatchSearch<Weight, Number> start_search(const Adjacency& arcs, Nodes starts, Side<Number>& side,
                                           LargeVector<NodeId>& open) const {
    Number* const costs = side.labels.reset(arcs.node_count());
    side.labels.touch(starts);
    return {arcs, network_.weight_bound(), costs, open_starts(starts, costs, open), side.batches};
  }

  static Sum joined(Number cost, Number other) {
    return other == no_route<Number> ? no_route<Sum> : Sum{cost} + other;
  }

  void note_reached(std::size_t turn, Nodes nodes) {
    sides_[turn]->labels.touch(nodes);
    const Number* const own = sides_[turn]->labels.costs();
    const Number* const other = sides_[1 - turn]->labels.costs();
    for (const NodeId node : nodes) {
      if (const Sum cost = joined(own[node], other[node]); cost < best_) {
        best_ = cost;
        middle_ = node;
      }
    }
  }

  const Network& network_;
  const PathQuery& query_;
  std::array<Side<Number>*, 2> sides_;
  std::array<BatchSearch<Weight, Number>, 2> searches_;
  Sum best_;
  NodeId middle_ = no_node;
};

}  // namespace

Status find_path_meeting(const Network& network, const PathQuery& query, Workspace& workspace,
                         PathOutput output) {
  Status status = Status::out_of_budget;
  const auto search = [&]<class Weight, class Number>(Types<Weight, Number>) {
    output.expanded = 0;
    if (query.trace != nullptr) {
      query.trace->clear();
    }
    Meeting<Weight, Number> meeting(network, query, workspace);
    const Progress progress = meeting.run(output.expanded);
    if (progress == Progress::finished) {
      status = meeting.read_path(output.nodes);
    }
    return progress;
  };
  if (with_batch_types(network, search) == Progress::wasteful) {
    PathQuery rest = query;
    rest.budget -= output.expanded;
    return find_path_guided(network, Ruler(), rest, workspace, output);
  }
  return query.cancelled() ? Status::cancelled : status;
}

}  // namespace cairnway::graphs
