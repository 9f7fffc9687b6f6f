#include "engine/graph/indexed.hpp"

#include <algorithm>
#include <optional>

#include "engine/graph/checks.hpp"
#include "engine/graph/routes.hpp"

namespace cairnway {
namespace graphs {
namespace {

/// A table up to this size is quickest entry by entry.
constexpr std::size_t most_single_entries = 16;
constexpr std::size_t entries_per_task = 1 << 14;

template <class Weight>
GraphTrip nearest_pair(const ContractionHierarchy<Weight>& hierarchy, const PathQuery& query,
                       HierarchySearch& search, std::uint64_t& expanded) {
  GraphTrip nearest{query.starts.front(), query.goals.front()};
  if (query.starts.size() == 1 && query.goals.size() == 1) {
    return nearest;
  }
  Weight least = no_route<Weight>;
  for (const NodeId start : query.starts) {
    for (const NodeId goal : query.goals) {
      if (const Weight cost = hierarchy.cost(start, goal, search); cost < least) {
        least = cost;
        nearest = {start, goal};
      }
      expanded += search.expanded();
    }
  }
  return nearest;
}

/// Nothing if the hierarchy cannot tell.
std::optional<Status> ask_hierarchy(const GraphMap::State& map, const PathQuery& query,
                                    GraphSearch::State& search, GraphPath& path) {
  const auto find = [&]<class Weight>(const ContractionHierarchy<Weight>& hierarchy) {
    const auto [start, goal] = nearest_pair(hierarchy, query, search.hierarchy, path.expanded);
    HierarchyPath<Weight> found{.nodes = std::move(path.nodes), .arcs = std::move(search.arcs)};
    const Status status = hierarchy.find_path(start, goal, search.hierarchy, found);
    path.expanded += search.hierarchy.expanded();
    path.nodes = std::move(found.nodes);
    search.arcs = std::move(found.arcs);
    return status;
  };
  const Status status = map.index()->with_hierarchy(find);
  // Only a forged file could lead a route through the row where a zone's routes begin.
  const bool found =
      status == Status::ok && all_below(std::span(path.nodes).subspan(1), map.graph.node_count());
  if (found || (status == Status::unreachable && map.index()->is_conclusive())) {
    return path.expanded > query.budget ? Status::out_of_budget : status;
  }
  return std::nullopt;
}

template <class Weight>
IndexedRows rows_entry_by_entry(GraphMap::State& map, const ContractionHierarchy<Weight>& hierarchy,
                                Nodes goals) {
  return [&map, &hierarchy, goals](Nodes starts, CostArray& costs) -> Result<> {
    const auto search = map.searches.borrow();
    LargeVector<Weight>& entries = costs.as<Weight>();
    entries.resize(starts.size() * goals.size());
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
      entries[entry] = hierarchy.cost(starts[entry / goals.size()], goals[entry % goals.size()],
                                      search->state().hierarchy);
    }
    return {};
  };
}

template <class Weight>
IndexedRows rows_at_once(GraphMap::State& map, const ContractionHierarchy<Weight>& hierarchy,
                         Nodes goals, std::size_t start_count, const Job& job) {
  return [&map, &hierarchy, &job, start_count, width = goals.size(),
          ready = hierarchy.prepare_goals(goals, start_count, job)](Nodes starts,
                                                                    CostArray& costs) -> Result<> {
    LargeVector<Weight>& entries = costs.as<Weight>();
    entries.resize(starts.size() * width);
    const std::size_t rows_per_task = 1 + entries_per_task / (width + 256);
    const auto task = [&](std::size_t index, unsigned /*worker*/) {
      const auto search = map.searches.borrow();
      const std::size_t end = std::min(starts.size(), (index + 1) * rows_per_task);
      for (std::size_t row = index * rows_per_task; row < end; ++row) {
        hierarchy.costs_to(starts[row], *ready, search->state().hierarchy,
                           std::span(entries).subspan(row * width, width));
      }
    };
    const std::size_t tasks = (starts.size() + rows_per_task - 1) / rows_per_task;
    const bool whole = starts.size() == start_count;
    return job.for_each(whole ? "matrix" : "", tasks, task) ? Result<>() : cancelled_error();
  };
}

}  // namespace

bool hierarchy_serves(const GraphMap::State& map, const PathQuery& query) {
  // The hierarchy tries each pair, while a search ends the sooner the more pairs there are.
  const double pairs =
      static_cast<double>(query.starts.size()) * static_cast<double>(query.goals.size());
  return map.index() != nullptr && map.index()->has_hierarchy() &&
         pairs * pairs <= 64 + map.graph.node_count() / 16.0;
}

Result<Status> find_indexed_path(GraphMap::State& map, const PathQuery& query,
                                 GraphSearch::State& search, GraphPath& path) {
  if (hierarchy_serves(map, query)) {
    if (const auto status = ask_hierarchy(map, query, search, path)) {
      return *status;
    }
    path.nodes.clear();
  }
  const Status status =
      find_path_meeting(map.network(), query, search.workspace, {path.nodes, path.expanded});
  if (status == Status::ok) {
    find_cheapest_arcs(map.graph.adjacency(), path.nodes, search.arcs);
  }
  return status;
}

IndexedRows prepare_indexed_rows(GraphMap::State& map, Nodes goals, std::size_t start_count,
                                 const Job& job) {
  return map.index()->with_hierarchy([&](const auto& hierarchy) {
    return std::uint64_t{start_count} * goals.size() <= most_single_entries
               ? rows_entry_by_entry(map, hierarchy, goals)
               : rows_at_once(map, hierarchy, goals, start_count, job);
  });
}

}  // namespace graphs

Result<GraphCost> GraphMap::cost(NodeId start, NodeId goal, const Job& job) const {
  const GraphIndex* const index = state_->index();
  if (index != nullptr && index->is_conclusive() && std::max(start, goal) < graph().node_count()) {
    const auto search = state_->searches.borrow();
    const NodeId row = start == goal ? start : graph().departure(start);
    return index->with_hierarchy([&](const auto& hierarchy) {
      return cost_of(hierarchy.cost(row, goal, search->state().hierarchy));
    });
  }
  const GraphPath path = find_path(start, goal, {}, job);
  return path.message.empty() ? Result<GraphCost>(path.cost) : Error{path.message, path.status};
}

bool GraphMap::has_hierarchy() const {
  return state_->index() != nullptr && state_->index()->has_hierarchy();
}

}  // namespace cairnway
