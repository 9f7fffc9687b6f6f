#pragma once

#include "cairnway/graph/adjacency.hpp"

namespace cairnway::graphs {

/// The types of `WeightArray`, in its order.
enum class WeightType : std::uint8_t { narrow, wide, real };

/// The narrowest type for `weight`. A whole double that fits 32 bits is narrow.
inline WeightType type_for(GraphCost weight) {
  const double value = weight.value();
  if (value >= -0x1p31 && value < 0x1p31 && value == static_cast<std::int32_t>(value)) {
    return WeightType::narrow;
  }
  return weight.is_whole() ? WeightType::wide : WeightType::real;
}
/// The narrowest type for all of `weights`.
WeightType type_for(const WeightArray& weights);

/// A copy of `weights` in another type.
WeightArray converted(const WeightArray& weights, WeightType type);
/// Converts `weights` if they cannot hold `weight`.
inline void widen_for(WeightArray& weights, GraphCost weight) {
  if (const WeightType type = type_for(weight); type > static_cast<WeightType>(weights.index())) {
    weights = converted(weights, type);
  }
}

/// A finite `weight` in a type that can hold it.
template <class Weight>
Weight weight_as(GraphCost weight) {
  return weight.is_whole() ? static_cast<Weight>(weight.whole())
                           : static_cast<Weight>(weight.value());
}

}  // namespace cairnway::graphs
