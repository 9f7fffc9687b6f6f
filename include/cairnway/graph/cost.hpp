#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>

namespace cairnway {

/// A weight or a distance on a graph: an exact 64-bit integer or a double. It is infinite where
/// there is no route, and minus infinity where a route can take in a negative cycle.
class GraphCost {
 public:
  /// No route, no edge or no limit.
  constexpr GraphCost() = default;
  /// An exact cost, which must fit a signed 64-bit integer.
  template <std::integral Integer>
  constexpr GraphCost(Integer value)
      : real_(static_cast<double>(value)), whole_(static_cast<std::int64_t>(value)), exact_(true) {}
  /// A cost that is not exact, even if the number is whole.
  constexpr GraphCost(double value) : real_(value) {}

  /// Whether this is an integer, which `whole()` then gives exactly.
  constexpr bool is_whole() const { return exact_; }
  /// The integer, or 0 unless `is_whole()`.
  constexpr std::int64_t whole() const { return whole_; }
  /// The nearest double.
  constexpr double value() const { return real_; }
  /// False for both infinities and for NaN.
  bool is_finite() const { return std::isfinite(real_); }
  /// Whether it is plus infinity.
  constexpr bool is_unreachable() const { return real_ == std::numeric_limits<double>::infinity(); }
  /// Exact digits for an integer, the shortest that read back for a double, "inf" or "-inf".
  std::string text() const;

  ///@{
  /// Two integers are compared exactly, and any other two as doubles.
  friend constexpr bool operator==(GraphCost a, GraphCost b) {
    return a.exact_ && b.exact_ ? a.whole_ == b.whole_ : a.real_ == b.real_;
  }
  friend constexpr bool operator<(GraphCost a, GraphCost b) {
    return a.exact_ && b.exact_ ? a.whole_ < b.whole_ : a.real_ < b.real_;
  }
  ///@}

 private:
  double real_ = std::numeric_limits<double>::infinity();
  std::int64_t whole_ = 0;
  bool exact_ = false;
};

}  // namespace cairnway
