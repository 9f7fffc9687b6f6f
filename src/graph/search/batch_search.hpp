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
  Tray<Number> batch;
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
  /// Goes on from the `open` nodes. Only routes that cost less than `costs` says are followed.
  BatchSearch(const Adjacency& adjacency, double weight_bound, Number* costs, Nodes open,
              BatchMemory<Number>& memory);

  /// Chooses the next batch, unless the search has stopped.
  Progress choose_batch();
  /// The nodes that `expand` is about to expand.
  Nodes batch() const { return batch_.nodes(); }
  /// Expands the batch and returns the nodes whose costs fell, which last until the next call of
  /// any member.
  Nodes expand();

  /// Every node that is cheaper than this has its final cost and has been expanded.
  Number frontier() {
    piles_.tidy();
    return piles_.least_cost();
  }
  /// The arcs that have been scanned, and a share for the entries that wait.
  std::uint64_t effort() const { return scanned_ + piles_.size(); }

 private:
  /// How many rows are fetched together, and how many offers are weighed together.
  static constexpr std::size_t block = 128;
  static constexpr std::size_t chunk = 512;

  /// Arcs that are yet to be offered, and the cost of their tail.
  struct Run {
    ArcId begin;
    ArcId end;
    Number cost;
  };
  using Runs = std::array<Run, block>;

  bool is_wasteful() const;
  std::size_t fetch_runs(std::size_t first, Runs& runs) const;
  template <ArcId Stride>
  void copy_offers(Run run, std::size_t position);
  void scan_short_rows();
  void scan_long_rows();
  void relax(std::size_t count);
  void adapt_batch_size();

  Arcs<Weight> arcs_;
  Number* costs_;
  Piles<Number>& piles_;
  Tray<Number>& batch_;
  /// With more entries than this, the piles are rid of the stale ones, which bounds their memory.
  std::size_t crowded_;
  /// The highest cost to which any weight can be added.
  Number ceiling_ = no_route<Number>;
  /// The highest cost in the batch.
  Number threshold_ = 0;
  std::size_t batch_size_ = 1;
  /// Improvements, during this batch, to nodes that had been expanded.
  std::size_t regrets_ = 0;
  std::uint64_t scanned_ = 0;
  std::uint64_t batches_ = 0;
  std::uint64_t expanded_ = 0;
  std::array<NodeId, chunk + Sieves<Number>::overrun> offered_nodes_;
  std::array<Number, chunk + Sieves<Number>::overrun> offered_costs_;
};

/// Makes the `starts` cost nothing, and replaces `open` by those that this has made cheaper.
template <class Number>
Nodes open_starts(Nodes starts, Number* costs, LargeVector<NodeId>& open) {
  open.clear();
  for (const NodeId start : starts) {
    if (costs[start] > 0) {
      costs[start] = 0;
      open.push_back(start);
    }
  }
  return open;
}

/// Calls `search` with the narrowest `Types` that batches can use, and returns how it ended.
template <class Search>
Progress with_batch_types(const Network& network, Search&& search) {
  const auto unless_too_wide = [&]<class Weight, class Number>(Types<Weight, Number> types) {
    if constexpr (std::is_same_v<Number, Int128>) {
      return Progress::wasteful;
    } else {
      return search(types);
    }
  };
  return with_narrowest_types(network, Progress::too_narrow, unless_too_wide);
}

extern template class BatchSearch<std::int32_t, std::int32_t>;
extern template class BatchSearch<std::int32_t, std::int64_t>;
extern template class BatchSearch<std::int64_t, std::int64_t>;
extern template class BatchSearch<double, double>;

}  // namespace cairnway::graphs
