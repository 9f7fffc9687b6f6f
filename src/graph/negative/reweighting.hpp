#pragma once

#include <memory>
#include <vector>

#include "graph/negative/correcting.hpp"
#include "graph/network.hpp"

namespace cairnway::graphs {

/// Johnson's transformation (1977): a network with the same shortest paths and no negative weight.
/// Arcs that touch a strongly connected component with a negative cycle weigh nothing in it, since
/// every cost beyond them is unbounded anyway.
class Reweighting {
 public:
  /// What the transformation leaves of doubles that differ much in size.
  enum class Precision : std::uint8_t {
    full,           ///< ten digits or so of a typical weight, and four of every weight
    residues_lost,  ///< as much, but not of weights that are rounding errors beside most others
    blurred,
  };

  /// Null if there is a negative cycle, if a new weight would not fit 64 bits or if the job is
  /// cancelled.
  static std::unique_ptr<Reweighting> without_cycles(const Network& original, const Job& job);
  /// The same, but a negative cycle is no obstacle.
  static std::unique_ptr<Reweighting> around_cycles(const Network& original, const Job& job);

  Reweighting(Adjacency reduced, double weight_bound, CostArray potentials,
              std::vector<Cycle> cycles, Precision precision);

  const Network& network() const { return network_; }
  /// One negative cycle of each component that has any.
  const std::vector<Cycle>& cycles() const { return cycles_; }
  /// Whether a search that could do without the transformation should use it.
  bool is_precise() const { return precision_ == Precision::full; }
  /// Whether one that cannot do without it may.
  bool is_usable() const { return precision_ != Precision::blurred; }

  /// Turns the costs from `start` in `network()` into `costs` in the original.
  void restore(NodeId start, const CostArray& reduced, CostArray& costs) const;

  /// The same for doubles and without cycles, by adding the `original` weights along the shortest
  /// paths, so that the shift leaves no trace in the last digits. It also fills their `parents`.
  void add_up(const Adjacency& original, NodeId start, const LargeVector<double>& reduced,
              LargeVector<double>& costs, LargeVector<NodeId>& parents,
              LargeVector<NodeId>& stack) const;

  std::size_t bytes() const;

 private:
  Adjacency reduced_;
  Network network_;
  CostArray potentials_;
  std::vector<Cycle> cycles_;
  Precision precision_;
};

}  // namespace cairnway::graphs
