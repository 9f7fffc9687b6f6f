#pragma once

#include "cairnway/core/job.hpp"
#include "graph/network.hpp"

namespace cairnway::graphs {

// Both replace `costs` by a row for each node of a network without negative weights, and return
// false if the job was cancelled.

/// Floyd (1962) and Warshall (1962), in tiles (Venkataraman, Sahni and Mukhopadhyaya, 2003).
bool all_pairs_by_tiles(const Network& network, CostArray& costs, const Job& job);

/// A search from each node, which takes over the rows that are finished instead of searching on
/// from their nodes (Peng, Hu, Zhao and Su, 2012).
bool all_pairs_by_searches(const Network& network, CostArray& costs, const Job& job);

/// Calls `fill(types, entries)` to compute such a matrix in the narrowest type that holds it. With
/// 32 bits, `fill` must leave `no_route` where a cost does not fit.
template <class Fill>
bool fill_all_pairs(const Network& network, CostArray& costs, const Job& job, Fill fill) {
  const auto attempt = [&]<class Weight, class Number>(Types<Weight, Number> types) {
    LargeVector<Number>& entries = costs.as<Number>();
    fill(types, entries);
    if constexpr (std::is_same_v<Number, std::int32_t>) {
      return job.cancelled() || !network.may_have_lost(entries);
    }
    return true;
  };
  with_narrowest_types(network, false, attempt);
  return !job.cancelled();
}

}  // namespace cairnway::graphs
