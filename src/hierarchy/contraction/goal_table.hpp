#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cairnway/core/job.hpp"
#include "hierarchy/contraction/climb.hpp"

namespace cairnway {

/// The goals of a many-to-many table, sorted by rank so that those below any node are consecutive.
///
/// For many starts it keeps the costs down to each goal from each of its ancestors (the buckets of
/// Knopp and others, 2007, as dense rows). For a few, or for more goals than memory allows, each
/// start sweeps down the goals' ancestors instead (Delling, Goldberg and Werneck, 2011).
template <class Cost>
class GoalTable {
 public:
  GoalTable(const HierarchyView<Cost>& view, std::span<const std::uint32_t> goals,
            std::size_t start_count, const Job& job);

  /// The position of each sorted goal among those that were given.
  std::span<const std::uint32_t> columns() const { return columns_; }

  /// Fills `row` with the costs to the sorted goals, and perhaps scratch entries after them.
  void find_costs(const HierarchyView<Cost>& view, Rank start, Climb<Cost>& climb,
                  LargeVector<Cost>& row) const;

 private:
  void fill_buckets(const HierarchyView<Cost>& view, const Job& job);
  void join_buckets(const HierarchyView<Cost>& view, Rank start, const Cost* up, Cost* row) const;
  void sweep(const HierarchyView<Cost>& view, Rank start, const Cost* up, Cost* row) const;

  std::vector<Rank> ranks_;
  std::vector<std::uint32_t> columns_;
  /// For each depth, an entry for each goal that is at least so deep. Empty if starts sweep.
  LargeVector<Cost> buckets_;
};

}  // namespace cairnway
