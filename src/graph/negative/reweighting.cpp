#include "graph/negative/reweighting.hpp"

#include <algorithm>
#include <numeric>

#include "graph/negative/components.hpp"

namespace cairnway::graphs {
namespace {

/// The cheapest route to each node from anywhere, which serves as its potential.
Corrected search_from_everywhere(const Network& network, bool stop_at_cycle, const Job& job) {
  std::vector<NodeId> nodes(network.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  Corrected found;
  correct_labels(
      network,
      {.starts = nodes, .stop_at_cycle = stop_at_cycle, .needs_parents = false, .may_drift = true},
      found, job);
  return found;
}

/// The same with only the arcs that `keeps` accepts.
Corrected search_part(const Network& network, FunctionRef<bool(NodeId tail, NodeId head)> keeps,
                      const Job& job) {
  Adjacency part = network.forward();
  for (NodeId node = 0; node < part.node_count(); ++node) {
    for (ArcId arc = part.first[node]; arc < part.first[node + 1]; ++arc) {
      if (!keeps(node, part.heads[arc])) {
        part.heads[arc] = node;
        std::visit([arc](auto& weights) { weights[arc] = 0; }, part.weights);
      }
    }
  }
  return search_from_everywhere(Network(part, false, network.weight_bound()), false, job);
}

/// `tainted` is empty, or marks the nodes whose arcs are to weigh nothing.
template <class Reduced, class Weight, class Number>
LargeVector<Reduced> reduced_weights(const Arcs<Weight>& arcs, const Number* potentials,
                                     const std::vector<bool>& tainted) {
  LargeVector<Reduced> reduced(arcs.arc_count() + Adjacency::padding);
  std::fill(reduced.end() - Adjacency::padding, reduced.end(), 0);
  for (NodeId node = 0; node < arcs.node_count; ++node) {
    for (ArcId arc = arcs.first[node], end = arcs.first[node + 1]; arc < end; ++arc) {
      const Number weight = potentials[node] + arcs.weights[arc] - potentials[arcs.heads[arc]];
      reduced[arc] = number_cast<Reduced>(std::max(weight, Number{0}));
    }
  }
  for (NodeId node = 0; node < tainted.size(); ++node) {
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      reduced[arc] = tainted[node] || tainted[arcs.heads[arc]] ? 0 : reduced[arc];
    }
  }
  return reduced;
}

/// What rounding at the size of `depth`, the largest potential, leaves of the weights.
Reweighting::Precision precision_at(const Arcs<double>& arcs, double depth) {
  const std::span weights(arcs.weights, arcs.arc_count());
  std::size_t blurred = 0;
  double largest_lost = 0;
  for (const double weight : weights) {
    const double size = weight != 0 ? std::abs(weight) : no_route<double>;
    blurred += size < depth * 0x1p-20 ? 1 : 0;
    largest_lost = std::max(largest_lost, size < depth * 0x1p-40 ? size : 0);
  }
  if (blurred > weights.size() / 20) {
    return Reweighting::Precision::blurred;
  }
  if (largest_lost == 0) {
    return Reweighting::Precision::full;
  }
  const auto hides_it = [&](double weight) { return std::abs(weight) * 0x1p-42 > largest_lost; };
  const std::size_t hiding = std::ranges::count_if(weights, hides_it);
  return hiding > weights.size() / 2 ? Reweighting::Precision::residues_lost
                                     : Reweighting::Precision::blurred;
}

std::unique_ptr<Reweighting> reweight(const Network& original, CostArray potentials,
                                      std::vector<Cycle> cycles, const std::vector<bool>& tainted) {
  return with_types(original, [&]<class Weight, class Number>(Types<Weight, Number>) {
    const Arcs<Weight> arcs(original.forward());
    const LargeVector<Number>& entries = potentials.as<Number>();
    const double depth = -static_cast<double>(std::ranges::min(entries));
    const double bound = original.weight_bound() + depth;
    Adjacency reduced{original.forward().first, original.forward().heads};
    auto precision = Reweighting::Precision::full;
    if constexpr (std::is_same_v<Weight, double>) {
      reduced.weights = reduced_weights<double>(arcs, entries.data(), tainted);
      precision = precision_at(arcs, depth);
    } else if (bound < 0x1p31) {
      reduced.weights = reduced_weights<std::int32_t>(arcs, entries.data(), tainted);
    } else if (bound < 0x1.ffffp62) {
      reduced.weights = reduced_weights<std::int64_t>(arcs, entries.data(), tainted);
    } else {
      return std::unique_ptr<Reweighting>();
    }
    return std::make_unique<Reweighting>(std::move(reduced), bound, std::move(potentials),
                                         std::move(cycles), precision);
  });
}

/// Marks as unbounded all that can be reached from a cycle that has been reached.
template <class Number>
void flood_from_cycles(const Adjacency& arcs, const std::vector<Cycle>& cycles,
                       LargeVector<Number>& costs) {
  std::size_t left = costs.size() - std::ranges::count(costs, no_route<Number>);
  std::vector<NodeId> flooded;
  const auto flood = [&](NodeId node) {
    if (costs[node] != unbounded<Number> && costs[node] != no_route<Number>) {
      costs[node] = unbounded<Number>;
      flooded.push_back(node);
      --left;
    }
  };
  for (const Cycle& cycle : cycles) {
    flood(cycle.front());
  }
  while (!flooded.empty() && left > 0) {
    const NodeId node = flooded.back();
    flooded.pop_back();
    std::for_each(&arcs.heads[arcs.first[node]], &arcs.heads[arcs.first[node + 1]], flood);
  }
}

}  // namespace

Reweighting::Reweighting(Adjacency reduced, double weight_bound, CostArray potentials,
                         std::vector<Cycle> cycles, Precision precision)
    : reduced_(std::move(reduced)),
      network_(reduced_, false, weight_bound),
      potentials_(std::move(potentials)),
      cycles_(std::move(cycles)),
      precision_(precision) {}

std::unique_ptr<Reweighting> Reweighting::without_cycles(const Network& original, const Job& job) {
  Corrected found = search_from_everywhere(original, true, job);
  return found.cycles.empty() && !job.cancelled()
             ? reweight(original, std::move(found.costs), {}, {})
             : nullptr;
}

std::unique_ptr<Reweighting> Reweighting::around_cycles(const Network& original, const Job& job) {
  const std::vector<NodeId> component = search_depth_first(original.forward()).component;
  std::vector<bool> tainted(original.node_count(), false);
  std::vector<Cycle> cycles;
  Corrected found = search_part(
      original, [&](NodeId tail, NodeId head) { return component[tail] == component[head]; }, job);
  // A second turn is needed only for a cycle of doubles at the very edge of its rounding bound.
  do {
    for (Cycle& cycle : found.cycles) {
      tainted[component[cycle.front()]] = true;
      cycles.push_back(std::move(cycle));
    }
    for (NodeId node = 0; node < tainted.size(); ++node) {
      tainted[node] = tainted[component[node]];
    }
    found = search_part(
        original, [&](NodeId tail, NodeId head) { return !tainted[tail] && !tainted[head]; }, job);
  } while (!found.cycles.empty() && !job.cancelled());
  return job.cancelled() ? nullptr
                         : reweight(original, std::move(found.costs), std::move(cycles), tainted);
}

void Reweighting::restore(NodeId start, const CostArray& reduced, CostArray& costs) const {
  const auto add = [&]<class Number, class Reduced>(const LargeVector<Number>& potentials,
                                                    const LargeVector<Reduced>& entries) {
    if constexpr (std::is_same_v<Number, double> == std::is_same_v<Reduced, double> &&
                  !std::is_same_v<Number, std::int32_t>) {
      LargeVector<Number>& restored = costs.as<Number>();
      restored.resize(entries.size());
      const Number own = potentials[start];
      for (std::size_t node = 0; node < entries.size(); ++node) {
        restored[node] = entries[node] == no_route<Reduced>
                             ? no_route<Number>
                             : number_cast<Number>(entries[node]) + (potentials[node] - own);
      }
      if (!cycles_.empty()) {
        flood_from_cycles(reduced_, cycles_, restored);
      }
    }
  };
  std::visit(add, potentials_.storage(), reduced.storage());
}

void Reweighting::add_up(const Adjacency& original, NodeId start,
                         const LargeVector<double>& reduced, LargeVector<double>& costs,
                         LargeVector<NodeId>& parents, LargeVector<NodeId>& stack) const {
  const Arcs<double> arcs(original);
  const double* const shifted = Arcs<double>(reduced_).weights;
  costs.assign(arcs.node_count, no_route<double>);
  parents.assign(arcs.node_count, no_node);
  costs[start] = 0;
  stack.assign(1, start);
  while (!stack.empty()) {
    const NodeId node = stack.back();
    stack.pop_back();
    for (ArcId arc = arcs.first[node]; arc < arcs.first[node + 1]; ++arc) {
      const NodeId head = arcs.heads[arc];
      if (reduced[node] + shifted[arc] <= reduced[head] && costs[head] == no_route<double>) {
        costs[head] = costs[node] + arcs.weights[arc];
        parents[head] = node;
        stack.push_back(head);
      }
    }
  }
}

std::size_t Reweighting::bytes() const {
  const auto of_array = [](const auto& entries) { return bytes_of(entries); };
  return reduced_.bytes() + network_.bytes() + std::visit(of_array, potentials_.storage());
}

}  // namespace cairnway::graphs
