#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cairnway/core/job.hpp"
#include "hierarchy/order/simple_graph.hpp"

namespace cairnway {

/// The nodes in an order of elimination that needs few shortcuts, by nested dissection (George,
/// 1973): a separator comes after the parts that it leaves, each ordered in the same way. Nothing
/// if a separator would have more than `max_separator` nodes, or if the job is cancelled.
std::optional<std::vector<std::uint32_t>> dissection_order(const SimpleGraph& graph,
                                                           std::uint32_t max_separator,
                                                           const Job& job);

}  // namespace cairnway
