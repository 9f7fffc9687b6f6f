#include "graph/network.hpp"

#include <algorithm>

namespace cairnway::graphs {
namespace {

/// Whether each arc has a twin. It answers no once looking would cost more than turning them round.
template <class Weight>
bool looks_symmetric(const Arcs<Weight>& arcs) {
  std::int64_t patience = 8 * std::int64_t{arcs.arc_count()};
  for (NodeId node = 0; node < arcs.node_count; ++node) {
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      const NodeId head = arcs.heads[arc];
      const ArcId end = arcs.first[head + 1];
      bool found = false;
      for (ArcId twin = arcs.first[head]; twin < end; ++twin) {
        found |= (arcs.heads[twin] == node) & (arcs.weights[twin] == arcs.weights[arc]);
      }
      patience -= end - arcs.first[head];
      if (!found || patience < 0) {
        return false;
      }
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
  if (symmetric_) {
    return forward();
  }
  const auto& turned = backward_.get([this]() -> std::optional<Adjacency> {
    const auto check = [this]<class Weight>(const LargeVector<Weight>&) {
      return looks_symmetric(Arcs<Weight>(forward()));
    };
    if (std::visit(check, forward().weights)) {
      return std::nullopt;
    }
    return forward().reversed();
  });
  return turned ? *turned : forward();
}

const Adjacency* Network::backward_if_worthwhile() const {
  constexpr std::uint32_t wishes_that_pay = 8;
  const bool at_hand = symmetric_ || backward_.peek() != nullptr;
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

void Network::follow_weights(NodeId from, NodeId to, double weight_bound) {
  weight_bound_ = weight_bound;
  uniform_weight_.reset();
  auto* const turned = backward_.peek();
  if (turned != nullptr && !(*turned && copy_weight(forward(), to, from, **turned))) {
    backward_.reset();
  }
}

std::size_t Network::bytes() const {
  const auto* const turned = backward_.peek();
  return turned != nullptr && *turned ? (*turned)->bytes() : 0;
}

}  // namespace cairnway::graphs
