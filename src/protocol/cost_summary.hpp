#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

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

/// Writes `matrix` from costs that come row after row, or their summary.
inline void write_cost_matrix(std::span<const double> costs, std::size_t rows, bool summarise,
                              JsonWriter& out) {
  if (summarise) {
    CostSummary summary;
    for (const double cost : costs) {
      summary.add(cost);
    }
    summary.write(out);
    return;
  }
  out.key("matrix").begin_list();
  for (std::size_t row = 0; row < rows; ++row) {
    out.list(costs.subspan(row * (costs.size() / rows), costs.size() / rows));
  }
  out.end_list();
}

}  // namespace cairnway
