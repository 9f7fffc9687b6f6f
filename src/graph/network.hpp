#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "cairnway/graph/adjacency.hpp"
#include "cairnway/graph/cost_array.hpp"
#include "graph/lazy.hpp"
#include "graph/skeleton.hpp"

namespace cairnway::graphs {

using Nodes = std::span<const NodeId>;

/// Compressed rows with weights of a known type, as the inner loops read them.
template <class Weight>
struct Arcs {
  explicit Arcs(const Adjacency& adjacency)
      : node_count(adjacency.node_count()),
        first(adjacency.first.data()),
        heads(adjacency.heads.data()),
        weights(std::get_if<LargeVector<Weight>>(&adjacency.weights)->data()) {}

  ArcId arc_count() const { return first[node_count]; }

  NodeId node_count;
  const ArcId* first;
  const NodeId* heads;
  const Weight* weights;
};

/// Arcs to be searched, with what searches derive from them on first use.
class Network {
 public:
  /// `symmetric` promises that every arc has a twin that runs the other way. No finite weight is
  /// further from zero than `weight_bound`. The adjacency must outlive the network.
  Network(const Adjacency& adjacency, bool symmetric, double weight_bound);

  const Adjacency& forward() const { return *adjacency_; }
  /// Every arc turned round. It costs no memory if each arc has a twin.
  const Adjacency& backward() const;
  /// The same for a search that can do without. It is null until so many searches have asked that
  /// making it would have paid.
  const Adjacency* backward_if_worthwhile() const;
  NodeId node_count() const { return adjacency_->node_count(); }

  double weight_bound() const { return weight_bound_; }
  /// No path that repeats no node has a cost further from zero than this.
  double cost_bound() const { return weight_bound_ * node_count(); }
  /// Whether whole weights can add up to more than the searches keep in 64 bits.
  bool needs_128_bits() const { return forward().has_whole_weights() && cost_bound() >= 0x1p60; }
  /// The weight of every arc between two different nodes, if they all have the same.
  std::optional<GraphCost> uniform_weight() const;

  /// Whether a search with 32-bit costs is worth trying: none has yet run out of room.
  bool may_fit_32_bits() const { return may_fit_32_bits_.load(std::memory_order_relaxed); }
  void note_32_bits_too_few() const { may_fit_32_bits_.store(false, std::memory_order_relaxed); }

  /// Whether a `no_route` among these 32-bit costs may stand for one that did not fit.
  bool may_have_lost(std::span<const std::int32_t> costs) const;

  /// Null unless it has been made, and has served every search so far.
  const Skeleton* skeleton() const;
  /// Counts a search that covered most of the graph, and makes the skeleton once it would have
  /// paid.
  void note_wide_search(const Job& job) const;
  void note_skeleton_failed() const { skeleton_failed_.store(true, std::memory_order_relaxed); }

  /// Follows a change to the weights of the arcs from `from` to `to`.
  void follow_weights(NodeId from, NodeId to, double weight_bound);
  std::size_t bytes() const;

 private:
  const Adjacency* adjacency_;
  bool symmetric_;
  double weight_bound_;
  Lazy<bool> has_twins_;
  Lazy<Adjacency> turned_;
  Lazy<std::optional<GraphCost>> uniform_weight_;
  Lazy<std::unique_ptr<Skeleton>> skeleton_;
  mutable std::atomic<std::uint32_t> wide_searches_ = 0;
  mutable std::atomic<bool> skeleton_failed_ = false;
  mutable std::atomic<bool> may_fit_32_bits_ = true;
  mutable std::atomic<std::uint32_t> wishes_for_backward_ = 0;
};

/// Names the type of a network's weights and a type that holds any sum of them.
template <class WeightType, class NumberType>
struct Types {
  using Weight = WeightType;
  using Number = NumberType;
};

/// Holds a cost plus a weight or another cost. 32-bit costs leave no room for that.
template <class Number>
using SumOf = std::conditional_t<std::is_same_v<Number, std::int32_t>, std::int64_t, Number>;

/// Calls `search` with the `Types` of a network.
template <class Search>
auto with_types(const Network& network, Search&& search) {
  const WeightArray& weights = network.forward().weights;
  if (std::holds_alternative<LargeVector<std::int32_t>>(weights)) {
    return search(Types<std::int32_t, std::int64_t>());
  }
  if (std::holds_alternative<LargeVector<double>>(weights)) {
    return search(Types<double, double>());
  }
  return network.needs_128_bits() ? search(Types<std::int64_t, Int128>())
                                  : search(Types<std::int64_t, std::int64_t>());
}

/// The same, but first with 32-bit costs where they may do. With those, `search` returns
/// `too_narrow` if it runs out of room.
template <class Outcome, class Search>
Outcome with_narrowest_types(const Network& network, Outcome too_narrow, Search&& search) {
  if (std::holds_alternative<LargeVector<std::int32_t>>(network.forward().weights) &&
      network.may_fit_32_bits()) {
    if (const Outcome outcome = search(Types<std::int32_t, std::int32_t>());
        outcome != too_narrow) {
      return outcome;
    }
    network.note_32_bits_too_few();
  }
  return with_types(network, search);
}

/// The least `Number` that is more than `limit`, or `no_route` if there is no limit or no such
/// number. Doubles get room for rounding, so that 0.1 + 0.2 is within 0.3.
template <class Number>
Number first_beyond(GraphCost limit) {
  const double value = limit.value();
  if constexpr (std::is_same_v<Number, double>) {
    const double roomy = limit.is_finite() ? value + std::abs(value) * 0x1p-46 : value;
    return std::nextafter(roomy, no_route<double>);
  } else {
    if (!limit.is_whole() && std::abs(value) >= 0x1p63) {
      return value > 0 ? no_route<Number> : unbounded<Number>;
    }
    const auto whole =
        limit.is_whole() ? limit.whole() : static_cast<std::int64_t>(std::floor(value));
    if constexpr (std::is_same_v<Number, Int128>) {
      return Int128(whole) + 1;
    } else {
      return whole >= no_route<Number>   ? no_route<Number>
             : whole < unbounded<Number> ? unbounded<Number>
                                         : static_cast<Number>(whole + 1);
    }
  }
}

/// `number` in another type of the same kind, whole or double, that can hold it.
template <class To, class From>
constexpr To number_cast(From number) {
  if constexpr (std::is_same_v<From, Int128> && std::is_integral_v<To>) {
    return static_cast<To>(static_cast<std::int64_t>(number));
  } else if constexpr (std::is_same_v<To, Int128> && std::is_same_v<From, double>) {
    return static_cast<std::int64_t>(number);
  } else {
    return static_cast<To>(number);
  }
}

/// The same for an entry of a cost array. What is too large for 32 bits becomes `no_route`.
template <class To, class From>
constexpr To entry_cast(From entry) {
  if constexpr (std::is_same_v<To, From>) {
    return entry;
  } else if constexpr (std::is_same_v<To, std::int32_t> && std::is_same_v<From, std::int64_t>) {
    return static_cast<To>(std::clamp<From>(entry, unbounded<To>, no_route<To>));
  } else {
    return entry == no_route<From>    ? no_route<To>
           : entry == unbounded<From> ? unbounded<To>
                                      : number_cast<To>(entry);
  }
}

}  // namespace cairnway::graphs
