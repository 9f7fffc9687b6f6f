#include <algorithm>
#include <utility>

#include "graph/search/paths.hpp"
#include "graph/search/traversal.hpp"

namespace cairnway::graphs {
namespace {

/// Each round adds one edge to the walks that the round before improved. It reads their costs from
/// that round's records, since relaxing in place would add several edges in one round.
template <class Weight, class Number>
class LimitedWalks {
 public:
  LimitedWalks(const Adjacency& adjacency, const LargeVector<std::int32_t>& edges_to_goal)
      : arcs_(adjacency),
        edges_to_goal_(edges_to_goal),
        costs_(arcs_.node_count, no_route<Number>),
        latest_(arcs_.node_count, none),
        crowded_(4 * std::size_t{arcs_.node_count}) {}

  Status run(const PathQuery& query, std::uint64_t max_edges, PathOutput output) {
    for (const NodeId start : query.starts) {
      offer(start, none, 0, max_edges);
    }
    std::vector<Number> round_costs;
    for (std::uint64_t edges = 1; edges <= max_edges && round_begin_ < records_.size(); ++edges) {
      if (query.cancelled()) {
        return Status::cancelled;
      }
      if (records_.size() > crowded_) {
        drop_dead_records();
      }
      const std::size_t begin = std::exchange(round_begin_, records_.size());
      if (round_begin_ - begin > query.budget - output.expanded) {
        return Status::out_of_budget;
      }
      output.expanded += round_begin_ - begin;
      round_costs.clear();
      for (std::size_t record = begin; record < round_begin_; ++record) {
        round_costs.push_back(costs_[records_[record].node]);
        query.note_expanded(records_[record].node);
      }
      for (std::size_t record = begin; record < round_begin_; ++record) {
        expand(record, round_costs[record - begin], max_edges - edges);
      }
    }
    return read_path(query.goals, output.nodes);
  }

 private:
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  /// The end of a walk, and the record of the walk that is one edge shorter.
  struct Record {
    NodeId node;
    std::size_t previous;
  };

  /// Every round can add a record for each node, but few stay part of a best walk.
  void drop_dead_records() {
    std::vector<std::size_t> moved_to(records_.size(), none);
    for (std::size_t record : latest_) {
      for (; record != none && moved_to[record] == none; record = records_[record].previous) {
        moved_to[record] = record;
      }
    }
    const std::size_t newest = records_.size() - round_begin_;
    std::size_t kept = 0;
    for (std::size_t record = 0; record < records_.size(); ++record) {
      if (const auto [node, previous] = records_[record]; moved_to[record] != none) {
        moved_to[record] = kept;
        latest_[node] = kept;
        records_[kept++] = {node, previous == none ? none : moved_to[previous]};
      }
    }
    records_.resize(kept);
    round_begin_ = kept - newest;
    crowded_ = std::max(crowded_, 2 * kept);
  }

  void expand(std::size_t record, Number cost, std::uint64_t edges_left) {
    const NodeId node = records_[record].node;
    for (ArcId arc = arcs_.first[node]; arc < arcs_.first[node + 1]; ++arc) {
      offer(arcs_.heads[arc], record, cost + arcs_.weights[arc], edges_left);
    }
  }

  void offer(NodeId node, std::size_t previous, Number cost, std::uint64_t edges_left) {
    const std::int32_t needed = edges_to_goal_[node];
    if (!(cost < costs_[node]) || needed == unseen ||
        static_cast<std::uint64_t>(needed) > edges_left) {
      return;
    }
    costs_[node] = cost;
    if (latest_[node] == none || latest_[node] < round_begin_) {
      latest_[node] = records_.size();
      records_.emplace_back();
    }
    records_[latest_[node]] = {node, previous};
  }

  Status read_path(Nodes goals, std::vector<NodeId>& nodes) const {
    const NodeId goal = std::ranges::min(goals, {}, [this](NodeId node) { return costs_[node]; });
    nodes.clear();
    for (std::size_t record = latest_[goal]; record != none; record = records_[record].previous) {
      nodes.push_back(records_[record].node);
    }
    std::ranges::reverse(nodes);
    return nodes.empty() ? Status::unreachable : Status::ok;
  }

  Arcs<Weight> arcs_;
  const LargeVector<std::int32_t>& edges_to_goal_;
  LargeVector<Number> costs_;
  LargeVector<std::size_t> latest_;
  std::vector<Record> records_;
  std::size_t round_begin_ = 0;
  /// With more records than this, those that no walk needs are dropped.
  std::size_t crowded_;
};

}  // namespace

Status find_path_within(const Network& network, const PathQuery& query, std::uint64_t max_edges,
                        Workspace& workspace, PathOutput output) {
  LargeVector<std::int32_t> edges_to_goal;
  const auto reach = std::min<std::uint64_t>(max_edges, network.node_count());
  count_edges(network, {.starts = query.goals, .max_cost = reach, .backward = true}, workspace,
              edges_to_goal);
  const auto search = [&]<class Weight>(const LargeVector<Weight>&) {
    // A walk may have more edges than the graph has nodes, so wide weights always get 128 bits.
    using Whole = std::conditional_t<std::is_same_v<Weight, std::int32_t>, std::int64_t, Int128>;
    using Number = std::conditional_t<std::is_same_v<Weight, double>, double, Whole>;
    return LimitedWalks<Weight, Number>(network.forward(), edges_to_goal)
        .run(query, max_edges, output);
  };
  return std::visit(search, network.forward().weights);
}

}  // namespace cairnway::graphs
