#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <variant>

#include "cairnway/core/large_vector.hpp"
#include "cairnway/core/no_route.hpp"
#include "cairnway/graph/cost.hpp"
#include "cairnway/graph/int128.hpp"

namespace cairnway {

/// Beyond any sum of weights, with room to add to it.
template <>
inline constexpr Int128 no_route<Int128>{std::int64_t{1} << 62, 0};

/// What an array of `Number` holds where a route can take in a negative cycle.
template <class Number>
inline constexpr Number unbounded = std::numeric_limits<Number>::min();
/// Doubles have a true infinity.
template <>
inline constexpr double unbounded<double> = -std::numeric_limits<double>::infinity();
/// Below any sum of weights, with room to add to it.
template <>
inline constexpr Int128 unbounded<Int128>{-(std::int64_t{1} << 62), 0};

/// The cost that an entry of such an array stands for.
template <class Number>
constexpr GraphCost cost_of(Number entry) {
  if (entry == no_route<Number>) {
    return {};
  }
  if (entry == unbounded<Number>) {
    return unbounded<double>;
  }
  if constexpr (std::is_same_v<Number, Int128>) {
    return entry.fits_64_bits() ? GraphCost(static_cast<std::int64_t>(entry))
                                : GraphCost(static_cast<double>(entry));
  } else {
    return entry;
  }
}

/// The number, sum and largest of the finite entries of a long result.
class GraphCostSummary {
 public:
  /// How many entries are finite.
  std::uint64_t reached() const { return reached_; }
  /// Exact for whole costs while it fits 64 bits, and the nearest double beyond.
  GraphCost sum() const;
  /// Not finite if nothing was reached.
  GraphCost max() const { return max_; }

 private:
  friend class CostArray;
  std::uint64_t reached_ = 0;
  Int128 whole_sum_ = 0;
  double real_sum_ = 0;
  GraphCost max_;
};

/// Distances, kept in the type that the search used so that nothing is copied.
class CostArray {
 public:
  /// The types that a search may choose from.
  using Storage = std::variant<LargeVector<std::int32_t>, LargeVector<std::int64_t>,
                               LargeVector<Int128>, LargeVector<double>>;

  /// The number of entries, finite or not.
  std::size_t size() const {
    return std::visit([](const auto& entries) { return entries.size(); }, storage_);
  }
  /// One entry, unchecked. To read them all, `storage` is quicker.
  GraphCost operator[](std::size_t index) const {
    return std::visit([index](const auto& entries) { return cost_of(entries[index]); }, storage_);
  }
  /// The summary of these entries, on top of that of `earlier` ones.
  GraphCostSummary summary(GraphCostSummary earlier = {}) const;

  ///@{
  /// The raw entries, with `no_route` and `unbounded` among them.
  const Storage& storage() const { return storage_; }
  Storage& storage() { return storage_; }
  ///@}

  /// The entries as an array of `Number`, which is empty if they had another type.
  template <class Number>
  LargeVector<Number>& as() {
    auto* const entries = std::get_if<LargeVector<Number>>(&storage_);
    return entries != nullptr ? *entries : storage_.emplace<LargeVector<Number>>();
  }

 private:
  Storage storage_;
};

}  // namespace cairnway
