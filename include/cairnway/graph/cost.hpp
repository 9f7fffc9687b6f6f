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
  template <std::integral Integer>
  constexpr GraphCost(Integer value)
      : real_(static_cast<double>(value)), whole_(static_cast<std::int64_t>(value)), exact_(true) {}
  constexpr GraphCost(double value) : real_(value) {}

  /// Whether this is an integer, which `whole()` then gives exactly.
  constexpr bool is_whole() const { return exact_; }
  constexpr std::int64_t whole() const { return whole_; }
  /// The nearest double.
  constexpr double value() const { return real_; }
  bool is_finite() const { return std::isfinite(real_); }
  constexpr bool is_unreachable() const { return real_ == std::numeric_limits<double>::infinity(); }
  /// Exact digits for an integer, the shortest that read back for a double, "inf" or "-inf".
  std::string text() const;

  friend constexpr bool operator==(GraphCost a, GraphCost b) {
    return a.exact_ && b.exact_ ? a.whole_ == b.whole_ : a.real_ == b.real_;
  }
  friend constexpr bool operator<(GraphCost a, GraphCost b) {
    return a.exact_ && b.exact_ ? a.whole_ < b.whole_ : a.real_ < b.real_;
  }

 private:
  double real_ = std::numeric_limits<double>::infinity();
  std::int64_t whole_ = 0;
  bool exact_ = false;
};

}  // namespace cairnway
