#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cairnway/core/names.hpp"

namespace cairnway {

/// How a request ended. Only `ok` means that the answer is complete.
enum class Status : std::uint8_t {
  ok,
  partial,  ///< The path ends as near to the goal as it can.
  unreachable,
  start_blocked,
  goal_blocked,
  out_of_bounds,
  invalid_node,
  out_of_budget,  ///< The budget ran out first.
  cancelled,
  negative_cycle,
  overflow,  ///< A cost does not fit its type.
  error,     ///< The request is wrong; a message says why.
};

template <>
struct EnumNames<Status> {
  static constexpr std::string_view what = "status";
  static constexpr auto values = std::to_array<std::string_view>(
      {"ok", "partial", "unreachable", "start-blocked", "goal-blocked", "out-of-bounds",
       "invalid-node", "out-of-budget", "cancelled", "negative-cycle", "overflow", "error"});
};

}  // namespace cairnway
