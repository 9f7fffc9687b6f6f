#include "cairnway/graph/cost.hpp"

#include <algorithm>

#include "cairnway/core/names.hpp"
#include "cairnway/graph/cost_array.hpp"

namespace cairnway {

std::string GraphCost::text() const {
  if (exact_) {
    return std::to_string(whole_);
  }
  if (std::isinf(real_)) {
    return real_ > 0 ? "inf" : "-inf";
  }
  if (std::abs(real_) < 0x1p53 && real_ == std::floor(real_)) {
    return std::to_string(static_cast<std::int64_t>(real_));
  }
  return number_text(real_);
}

GraphCost GraphCostSummary::sum() const {
  return real_sum_ != 0 ? GraphCost(real_sum_) : cost_of(whole_sum_);
}

GraphCostSummary CostArray::summary(GraphCostSummary earlier) const {
  const auto add = [&earlier]<class Number>(const LargeVector<Number>& entries) {
    using Sum = std::conditional_t<std::is_same_v<Number, double>, double, Int128>;
    Sum sum;
    if constexpr (std::is_same_v<Number, double>) {
      sum = earlier.real_sum_;
    } else {
      sum = earlier.whole_sum_;
    }
    std::uint64_t reached = 0;
    Number largest = unbounded<Number>;
    for (const Number entry : entries) {
      if (entry != no_route<Number> && entry != unbounded<Number>) {
        ++reached;
        sum = sum + entry;
        largest = std::max(largest, entry);
      }
    }
    if (reached > 0 && (earlier.reached_ == 0 || earlier.max_ < cost_of(largest))) {
      earlier.max_ = cost_of(largest);
    }
    earlier.reached_ += reached;
    if constexpr (std::is_same_v<Number, double>) {
      earlier.real_sum_ = sum;
    } else {
      earlier.whole_sum_ = sum;
    }
  };
  std::visit(add, storage_);
  return earlier;
}

}  // namespace cairnway
