#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "graph/network.hpp"
#include "graph/search/piles.hpp"

namespace cairnway::graphs {

/// The memory of a `BatchSearch`, apart from its costs.
template <class Number>
struct BatchMemory {
  Piles<Number> piles;
  Tray<Reached<Number>> batch;
};

/// Why a `BatchSearch` stopped, or that it has not.
enum class Progress : std::uint8_t {
  going,
  finished,
  too_narrow,  ///< A cost may not fit 32 bits.
  wasteful,    ///< The graph suits a heap better.
};

/// Dijkstra's search for weights that are not negative, on a batch of the cheapest nodes at a time,
/// as in rho-stepping (Dong, Gu, Sun and Zhang, 2021). A batch goes through flat passes without
/// branches on the data, so the processor overlaps its cache misses. The price is that a node may
/// be expanded before its cost is final, and again later; batches shrink when that is frequent.
template <class Weight, class Number>
class BatchSearch {
 public:
  using Entry = Reached<Number>;

  /// `costs` has an entry for each node, all alike: only routes that cost less are followed.
  BatchSearch(const Adjacency& adjacency, double weight_bound, Number* costs, Nodes starts,
              BatchMemory<Number>& memory);

  /// Chooses the next batch, unless the search has stopped.
  Progress choose_batch();
  /// The nodes that `expand` is about to expand.
  std::span<const Entry> batch() const { return {batch_.begin(), batch_.end()}; }
  /// Expands the batch and returns the improvements, which last until the next call of any member.
  std::span<const Entry> expand();

  /// Every node that is cheaper than this has its final cost and has been expanded.
  Number frontier() {
    piles_.tidy();
    return piles_.least_cost();
  }
  /// The arcs that have been scanned, and a share for the entries that wait.
  std::uint64_t effort() const { return scanned_ + piles_.size(); }

 private:
  static constexpr std::size_t chunk = 256;
  /// Rows with more arcs than this are read where they lie.
  static constexpr ArcId long_row = 32;

  template <ArcId Stride>
  void scan_batch();
  void scan_long_row(ArcId begin, ArcId end, Number cost);
  void relax(std::size_t count);
  void adapt_batch_size();

  Arcs<Weight> arcs_;
  Number* costs_;
  Piles<Number>& piles_;
  Tray<Entry>& batch_;
  /// The highest cost to which any weight can be added.
  Number ceiling_ = no_route<Number>;
  /// The highest cost in the batch.
  Number threshold_ = 0;
  std::size_t batch_size_ = 1;
  /// Improvements, during this batch, to nodes that had been expanded.
  std::size_t regrets_ = 0;
  std::uint64_t scanned_ = 0;
  std::array<NodeId, chunk + long_row> offered_nodes_;
  std::array<Number, chunk + long_row> offered_costs_;
};

extern template class BatchSearch<std::int32_t, std::int32_t>;
extern template class BatchSearch<std::int32_t, std::int64_t>;
extern template class BatchSearch<std::int64_t, std::int64_t>;
extern template class BatchSearch<std::int64_t, Int128>;
extern template class BatchSearch<double, double>;

}  // namespace cairnway::graphs
