#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// How a request ended. Only `ok` means that the answer is complete.
enum class Status : std::uint8_t {
  ok,              ///< The answer is complete.
  partial,         ///< The path ends as near to the goal as it can.
  unreachable,     ///< There is no route, or none within the limits that were set.
  start_blocked,   ///< The unit cannot stand at the start.
  goal_blocked,    ///< The unit cannot stand at any goal.
  out_of_bounds,   ///< A cell or a point is off the map.
  invalid_node,    ///< The graph has no such node.
  out_of_budget,   ///< The budget ran out first.
  cancelled,       ///< The caller stopped it.
  negative_cycle,  ///< A route can take in a cycle of negative weight, so none is the cheapest.
  overflow,        ///< A cost does not fit its type.
  error,           ///< The request is wrong; a message says why.
};

template <>
struct EnumNames<Status> {
  static constexpr std::string_view what = "status";
  static constexpr auto values = std::to_array<std::string_view>(
      {"ok", "partial", "unreachable", "start-blocked", "goal-blocked", "out-of-bounds",
       "invalid-node", "out-of-budget", "cancelled", "negative-cycle", "overflow", "error"});
};

}  // namespace cairnway
