#include "grid/search/step_search.hpp"

#include <algorithm>
#include <bit>

#include "grid/search/step_space.hpp"

namespace cairnway {
namespace {

/// A* is fastest with buckets so narrow that few sites are expanded twice. Dijkstra's search
/// expands none twice while a bucket is no wider than the cheapest step.
int bucket_shift(const StepCosts& costs, bool informed) {
  const int step_bits = static_cast<int>(std::bit_width(costs.cheapest()[0])) - 1;
  return std::max(0, step_bits - (informed ? 2 : 0));
}

}  // namespace

void StepSearch::begin(const GridView& view, std::span<const Site> origins, Aim aim,
                       SearchMemory& memory) {
  memory.tree.begin(view.grid());
  memory.tree.words.note_highest(step_word::low_mask);
  for (const Site origin : origins) {
    memory.tree.words.access().set(origin, step_word::make(0, step_word::origin));
  }
  resume_from(view, origins, aim, memory);
}

void StepSearch::resume_from(const GridView& view, std::span<const Site> open, Aim aim,
                             SearchMemory& memory) {
  const NodeWords::Access nodes = memory.tree.words.access();
  aim_ = aim;
  estimate_ = aim.informed ? Estimate(view, aim.target, aim.landmarks) : Estimate();
  rounds_ = {};
  bucket_shift_ = bucket_shift(view.grid().costs(), aim.informed);
  set_aside_.clear();
  heap_.clear();
  list_.clear();

  const auto key_of = [&](Site site) {
    return step_word::cost(nodes[site]) + estimate(view.lattice(), site);
  };
  Cost lowest_key = cost_limit;
  for (const Site site : open) {
    lowest_key = std::min(lowest_key, key_of(site));
  }
  direct_steps_ = open.size() == 1 ? lowest_key / view.grid().costs().cheapest()[0] : 0;
  memory.buckets.reset(bucket_shift_, lowest_key);
  for (const Site site : open) {
    if (aim.queue == Queue::buckets) {
      memory.buckets.push(key_of(site), site);
    } else if (aim.queue == Queue::binary_heap) {
      heap_.push(key_of(site), site);
    } else {
      list_.push(key_of(site), site);
    }
  }
}

template <class Kind, class OpenList>
[[gnu::noinline, gnu::flatten]] Status StepSearch::run_with(OpenList& queue, const GridView& view,
                                                            SearchTree& tree, Slice slice) {
  Space<Kind> space(*this, view, tree, slice.trace);
  return rounds_.run<Site>(space, queue, slice.expanded, slice.budget);
}

Status StepSearch::dispatch(const GridView& view, SearchMemory& memory, Slice slice) {
  using General = KindOf<Ground::general, true>;
  if (aim_.queue == Queue::binary_heap) {
    return run_with<General>(heap_, view, memory.tree, slice);
  }
  if (aim_.queue == Queue::scanned_list) {
    return run_with<General>(list_, view, memory.tree, slice);
  }
  const auto run_on = [&]<Ground TheGround>() {
    return aim_.informed
               ? run_with<KindOf<TheGround, true>>(memory.buckets, view, memory.tree, slice)
               : run_with<KindOf<TheGround, false>>(memory.buckets, view, memory.tree, slice);
  };
  const CompiledGrid& grid = view.grid();
  const bool has_plain_estimate =
      !aim_.informed || (grid.rule() != StepRule::hexagonal && aim_.landmarks.rows == nullptr);
  if (!view.has_obstacles() && !grid.has_links() && has_plain_estimate) {
    if (grid.costs().is_uniform()) {
      return run_on.operator()<Ground::uniform>();
    }
    if (view.is_reversed()) {
      return run_on.operator()<Ground::terrain_reversed>();
    }
    return run_on.operator()<Ground::terrain>();
  }
  return run_with<General>(memory.buckets, view, memory.tree, slice);
}

Status StepSearch::run(const GridView& view, SearchMemory& memory, Slice slice) {
  const Status status = dispatch(view, memory, slice);
  // No site costs more than its key, and a round takes keys from at most 64 buckets.
  const Cost beyond_keys = view.grid().costs().dearest() * (aim_.longest_run + 1);
  const Cost highest = rounds_.last_key() + (Cost{64} << bucket_shift_) + beyond_keys;
  memory.tree.words.note_highest(
      step_word::make(std::min(highest, 2 * cost_limit - 1), step_word::low_mask));
  if (status == Status::out_of_budget) {
    return status;
  }
  if (step_word::cost(memory.tree.words.access()[aim_.target]) < cost_limit) {
    return Status::ok;
  }
  const bool met_limit = rounds_.last_key() + (Cost{64} << bucket_shift_) >= cost_limit;
  return met_limit && aim_.limit == cost_limit ? Status::overflow : Status::unreachable;
}

}  // namespace cairnway
