#include "graph/model/weights.hpp"

#include <algorithm>

namespace cairnway::graphs {

WeightType type_for(const WeightArray& weights) {
  const auto type = static_cast<WeightType>(weights.index());
  const auto all_narrow = [](const auto& all) {
    return std::ranges::all_of(all, [](auto one) { return type_for(one) == WeightType::narrow; });
  };
  return type == WeightType::narrow || std::visit(all_narrow, weights) ? WeightType::narrow : type;
}

WeightArray converted(const WeightArray& weights, WeightType type) {
  const auto convert = [type](const auto& all) -> WeightArray {
    if (type == WeightType::narrow) {
      return LargeVector<std::int32_t>(all.begin(), all.end());
    }
    if (type == WeightType::wide) {
      return LargeVector<std::int64_t>(all.begin(), all.end());
    }
    return LargeVector<double>(all.begin(), all.end());
  };
  return std::visit(convert, weights);
}

}  // namespace cairnway::graphs
