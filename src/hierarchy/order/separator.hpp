#pragma once

#include <cstdint>
#include <vector>

#include "cairnway/core/job.hpp"
#include "hierarchy/order/simple_graph.hpp"

namespace cairnway {

/// Few nodes that part a connected graph evenly, or none if that takes more than `max_size`.
///
/// This is inertial flow (Schild and Sommer, 2015), which lines the nodes up along an axis and cuts
/// between the two ends. It needs no coordinates here: a node's place on an axis is the difference
/// of its distances, in edges, from two landmarks.
std::vector<std::uint32_t> find_separator(const SimpleGraph& graph, std::uint32_t max_size,
                                          const Job& job);

}  // namespace cairnway
