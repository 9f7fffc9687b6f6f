#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/grid/exact_index.hpp"

namespace cairnway {

/// An index and the revision of the grid that it is right for. Threads read one that is current
/// without a lock. Nobody reads one that is not, so one thread may rebuild it under the rules'
/// mutex.
template <class Index>
struct Revised {
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  std::optional<Index> index;
  std::atomic<std::uint64_t> revision = never;

  bool is_current(const CompiledGrid& grid) const {
    return revision.load(std::memory_order_acquire) == grid.revision();
  }
};

/// What has been prepared for one kind of unit.
struct GridIndexes {
  Revised<ExactIndex> exact;
  /// Those that `exact` was built with, and will be built with again.
  IndexLimits limits;
  Revised<ClusterGraph> clusters;

  /// Makes them if the rules have none yet.
  static GridIndexes& of(GridRules& rules);
  /// Tells the rules' cache what they take. The caller holds the mutex, or has the map to itself.
  void count_bytes(GridRules& rules) const;
};

/// The rules' exact index or clusters, after building or repairing them if they are not current.
Result<const ExactIndex*> current_exact_index(GridRules& rules, const Job& job = {});
Result<const ClusterGraph*> current_clusters(GridRules& rules, const Job& job = {});

/// Plans by `hpa` between two open sites, with the workspace's memory.
Result<const ClusterGraph*> plan_by_clusters(GridWorkspace& workspace, Site start, Site goal,
                                             ClusterPlan& plan, std::uint64_t& expanded);

/// The error for an index that contradicts itself.
Error forged_index();

}  // namespace cairnway
