#include "graph/network.hpp"

#include <algorithm>

namespace cairnway::graphs {
namespace {

/// Compares whole strides, since a loop over a row of a road would mostly be mispredicted.
template <class Weight>
bool has_arc(const Arcs<Weight>& arcs, NodeId from, NodeId to, Weight weight) {
  constexpr ArcId stride = 4;
  static_assert(stride <= Adjacency::padding);
  const ArcId end = arcs.first[from + 1];
  std::uint32_t found = 0;
  for (ArcId arc = arcs.first[from]; arc < end; arc += stride) {
    const NodeId* const heads = arcs.heads + arc;
    const Weight* const weights = arcs.weights + arc;
#pragma GCC unroll 1
    for (ArcId lane = 0; lane < stride; ++lane) {
      found |= static_cast<std::uint32_t>(lane < end - arc) &
               static_cast<std::uint32_t>(heads[lane] == to) &
               static_cast<std::uint32_t>(weights[lane] == weight);
    }
  }
  return found != 0;
}

/// Whether each arc has a twin. It answers no once looking would cost more than turning them round.
template <class Weight>
bool looks_symmetric(const Arcs<Weight>& arcs) {
  std::int64_t patience = 8 * std::int64_t{arcs.arc_count()};
  NodeId node = 0;
  for (ArcId arc = 0; arc < arcs.arc_count(); ++arc) {
    // Only empty rows take the branch.
    node += static_cast<NodeId>(arc == arcs.first[node + 1]);
    while (arc == arcs.first[node + 1]) {
      ++node;
    }
    const NodeId head = arcs.heads[arc];
    patience -= arcs.first[head + 1] - arcs.first[head];
    if (patience < 0 || !has_arc(arcs, head, node, arcs.weights[arc])) {
      return false;
    }
  }
  return true;
}

template <class Weight>
std::optional<GraphCost> uniform_weight_of(const Arcs<Weight>& arcs) {
  std::optional<Weight> common;
  for (NodeId node = 0; node < arcs.node_count; ++node) {
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      if (common == arcs.weights[arc] || arcs.heads[arc] == node) {
        continue;
      }
      if (common) {
        return std::nullopt;
      }
      common = arcs.weights[arc];
    }
  }
  return GraphCost(common.value_or(1));
}

/// Gives the arcs from `from` to `to` the weight of the cheapest arc the other way in `source`.
bool copy_weight(const Adjacency& source, NodeId from, NodeId to, Adjacency& turned) {
  const ArcId cheapest = source.cheapest_arc(to, from);
  if (cheapest == no_arc || source.weights.index() != turned.weights.index()) {
    return false;
  }
  const auto copy = [&]<class Weight>(LargeVector<Weight>& weights) {
    for (ArcId arc = turned.first[from]; arc < turned.first[from + 1]; ++arc) {
      if (turned.heads[arc] == to) {
        weights[arc] = Arcs<Weight>(source).weights[cheapest];
      }
    }
  };
  std::visit(copy, turned.weights);
  return true;
}

}  // namespace

Network::Network(const Adjacency& adjacency, bool symmetric, double weight_bound)
    : adjacency_(&adjacency), symmetric_(symmetric), weight_bound_(weight_bound) {}

const Adjacency& Network::backward() const {
  const auto check = [this]<class Weight>(const LargeVector<Weight>&) {
    return looks_symmetric(Arcs<Weight>(forward()));
  };
  if (symmetric_ || has_twins_.get([&] { return std::visit(check, forward().weights); })) {
    return forward();
  }
  return turned_.get([this] { return forward().reversed(); });
}

const Adjacency* Network::backward_if_worthwhile() const {
  constexpr std::uint32_t wishes_that_pay = 8;
  const bool at_hand = symmetric_ || has_twins_.peek() != nullptr || turned_.peek() != nullptr;
  return at_hand || ++wishes_for_backward_ > wishes_that_pay ? &backward() : nullptr;
}

std::optional<GraphCost> Network::uniform_weight() const {
  return uniform_weight_.get([this] {
    const auto find = [this]<class Weight>(const LargeVector<Weight>&) {
      return uniform_weight_of(Arcs<Weight>(forward()));
    };
    return std::visit(find, forward().weights);
  });
}

bool Network::may_have_lost(std::span<const std::int32_t> costs) const {
  if (cost_bound() < no_route<std::int32_t>) {
    return false;
  }
  // Where a cost is lost, the last node before it on its path comes within a weight of the top.
  std::int32_t highest = 0;
  for (const std::int32_t cost : costs) {
    highest = std::max(highest, cost == no_route<std::int32_t> ? 0 : cost);
  }
  return highest + weight_bound_ >= no_route<std::int32_t>;
}

const Skeleton* Network::skeleton() const {
  const auto* const made = skeleton_.peek();
  return made != nullptr && !skeleton_failed_.load(std::memory_order_relaxed) ? made->get()
                                                                              : nullptr;
}

void Network::note_wide_search(const Job& job) const {
  constexpr std::uint32_t searches_that_pay = 32;
  // Making it takes about three times the graph's memory for a moment.
  constexpr ArcId most_arcs = 1 << 24;
  const bool suits =
      std::holds_alternative<LargeVector<std::int32_t>>(forward().weights) && may_fit_32_bits() &&
      forward().arc_count() < std::min<std::uint64_t>(most_arcs, 4 * std::uint64_t{node_count()});
  // One thread makes it, and the others search on without.
  if (suits && ++wide_searches_ % searches_that_pay == 0) {
    skeleton_.get(job, [&] { return Skeleton::of(forward(), job); });
  }
}

void Network::follow_weights(NodeId from, NodeId to, double weight_bound) {
  weight_bound_ = weight_bound;
  uniform_weight_.reset();
  skeleton_.reset();
  wide_searches_ = 0;
  skeleton_failed_ = false;
  has_twins_.reset();
  Adjacency* const turned = turned_.peek();
  if (turned != nullptr && !copy_weight(forward(), to, from, *turned)) {
    turned_.reset();
  }
}

std::size_t Network::bytes() const {
  const Adjacency* const turned = turned_.peek();
  const auto* const peeled = skeleton_.peek();
  return (turned != nullptr ? turned->bytes() : 0) +
         (peeled != nullptr && *peeled ? (*peeled)->bytes() : 0);
}

}  // namespace cairnway::graphs
