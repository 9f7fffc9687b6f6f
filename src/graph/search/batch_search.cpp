#include "graph/search/batch_search.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

namespace cairnway::graphs {

template <class Weight, class Number>
BatchSearch<Weight, Number>::BatchSearch(const Adjacency& adjacency, double weight_bound,
                                         Number* costs, Nodes starts, BatchMemory<Number>& memory)
    : arcs_(adjacency), costs_(costs), piles_(memory.piles), batch_(memory.batch) {
  if constexpr (std::is_same_v<Number, std::int32_t>) {
    ceiling_ = static_cast<Number>(no_route<Number> - 1 - weight_bound);
  }
  piles_.clear();
  Entry* end = piles_.inbox().room_for(starts.size());
  for (const NodeId start : starts) {
    if (Number{0} < costs_[start]) {
      costs_[start] = 0;
      *end++ = {0, start};
    }
  }
  piles_.inbox().end_at(end);
}

template <class Weight, class Number>
Progress BatchSearch<Weight, Number>::choose_batch() {
  piles_.tidy();
  if (piles_.size() == 0) {
    return Progress::finished;
  }
  if (scanned_ + piles_.moves() / 16 > 4 * (std::uint64_t{arcs_.arc_count()} + arcs_.node_count)) {
    return Progress::wasteful;
  }
  piles_.take(batch_size_, batch_);

  // Drops the entries whose nodes have since been reached more cheaply.
  const Number* const costs = costs_;
  Entry* kept = batch_.begin();
  Number highest = 0;
  for (const Entry entry : batch_) {
    hwy::Prefetch(arcs_.first + entry.node);
    *kept = entry;
    kept += static_cast<std::size_t>(!(costs[entry.node] < entry.cost));
    highest = std::max(highest, entry.cost);
  }
  batch_.end_at(kept);
  threshold_ = highest;
  return ceiling_ < highest ? Progress::too_narrow : Progress::going;
}

template <class Weight, class Number>
std::span<const Reached<Number>> BatchSearch<Weight, Number>::expand() {
  const std::size_t earlier = piles_.inbox().size();
  regrets_ = 0;
  if (arcs_.arc_count() / 4 <= arcs_.node_count) {
    scan_batch<4>();
  } else {
    scan_batch<16>();
  }
  adapt_batch_size();
  return {piles_.inbox().begin() + earlier, piles_.inbox().end()};
}

template <class Weight, class Number>
template <ArcId Stride>
void BatchSearch<Weight, Number>::scan_batch() {
  static_assert(Stride <= Adjacency::padding && long_row % Stride == 0);
  constexpr std::size_t lookahead = 16;
  const Arcs<Weight> arcs = arcs_;
  const std::span<const Entry> entries = batch();
  const auto prefetch_row = [&](std::size_t index) {
    const ArcId begin = arcs.first[entries[index].node];
    hwy::Prefetch(arcs.heads + begin);
    hwy::Prefetch(arcs.weights + begin);
  };
  for (std::size_t index = 0; index < std::min(lookahead, entries.size()); ++index) {
    prefetch_row(index);
  }
  std::size_t count = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    prefetch_row(std::min(index + lookahead, entries.size() - 1));
    const auto [cost, node] = entries[index];
    const ArcId begin = arcs.first[node];
    const ArcId degree = arcs.first[node + 1] - begin;
    if (degree > long_row) {
      relax(std::exchange(count, 0));
      scan_long_row(begin, begin + degree, cost);
      continue;
    }
    // Whole strides are copied, and the next row overwrites what is too much.
    std::size_t copied = 0;
    do {
      std::array<Number, Stride> sums;
      for (std::size_t lane = 0; lane < Stride; ++lane) {
        sums[lane] = cost + arcs.weights[begin + copied + lane];
      }
      std::memcpy(&offered_costs_[count + copied], sums.data(), sizeof(sums));
      std::memcpy(&offered_nodes_[count + copied], arcs.heads + begin + copied,
                  Stride * sizeof(NodeId));
      copied += Stride;
    } while (copied < degree);
    count += degree;
    if (count >= chunk) {
      relax(std::exchange(count, 0));
    }
  }
  relax(count);
}

template <class Weight, class Number>
void BatchSearch<Weight, Number>::scan_long_row(ArcId begin, ArcId end, Number cost) {
  while (begin < end) {
    const std::size_t count = std::min<std::size_t>(chunk, end - begin);
    for (std::size_t index = 0; index < count; ++index) {
      offered_costs_[index] = cost + arcs_.weights[begin + index];
    }
    std::memcpy(offered_nodes_.data(), arcs_.heads + begin, count * sizeof(NodeId));
    relax(count);
    begin += static_cast<ArcId>(count);
  }
}

template <class Weight, class Number>
void BatchSearch<Weight, Number>::relax(std::size_t count) {
  Number* const costs = costs_;
  std::array<std::uint16_t, chunk + long_row> promising;
  std::size_t promising_count = 0;
#pragma GCC unroll 4
  for (std::size_t index = 0; index < count; ++index) {
    promising[promising_count] = static_cast<std::uint16_t>(index);
    promising_count += offered_costs_[index] < costs[offered_nodes_[index]] ? 1 : 0;
  }

  const Number threshold = threshold_;
  std::size_t regrets = 0;
  Entry* end = piles_.inbox().room_for(promising_count);
  for (const std::size_t index : std::span(promising.data(), promising_count)) {
    const Entry offer{offered_costs_[index], offered_nodes_[index]};
    const Number known = costs[offer.node];
    costs[offer.node] = std::min(known, offer.cost);
    *end = offer;
    end += static_cast<std::size_t>(offer.cost < known);
    regrets += static_cast<std::size_t>(known < threshold);
  }
  piles_.inbox().end_at(end);
  regrets_ += regrets;
  scanned_ += count;
}

template <class Weight, class Number>
void BatchSearch<Weight, Number>::adapt_batch_size() {
  if (regrets_ * 8 > batch_.size() + 8) {
    batch_size_ -= (batch_size_ + 2) / 4;
  } else {
    batch_size_ += batch_size_ / 4 + 1;
  }
  batch_size_ = std::min(batch_size_, piles_.size() * 8 / 16 + 4);
}

template class BatchSearch<std::int32_t, std::int32_t>;
template class BatchSearch<std::int32_t, std::int64_t>;
template class BatchSearch<std::int64_t, std::int64_t>;
template class BatchSearch<std::int64_t, Int128>;
template class BatchSearch<double, double>;

}  // namespace cairnway::graphs
