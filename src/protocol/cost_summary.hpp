#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "cairnway/io/json_writer.hpp"

namespace cairnway {

/// What `"summary": true` answers about costs that are not negative.
struct CostSummary {
  std::uint64_t reached = 0;
  double sum = 0;
  double max = 0;

  void add(double cost) {
    if (std::isfinite(cost)) {
      ++reached;
      sum += cost;
      max = std::max(max, cost);
    }
  }

  void write(JsonWriter& out) const {
    out.field("reached", reached).field("sum", sum).key("max");
    if (reached > 0) {
      out.value(max);
    } else {
      out.null();
    }
  }
};

}  // namespace cairnway
