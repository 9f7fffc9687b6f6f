// Costs, paths and tables.

#include <algorithm>
#include <tuple>

#include "hierarchy/contraction/climb.hpp"
#include "hierarchy/contraction/goal_table.hpp"
#include "hierarchy/contraction/hierarchy_state.hpp"
#include "hierarchy/contraction/unpacker.hpp"

namespace cairnway {

struct HierarchySearch::State {
  template <class Cost>
  struct Scratch {
    Climb<Cost> up;
    Climb<Cost> down;
    LargeVector<Cost> row;
  };

  template <class Cost>
  Scratch<Cost>& scratch() {
    return std::get<Scratch<Cost>>(scratches);
  }

  std::tuple<Scratch<std::uint32_t>, Scratch<std::uint64_t>, Scratch<double>> scratches;
  std::vector<std::uint32_t> legs;
  Unpacker unpacker;
  std::uint64_t expanded = 0;
};

HierarchySearch::HierarchySearch() : state_(std::make_unique<State>()) {}
HierarchySearch::HierarchySearch(HierarchySearch&&) noexcept = default;
HierarchySearch& HierarchySearch::operator=(HierarchySearch&&) noexcept = default;
HierarchySearch::~HierarchySearch() = default;

std::uint64_t HierarchySearch::expanded() const {
  return state_->expanded;
}

template <class Weight>
struct ContractionHierarchy<Weight>::Goals {
  ForAnyCost<GoalTable, Weight> table;
};

namespace {

/// The highest node of a best route, by its depth.
template <class Cost>
struct Summit {
  Cost cost = infinite<Cost>;
  std::uint32_t depth = 0;
};

template <class Cost>
Summit<Cost> find_summit(const HierarchyView<Cost>& view, std::uint32_t start, std::uint32_t goal,
                         HierarchySearch::State& search) {
  const Rank from = view.graph.rank_of(start);
  const Rank to = view.graph.rank_of(goal);
  auto& scratch = search.scratch<Cost>();
  scratch.up.begin(view, from, upward);
  scratch.down.begin(view, to, downward);
  const std::uint32_t shared = view.graph.shared_ancestors(from, to);
  scratch.up.finish(view, shared);
  scratch.down.finish(view, shared);
  search.expanded = scratch.up.visited() + scratch.down.visited();

  Summit<Cost> best;
  for (std::uint32_t depth = shared; depth-- > 0;) {
    const Cost cost = scratch.up.costs()[depth] + scratch.down.costs()[depth];
    best.depth = cost < best.cost ? depth : best.depth;
    best.cost = std::min(best.cost, cost);
  }
  return best;
}

/// Lists the legs of the route that `find_summit` has just found.
template <class Cost>
bool trace_legs(const HierarchyView<Cost>& view, std::uint32_t depth,
                HierarchySearch::State& search) {
  std::vector<std::uint32_t>& legs = search.legs;
  legs.clear();
  if (!search.scratch<Cost>().up.trace(view, depth, legs)) {
    return false;
  }
  const auto ascent = static_cast<std::ptrdiff_t>(legs.size());
  const bool traced = search.scratch<Cost>().down.trace(view, depth, legs);
  std::reverse(legs.begin() + ascent, legs.end());
  return traced;
}

/// Calls `query` with a view of the costs, whichever type they have.
template <class State, class Query>
auto with_view(const State& state, const Query& query) {
  return std::visit(
      [&]<class Cost>(const ShortcutCosts<Cost>& metric) {
        return query(HierarchyView<Cost>{state.graph, metric});
      },
      state.metric);
}

}  // namespace

template <class Weight>
Weight ContractionHierarchy<Weight>::cost(std::uint32_t start, std::uint32_t goal,
                                          HierarchySearch& search) const {
  return with_view(*state_, [&](const auto& view) {
    return to_weight<Weight>(find_summit(view, start, goal, search.state()).cost);
  });
}

template <class Weight>
Status ContractionHierarchy<Weight>::find_path(std::uint32_t start, std::uint32_t goal,
                                               HierarchySearch& search,
                                               HierarchyPath<Weight>& path) const {
  HierarchySearch::State& scratch = search.state();
  const std::uint32_t node_count = state_->graph.size();
  path.nodes.clear();
  path.arcs.clear();
  return with_view(*state_, [&](const auto& view) {
    const auto summit = find_summit(view, start, goal, scratch);
    path.cost = to_weight<Weight>(summit.cost);
    if (path.cost == no_route<Weight>) {
      return Status::unreachable;
    }
    // Loops of free arcs may visit a node a few times; halves that are forged may never end.
    const std::size_t max_arcs = std::min(std::size_t{node_count} * 16, std::size_t{1} << 30);
    path.nodes.push_back(start);
    if (!trace_legs(view, summit.depth, scratch) ||
        !scratch.unpacker.unpack(view.metric.halves, scratch.legs, max_arcs, path.arcs,
                                 path.nodes)) {
      return Status::error;
    }
    if (state_->free_arcs) {
      scratch.unpacker.remove_loops(node_count, path.arcs, path.nodes);
    }
    return Status::ok;
  });
}

template <class Weight>
auto ContractionHierarchy<Weight>::prepare_goals(std::span<const std::uint32_t> goals,
                                                 std::size_t start_count, const Job& job) const
    -> std::shared_ptr<const Goals> {
  return with_view(*state_, [&](const auto& view) {
    return std::make_shared<const Goals>(Goals{GoalTable(view, goals, start_count, job)});
  });
}

template <class Weight>
void ContractionHierarchy<Weight>::costs_to(std::uint32_t start, const Goals& goals,
                                            HierarchySearch& search,
                                            std::span<Weight> costs) const {
  with_view(*state_, [&]<class Cost>(const HierarchyView<Cost>& view) {
    const auto& table = std::get<GoalTable<Cost>>(goals.table);
    auto& scratch = search.state().scratch<Cost>();
    table.find_costs(view, view.graph.rank_of(start), scratch.up, scratch.row);
    const Cost* cost = scratch.row.data();
    for (const std::uint32_t column : table.columns()) {
      costs[column] = to_weight<Weight>(*cost++);
    }
  });
}

template std::int64_t ContractionHierarchy<std::int64_t>::cost(std::uint32_t, std::uint32_t,
                                                               HierarchySearch&) const;
template Status ContractionHierarchy<std::int64_t>::find_path(std::uint32_t, std::uint32_t,
                                                              HierarchySearch&,
                                                              HierarchyPath<std::int64_t>&) const;
template auto ContractionHierarchy<std::int64_t>::prepare_goals(std::span<const std::uint32_t>,
                                                                std::size_t, const Job&) const
    -> std::shared_ptr<const Goals>;
template void ContractionHierarchy<std::int64_t>::costs_to(std::uint32_t, const Goals&,
                                                           HierarchySearch&,
                                                           std::span<std::int64_t>) const;
template double ContractionHierarchy<double>::cost(std::uint32_t, std::uint32_t,
                                                   HierarchySearch&) const;
template Status ContractionHierarchy<double>::find_path(std::uint32_t, std::uint32_t,
                                                        HierarchySearch&,
                                                        HierarchyPath<double>&) const;
template auto ContractionHierarchy<double>::prepare_goals(std::span<const std::uint32_t>,
                                                          std::size_t, const Job&) const
    -> std::shared_ptr<const Goals>;
template void ContractionHierarchy<double>::costs_to(std::uint32_t, const Goals&, HierarchySearch&,
                                                     std::span<double>) const;

}  // namespace cairnway
