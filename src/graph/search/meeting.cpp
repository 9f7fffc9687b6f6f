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
             Tray<Reached<Number>>& trail, LargeVector<ArcId>& next_arcs) {
  const Number origin_mark = -1;
  for (const NodeId origin : origins) {
    costs[origin] = origin_mark;
  }
  const auto enter = [&](NodeId node) {
    trail.push({std::exchange(costs[node], no_route<Number>), node});
    next_arcs.push_back(opposite.first[node]);
  };
  trail.clear();
  next_arcs.clear();
  enter(from);
  while (trail.end()[-1].cost != origin_mark) {
    const auto [cost, node] = trail.end()[-1];
    const ArcId arc = next_arcs.back()++;
    if (arc == opposite.first[node + 1]) {
      trail.end_at(trail.end() - 1);
      next_arcs.pop_back();
    } else if (const Number before = costs[opposite.heads[arc]];
               before <= cost && std::max(before, Number{0}) + opposite.weights[arc] <= cost) {
      enter(opposite.heads[arc]);
    }
  }
  trail.end()[-1].cost = 0;
}

/// Two batch searches that take turns, and the cheapest node that both have reached.
template <class Weight, class Number>
class Meeting {
 public:
  Meeting(const Network& network, const PathQuery& query, Workspace& workspace)
      : network_(network),
        query_(query),
        sides_{&workspace.side<Number>(0), &workspace.side<Number>(1)},
        searches_{start_search(network.forward(), query.starts, *sides_[0]),
                  start_search(network.backward(), query.goals, *sides_[1])},
        best_(first_beyond<Sum>(query.max_cost)) {
    for (const NodeId start : query.starts) {
      consider({0, start}, sides_[1]->labels.costs());
    }
  }

  /// `going` means that the budget ran out.
  Progress run(std::uint64_t& expanded) {
    std::array<Number, 2> frontiers{0, 0};
    while (frontiers[0] != no_route<Number> && frontiers[1] != no_route<Number> &&
           Sum{frontiers[0]} + frontiers[1] < best_) {
      const std::size_t turn = searches_[1].effort() < searches_[0].effort() ? 1 : 0;
      auto& search = searches_[turn];
      if (const Progress progress = search.choose_batch(); progress != Progress::going) {
        return progress;
      }
      if (search.batch().size() > query_.budget - expanded) {
        return Progress::going;
      }
      expanded += search.batch().size();
      for (const Entry& entry : query_.trace != nullptr ? search.batch() : Entries()) {
        query_.note_expanded(entry.node);
      }
      const Number* const other_costs = sides_[1 - turn]->labels.costs();
      for (const Entry& entry : search.expand()) {
        sides_[turn]->labels.touch(entry.node);
        consider(entry, other_costs);
      }
      frontiers[turn] = search.frontier();
    }
    return Progress::finished;
  }

  Status read_path(std::vector<NodeId>& nodes, LargeVector<ArcId>& scratch) {
    if (middle_ == no_node) {
      return Status::unreachable;
    }
    Tray<Entry>& trail = sides_[0]->batches.batch;
    Number* const costs_to_goal = sides_[1]->labels.costs();
    retrace(Arcs<Weight>(network_.backward()), sides_[0]->labels.costs(), query_.starts, middle_,
            trail, scratch);
    // Changing sides at the first node where that is as cheap keeps the path free of loops.
    nodes.clear();
    const Entry* step = trail.end() - 1;
    for (; step != trail.begin() && !is_as_cheap(*step, costs_to_goal); --step) {
      nodes.push_back(step->node);
    }
    retrace(Arcs<Weight>(network_.forward()), costs_to_goal, query_.goals, step->node, trail,
            scratch);
    for (const Entry& entry : trail) {
      nodes.push_back(entry.node);
    }
    return Status::ok;
  }

 private:
  using Entry = Reached<Number>;
  using Entries = std::span<const Entry>;
  using Sum = std::conditional_t<std::is_same_v<Number, std::int32_t>, std::int64_t, Number>;

  BatchSearch<Weight, Number> start_search(const Adjacency& arcs, Nodes starts,
                                           Side<Number>& side) const {
    Number* const costs = side.labels.reset(arcs.node_count());
    for (const NodeId start : starts) {
      side.labels.touch(start);
    }
    return {arcs, network_.weight_bound(), costs, starts, side.batches};
  }

  void consider(Entry entry, const Number* other_costs) {
    const Number other = other_costs[entry.node];
    if (other != no_route<Number> && Sum{entry.cost} + other < best_) {
      best_ = Sum{entry.cost} + other;
      middle_ = entry.node;
    }
  }

  bool is_as_cheap(Entry entry, const Number* other_costs) const {
    const Number other = other_costs[entry.node];
    return other != no_route<Number> && Sum{entry.cost} + other <= best_;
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
      status = meeting.read_path(output.nodes, workspace.nodes);
    }
    return progress;
  };
  if (with_narrowest_types(network, Progress::too_narrow, search) == Progress::wasteful) {
    PathQuery rest = query;
    rest.budget -= output.expanded;
    return find_path_guided(network, Ruler(), rest, workspace, output);
  }
  return status;
}

}  // namespace cairnway::graphs
