#include "graph/negative/sweeps.hpp"

#include <algorithm>
#include <utility>

namespace cairnway::graphs {
namespace {

/// Scans each node that is marked as changed, and returns the work that it took.
template <class Weight, class Number>
std::uint64_t sweep(const Arcs<Weight> arcs, Number* costs, std::uint8_t* changed) {
  std::uint64_t work = arcs.node_count / 8 + 1;
  for (NodeId node = 0; node < arcs.node_count; ++node) {
    if (std::exchange(changed[node], 0) == 0) {
      continue;
    }
    const Number cost = costs[node];
    const ArcId end = arcs.first[node + 1];
    work += 1 + end - arcs.first[node];
    for (ArcId arc = arcs.first[node]; arc < end; ++arc) {
      const NodeId head = arcs.heads[arc];
      const Number known = costs[head];
      const Number best = std::min(known, cost + arcs.weights[arc]);
      costs[head] = best;
      changed[head] |= static_cast<std::uint8_t>(best != known);
    }
  }
  return work;
}

template <class Weight, class Number>
bool settle(const Arcs<Weight>& arcs, Nodes starts, LargeVector<Number>& costs,
            std::uint64_t patience) {
  costs.assign(arcs.node_count, no_route<Number>);
  LargeVector<std::uint8_t> changed(arcs.node_count, 0);
  for (const NodeId start : starts) {
    costs[start] = 0;
    changed[start] = 1;
  }
  for (std::uint64_t work = 0; work <= patience;) {
    work += sweep(arcs, costs.data(), changed.data());
    if (std::ranges::find(changed, 1) == changed.end()) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool settle_by_sweeps(const Network& network, Nodes starts, bool may_drift, CostArray& costs) {
  const Adjacency& arcs = network.forward();
  const std::uint64_t patience = 4 * (std::uint64_t{arcs.arc_count()} + arcs.node_count());
  return with_types(network, [&]<class Weight, class Number>(Types<Weight, Number>) {
    if constexpr (std::is_same_v<Number, double>) {
      // One sweep goes round no cycle, so rounding cannot make one look negative.
      return settle(Arcs<Weight>(arcs), starts, costs.as<Number>(), may_drift ? patience : 0);
    } else {
      // Round a negative cycle, each arc that is scanned can lower a cost by the largest weight.
      const bool fits = network.weight_bound() * static_cast<double>(patience) < 0x1p61;
      return fits && settle(Arcs<Weight>(arcs), starts, costs.as<Number>(), patience);
    }
  });
}

}  // namespace cairnway::graphs
