#pragma once

#include <limits>

namespace cairnway {

/// The cost, as a `Number`, where there is no route.
template <class Number>
inline constexpr Number no_route = std::numeric_limits<Number>::max();
/// Doubles have a true infinity.
template <>
inline constexpr double no_route<double> = std::numeric_limits<double>::infinity();

}  // namespace cairnway
