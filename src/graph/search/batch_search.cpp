#include "graph/search/batch_search.hpp"

#include <hwy/cache_control.h>

#include <bit>
#include <cstring>
#include <utility>

namespace cairnway::graphs {

template <class Weight, class Number>
BatchSearch<Weight, Number>::BatchSearch(const Adjacency& adjacency, double weight_bound,
                                         Number* costs, Nodes open, BatchMemory<Number>& memory)
    : arcs_(adjacency),
      costs_(costs),
      piles_(memory.piles),
      batch_(memory.batch),
      crowded_(arcs_.node_count / 2 + (1 << 17)) {
  if constexpr (std::is_same_v<Number, std::int32_t>) {
    ceiling_ = static_cast<Number>(no_route<Number> - 1 - weight_bound);
  }
  piles_.clear();
  const Cursor<Number> entries = piles_.inbox().room_for(open.size());
  std::ranges::copy(open, entries.nodes);
  std::ranges::transform(open, entries.costs, [costs](NodeId node) { return costs[node]; });
  piles_.inbox().set_size(open.size());
}

template <class Weight, class Number>
Progress BatchSearch<Weight, Number>::choose_batch() {
  if (piles_.size() > crowded_) {
    piles_.drop_stale(costs_);
    crowded_ = std::max(crowded_, piles_.size() + piles_.size() / 2);
  }
  piles_.tidy();
  if (piles_.size() == 0) {
    return Progress::finished;
  }
  if (is_wasteful()) {
    return Progress::wasteful;
  }
  threshold_ = piles_.take(batch_size_, batch_);

  batch_.set_size(
      Sieves<Number>::keep_current(batch_.begin(), batch_.size(), costs_, batch_.begin()));
  return ceiling_ < threshold_ ? Progress::too_narrow : Progress::going;
}

/// Either the same arcs are scanned again and again, or the graph is so thin that a batch has too
/// few nodes to pay for its passes.
template <class Weight, class Number>
bool BatchSearch<Weight, Number>::is_wasteful() const {
  // `expanded_` leaves out the expansions that had to be repeated.
  const std::uint64_t size = std::uint64_t{arcs_.arc_count()} + arcs_.node_count;
  return scanned_ + piles_.moves() / 16 > 4 * size + 4096 ||
         batches_ > 256 + arcs_.node_count / 128 + expanded_ / 8 + scanned_ / 256;
}

template <class Weight, class Number>
Nodes BatchSearch<Weight, Number>::expand() {
  const std::size_t earlier = piles_.inbox().size();
  regrets_ = 0;
  ++batches_;

  if (arcs_.arc_count() < 4 * std::uint64_t{arcs_.node_count}) {
    scan_short_rows();
  } else {
    scan_long_rows();
  }
  expanded_ += batch_.size() - std::min(regrets_, batch_.size());
  adapt_batch_size();
  return piles_.inbox().nodes().subspan(earlier);
}

/// Finds the arcs of a block of the batch and has the processor start to fetch them.
template <class Weight, class Number>
std::size_t BatchSearch<Weight, Number>::fetch_runs(std::size_t first, Runs& runs) const {
  const Arcs<Weight> arcs = arcs_;
  const NodeId* const nodes = batch_.nodes().data() + first;
  const Number* const costs = batch_.costs().data() + first;
  const std::size_t count = std::min(block, batch_.size() - first);
  const bool fits_cache = arcs.arc_count() < 1 << 17;
  for (std::size_t index = 0; index < count; ++index) {
    const Run run{arcs.first[nodes[index]], arcs.first[nodes[index] + 1], costs[index]};
    if (!fits_cache) {
      hwy::Prefetch(arcs.heads + run.begin);
      hwy::Prefetch(arcs.weights + run.begin);
      hwy::Prefetch(arcs.heads + run.begin + 7);
      hwy::Prefetch(arcs.weights + run.begin + 7);
    }
    runs[index] = run;
  }
  return count;
}

/// Copies a whole stride, whatever the length of the run. The next copy overwrites what is too
/// much.
template <class Weight, class Number>
template <ArcId Stride>
void BatchSearch<Weight, Number>::copy_offers(Run run, std::size_t position) {
  static_assert(Stride <= Adjacency::padding);
  std::array<Number, Stride> sums;
  const Weight* const weights = arcs_.weights + run.begin;
#pragma GCC unroll 1
  for (std::size_t lane = 0; lane < Stride; ++lane) {
    sums[lane] = run.cost + weights[lane];
  }
  std::memcpy(&offered_costs_[position], sums.data(), sizeof(sums));
  std::memcpy(&offered_nodes_[position], arcs_.heads + run.begin, Stride * sizeof(NodeId));
}

/// For graphs such as roads, where nearly every row fits one stride.
template <class Weight, class Number>
void BatchSearch<Weight, Number>::scan_short_rows() {
  constexpr ArcId stride = 4;
  Runs runs;
  std::size_t count = 0;
  for (std::size_t first = 0; first < batch_.size(); first += block) {
    for (Run run : std::span(runs.data(), fetch_runs(first, runs))) {
      for (;; run.begin += stride) {
        if (count > chunk - stride) {
          relax(std::exchange(count, 0));
        }
        copy_offers<stride>(run, count);
        if (run.end - run.begin <= stride) {
          break;
        }
        count += stride;
      }
      count += run.end - run.begin;
    }
  }
  relax(count);
}

/// For rows of any length, on which a loop would be mispredicted. Each turn takes one stride of
/// every run and keeps the runs that have more.
template <class Weight, class Number>
void BatchSearch<Weight, Number>::scan_long_rows() {
  constexpr ArcId stride = 8;
  constexpr ArcId ahead = 4 * stride - 1;
  Runs runs;
  std::size_t count = 0;
  for (std::size_t first = 0; first < batch_.size(); first += block) {
    for (std::size_t left = fetch_runs(first, runs); left > 0;) {
      for (const Run run : std::span(runs.data(), std::exchange(left, 0))) {
        if (count > chunk - stride) {
          relax(std::exchange(count, 0));
        }
        copy_offers<stride>(run, count);
        const ArcId length = run.end - run.begin;
        hwy::Prefetch(arcs_.heads + run.begin + std::min(length, ahead));
        hwy::Prefetch(arcs_.weights + run.begin + std::min(length, ahead));
        count += std::min(length, stride);
        runs[left] = {run.begin + stride, run.end, run.cost};
        left += (std::uint64_t{stride} - length) >> 63;
      }
    }
  }
  relax(count);
}

template <class Weight, class Number>
void BatchSearch<Weight, Number>::relax(std::size_t count) {
  Tray<Number>& inbox = piles_.inbox();
  const Cursor<Number> fresh = inbox.room_for(count);
  Number* const costs = costs_;
  const std::size_t promising = Sieves<Number>::keep_cheaper(
      {offered_nodes_.data(), offered_costs_.data()}, count, costs, fresh);

  // Several offers may be for one node, so they are weighed again one by one. Costs that are not
  // negative order as their bits do, and integer arithmetic leaves the compiler no branch to make.
  using Bits = std::conditional_t<std::is_same_v<Number, double>, std::int64_t, Number>;
  constexpr int sign = 8 * sizeof(Bits) - 1;
  const auto threshold = std::bit_cast<Bits>(threshold_);
  std::size_t kept = 0;
  std::size_t regrets = 0;
  for (std::size_t index = 0; index < promising; ++index) {
    const NodeId node = fresh.nodes[index];
    const Number offer = fresh.costs[index];
    const auto known = std::bit_cast<Bits>(costs[node]);
    const Bits change = std::bit_cast<Bits>(offer) - known;
    const Bits is_better = change >> sign;
    costs[node] = std::bit_cast<Number>(static_cast<Bits>(known + (change & is_better)));

    fresh.nodes[kept] = node;
    fresh.costs[kept] = offer;
    kept -= is_better;
    regrets -= (known - threshold) >> sign;
  }
  inbox.set_size(inbox.size() + kept);
  regrets_ += regrets;
  scanned_ += count;
}

template <class Weight, class Number>
void BatchSearch<Weight, Number>::adapt_batch_size() {
  if (8 * regrets_ > batch_.size() + 16) {
    batch_size_ -= (batch_size_ + 2) / 4;
  } else {
    batch_size_ += batch_size_ / 4 + 1;
  }
  batch_size_ = std::min(
      {batch_size_, piles_.size() * 5 / 8 + 8, std::size_t{arcs_.node_count} / 64 + (1 << 14)});
}

template class BatchSearch<std::int32_t, std::int32_t>;
template class BatchSearch<std::int32_t, std::int64_t>;
template class BatchSearch<std::int64_t, std::int64_t>;
template class BatchSearch<double, double>;

}  // namespace cairnway::graphs
