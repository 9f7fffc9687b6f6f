#include "hierarchy/clusters/cluster_plan.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace cairnway {
namespace {

/// A detour through a gate would be a large part of a shorter path, so A* gets the first try.
constexpr std::int32_t nearby_steps = 96;
constexpr std::uint64_t nearby_budget = 8192;

/// The width of a bucket, in the cheapest steps. Gates in one bucket are expanded in any order, and
/// never again.
constexpr double bucket_steps = 2;

constexpr std::uint32_t rank_bits = 6;
constexpr std::uint32_t the_goal = ~std::uint32_t{0};

void append_runs(const Route& route, std::vector<Run>& runs) {
  for (std::size_t leg = 0; leg + 1 < route.turns.size(); ++leg) {
    const Cell from = route.turns[leg];
    const Cell to = route.turns[leg + 1];
    for (std::int32_t left = steps_between(from, to); left > 0; left -= longest_run) {
      runs.push_back(make_run(direction_from(from, to), std::min(left, longest_run)));
    }
  }
}

/// Joins the new leg to the last if they lie on one line, which also undoes going back from a gate.
void add_turn(std::vector<Cell>& turns, Cell site) {
  if (turns.size() >= 2) {
    const Cell before = turns[turns.size() - 2];
    const Cell last = turns.back();
    if ((last.x - before.x) * (site.y - last.y) == (last.y - before.y) * (site.x - last.x)) {
      turns.pop_back();
    }
  }
  if (site != turns.back()) {
    turns.push_back(site);
  }
}

}  // namespace

/// A* over the gates. The queue holds each as its border and its rank.
class ClusterPlanner::Space {
 public:
  Space(ClusterPlanner& planner, const CompiledGrid& grid, const ClusterGraph& graph, Cell start,
        Cell goal)
      : planner_(planner),
        graph_(graph),
        layout_(graph.layout()),
        nodes_(planner.nodes_.data()),
        reached_(planner.stamp_),
        goal_(goal),
        start_cluster_(layout_.cluster_of(start)),
        goal_cluster_(layout_.cluster_of(goal)),
        estimate_(GridView(grid), grid.lattice().site_at(goal)),
        unit_(graph.weight_of_unit(grid)),
        keys_per_cost_(1 / (bucket_steps * static_cast<double>(grid.costs().cheapest()[0]))),
        keys_per_weight_(keys_per_cost_ / unit_) {}

  void seed(Cell start) {
    const CellBox box = layout_.box_of(start_cluster_);
    const auto borders = layout_.borders_of(start_cluster_);
    lowest_key_ = key_of(0, start);
    planner_.queue_.reset(0, lowest_key_);
    planner_.start_gates_.clear();
    graph_.for_each_gate(start_cluster_, [&](Gate gate) {
      const auto number = static_cast<std::uint32_t>(planner_.start_gates_.size());
      const Cell site = planner_.start_gates_.emplace_back(gate.site_in(box));
      if (planner_.from_start_.has_reached(site)) {
        const float weight = weigh(planner_.from_start_.cost(site));
        reach(borders[gate.side], gate, box,
              {weight, reached_, ClusterPlan::none, start_cluster_, number});
      }
    });
    planner_.goal_gates_.clear();
    graph_.for_each_gate(goal_cluster_, [&](Gate gate) {
      planner_.goal_gates_.push_back(gate.site_in(layout_.box_of(goal_cluster_)));
    });
    if (start_cluster_ == goal_cluster_ && planner_.from_start_.has_reached(goal_)) {
      reach_goal(weigh(planner_.from_start_.cost(goal_)), ClusterPlan::none, goal_);
    }
  }

  Visit visit(Keyed<std::uint32_t> entry) const {
    if (entry.node == the_goal) {
      return Visit::finish;
    }
    return nodes_[node_of(entry.node)].stamp == reached_ ? Visit::expand : Visit::skip;
  }

  /// Crossings are shortest paths, so going on within the cluster of arrival gains nothing.
  void expand(Keyed<std::uint32_t> entry, BucketQueue<std::uint32_t>& /*queue*/) {
    lowest_key_ = entry.key;
    const std::uint32_t node = node_of(entry.node);
    nodes_[node].stamp = reached_ + 1;
    const float weight = nodes_[node].weight;
    const std::uint32_t border = entry.node >> rank_bits;
    const auto beside = layout_.clusters_beside(border);
    const std::uint32_t number = beside[nodes_[node].cluster == beside[0] ? 1 : 0];
    const auto borders = layout_.borders_of(number);
    std::uint32_t gate = node - graph_.first_node(border);
    for (std::size_t side = 0; borders[side] != border; ++side) {
      gate += graph_.gate_count(borders[side]);
    }
    if (number == goal_cluster_ && planner_.to_goal_.has_reached(planner_.goal_gates_[gate])) {
      const Cell site = planner_.goal_gates_[gate];
      reach_goal(weight + weigh(planner_.to_goal_.cost(site)), node, site);
    }
    const Cluster& cluster = graph_.cluster(number);
    const CellBox box = layout_.box_of(number);
    const std::uint32_t end = cluster.first_crossing[gate + 1];
    for (std::uint32_t crossing = cluster.first_crossing[gate]; crossing < end; ++crossing) {
      const Gate exit = cluster.exits[crossing];
      reach(borders[exit.side], exit, box,
            {weight + cluster.weights[crossing], reached_, node, number, crossing});
    }
  }

  /// After the search has finished.
  void write(ClusterPlan& plan) const {
    if (last_node_ != ClusterPlan::none) {
      plan.pieces.push_back({goal_, goal_cluster_});
      planner_.to_goal_.append_runs(last_gate_, plan.last_runs);
    }
    Cell first_end = goal_;
    for (std::uint32_t node = last_node_; node != ClusterPlan::none; node = nodes_[node].parent) {
      const auto [weight, stamp, parent, cluster, crossing] = nodes_[node];
      if (parent == ClusterPlan::none) {
        first_end = planner_.start_gates_[crossing];
      } else {
        const Gate exit = graph_.cluster(cluster).exits[crossing];
        plan.pieces.push_back({exit.site_in(layout_.box_of(cluster)), cluster, crossing});
      }
    }
    plan.pieces.push_back({first_end, start_cluster_});
    planner_.from_start_.append_runs(first_end, plan.first_runs);
    std::reverse(plan.pieces.begin(), plan.pieces.end());
  }

 private:
  std::uint32_t node_of(std::uint32_t entry) const {
    return graph_.first_node(entry >> rank_bits) + (entry & low_bits(rank_bits));
  }

  float weigh(Cost cost) const {
    return static_cast<float>(
        std::min<double>(ClusterGraph::heaviest, static_cast<double>(cost) * unit_));
  }

  /// Rounding must not take a key below the bucket that is being emptied.
  std::uint64_t key_of(float weight, Cell site) const {
    const double key =
        weight * keys_per_weight_ +
        static_cast<double>(static_cast<std::int64_t>(estimate_(site))) * keys_per_cost_;
    const auto whole = static_cast<std::int64_t>(std::min(static_cast<double>(cost_limit), key));
    return std::max<std::uint64_t>(lowest_key_, whole);
  }

  void reach(std::uint32_t border, Gate gate, CellBox box, const Node& way) {
    Node& known = nodes_[graph_.first_node(border) + gate.rank];
    if (known.stamp < reached_ || (way.weight < known.weight && known.stamp == reached_)) {
      known = way;
      planner_.queue_.push(key_of(way.weight, gate.site_in(box)), border << rank_bits | gate.rank);
    }
  }

  void reach_goal(float weight, std::uint32_t node, Cell gate) {
    if (weight < goal_weight_) {
      goal_weight_ = weight;
      last_node_ = node;
      last_gate_ = gate;
      planner_.queue_.push(key_of(weight, goal_), the_goal);
    }
  }

  ClusterPlanner& planner_;
  const ClusterGraph& graph_;
  const ClusterLayout layout_;
  Node* const nodes_;
  const std::uint32_t reached_;
  const Cell goal_;
  const std::uint32_t start_cluster_;
  const std::uint32_t goal_cluster_;
  const Estimate estimate_;
  const double unit_;
  const double keys_per_cost_;
  const double keys_per_weight_;
  std::uint64_t lowest_key_ = 0;
  float goal_weight_ = std::numeric_limits<float>::infinity();
  std::uint32_t last_node_ = ClusterPlan::none;
  Cell last_gate_;
};

void ClusterPlanner::begin(const ClusterGraph& graph) {
  if (stamp_ >= std::numeric_limits<std::uint32_t>::max() - 4) {
    nodes_.clear();
    stamp_ = 0;
  }
  stamp_ += 2;
  nodes_.resize(std::max<std::size_t>(nodes_.size(), graph.node_count()));
}

Status ClusterPlanner::plan(const CompiledGrid& grid, const ClusterGraph& graph, Site start,
                            Site goal, StepSearch& steps, SearchMemory& memory, ClusterPlan& plan,
                            std::uint64_t& expanded) {
  plan.pieces.clear();
  plan.first_runs.clear();
  plan.last_runs.clear();
  plan.revision = grid.revision();
  const Cell from = grid.lattice().coordinates_of(start);
  const Cell to = grid.lattice().coordinates_of(goal);
  if (steps_between(from, to) <= nearby_steps) {
    const GridView view(grid);
    steps.begin(view, {&start, 1}, {.target = goal}, memory);
    if (steps.run(view, memory, {nearby_budget, expanded}) == Status::ok) {
      memory.tree.trace(view, goal, nearby_);
      append_runs(nearby_, plan.first_runs);
      plan.pieces.push_back({to});
      return Status::ok;
    }
  }

  const ClusterLayout& layout = graph.layout();
  from_start_.enter(grid, layout.box_of(layout.cluster_of(from)));
  from_start_.flood(from, false, expanded);
  to_goal_.enter(grid, layout.box_of(layout.cluster_of(to)));
  to_goal_.flood(to, true, expanded);
  begin(graph);
  Space space(*this, grid, graph, from, to);
  space.seed(from);
  const Status status = run_best_first(space, queue_, expanded);
  if (status == Status::ok) {
    space.write(plan);
  }
  return status;
}

bool ClusterPlan::holds_from(std::size_t first, const ClusterGraph& graph) const {
  return std::ranges::all_of(std::span(pieces).subspan(first), [&](const Piece& piece) {
    return (piece.cluster == none ? graph.revision() : graph.cluster(piece.cluster).revision) <=
           revision;
  });
}

bool ClusterPlan::extend(std::size_t piece, const ClusterGraph& graph, Route& route) const {
  const auto [end, number, crossing] = pieces[piece];
  std::span<const Run> runs = piece == 0 ? first_runs : last_runs;
  if (crossing != none) {
    const Cluster& cluster = graph.cluster(number);
    runs = {cluster.runs.data() + cluster.first_run[crossing],
            cluster.runs.data() + cluster.first_run[crossing + 1]};
  }
  const CellBox box = graph.layout().box_of(number == none ? 0 : number);
  Cell site = route.turns.back();
  for (const Run run : runs) {
    const Cell step = direction_steps[direction_of_run(run)];
    site = {site.x + step.x * steps_of_run(run), site.y + step.y * steps_of_run(run)};
    if (number != none && !box.contains(site)) {
      return false;
    }
    add_turn(route.turns, site);
  }
  return site == end;
}

}  // namespace cairnway
