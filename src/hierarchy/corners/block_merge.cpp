#include "hierarchy/corners/block_merge.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hierarchy/corners/block_merge.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairnway::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, 8>;
using Distances = BlockMerger::Distances;
using Scratch = BlockMerger::Scratch;

/// More than any distance from a cell to a hub, with room to add a label's distance.
constexpr std::uint32_t unseen = 1U << 31;

HWY_INLINE void fill_unseen(Distances& distances) {
  std::fill_n(distances.cells, BlockMerger::block_cells, unseen);
}

/// Lowers each of `best` to `through` plus `onward`.
HWY_INLINE void relax(Distances& best, const Distances& through, std::uint32_t onward) {
  const Tag tag;
  HWY_UNROLL(8)
  for (std::size_t cell = 0; cell < BlockMerger::block_cells; cell += hn::Lanes(tag)) {
    const auto sum = hn::Add(hn::Load(tag, through.cells + cell), hn::Set(tag, onward));
    hn::Store(hn::Min(hn::Load(tag, best.cells + cell), sum), tag, best.cells + cell);
  }
}

/// The cells where `through` plus `onward` is no more than `best`.
HWY_INLINE std::uint64_t cells_within(const Distances& best, const Distances& through,
                                      std::uint32_t onward) {
  const Tag tag;
  std::uint64_t cells = 0;
  HWY_UNROLL(8)
  for (std::size_t cell = 0; cell < BlockMerger::block_cells; cell += hn::Lanes(tag)) {
    const auto sum = hn::Add(hn::Load(tag, through.cells + cell), hn::Set(tag, onward));
    std::uint8_t bits[8];
    hn::StoreMaskBits(tag, hn::Eq(hn::Min(hn::Load(tag, best.cells + cell), sum), sum), bits);
    cells |= std::uint64_t{bits[0]} << cell;
  }
  return cells;
}

void measure_views(const BlockMerger& merger, std::span<const CornerView> views, Scratch& scratch) {
  const Cell origin = merger.plane.layout().cell_at(views.front().block, 0);
  scratch.to_view.resize(views.size());
  for (std::size_t view = 0; view < views.size(); ++view) {
    const Cell corner = merger.plane.corners()[views[view].corner];
    std::uint32_t* const distances = scratch.to_view[view].cells;
    for (std::int32_t y = 0; y < BlockLayout::side; ++y) {
      const auto seen = static_cast<std::uint32_t>(views[view].cells >> BlockLayout::side * y);
      for (std::int32_t x = 0; x < BlockLayout::side; ++x) {
        const std::uint32_t length = merger.lengths.between({origin.x + x, origin.y + y}, corner);
        distances[BlockLayout::side * y + x] = (seen & 1U << x) != 0 ? length : unseen;
      }
    }
  }
}

void list_candidates(const HubLabels<std::uint32_t>& labels, std::span<const CornerView> views,
                     Scratch& scratch) {
  scratch.hubs.clear();
  scratch.candidates.resize(1);
  for (std::uint32_t view = 0; view < views.size(); ++view) {
    const std::uint32_t end = labels.first_entry[views[view].corner + 1];
    for (std::uint32_t entry = labels.first_entry[views[view].corner]; entry < end; ++entry) {
      const auto [hub, distance] = labels.entries[entry];
      std::uint32_t& last = scratch.last_candidate[hub];
      if (last == 0) {
        scratch.hubs.push_back(hub);
      }
      scratch.candidates.push_back({view, entry, distance, last});
      last = static_cast<std::uint32_t>(scratch.candidates.size() - 1);
    }
  }
  std::sort(scratch.hubs.begin(), scratch.hubs.end());
}

/// The cells that reach the hub, and have no way as short through a more important one.
std::uint64_t cells_in_need(const HubLabels<std::uint32_t>& labels, std::uint32_t hub,
                            const Distances& to_hub, const Scratch& scratch) {
  Distances through_others;
  fill_unseen(through_others);
  const std::uint32_t corner = labels.vertex_of_hub[hub];
  for (auto entry = labels.first_entry[corner]; entry < labels.first_entry[corner + 1]; ++entry) {
    const auto [other, distance] = labels.entries[entry];
    if (const std::uint32_t position = scratch.kept_position[other]; position != 0) {
      relax(through_others, scratch.to_kept_hub[position], distance);
    }
  }
  return ~cells_within(to_hub, through_others, 0);
}

/// Covers the needy cells with few of the options, greedily.
void keep_cover(std::uint64_t needy, std::span<const BlockEntry> options,
                std::vector<BlockEntry>& entries) {
  while (needy != 0) {
    const auto merit = [needy](const BlockEntry& option) {
      return std::pair(std::popcount(option.cells & needy), ~option.distance);
    };
    entries.push_back(*std::ranges::max_element(options, {}, merit));
    entries.back().cells &= needy;
    needy &= ~entries.back().cells;
  }
}

void merge_hub(const BlockMerger& merger, std::span<const CornerView> views, std::uint32_t hub,
               Scratch& scratch, std::vector<BlockEntry>& entries) {
  const auto& candidates = scratch.candidates;
  Distances to_hub;
  fill_unseen(to_hub);
  for (auto next = scratch.last_candidate[hub]; next != 0; next = candidates[next].previous) {
    relax(to_hub, scratch.to_view[candidates[next].view], candidates[next].distance);
  }
  const std::uint64_t needy = cells_in_need(merger.labels, hub, to_hub, scratch);
  if (needy == 0) {
    return;
  }
  scratch.kept_position[hub] = static_cast<std::uint32_t>(scratch.to_kept_hub.size());
  scratch.to_kept_hub.push_back(to_hub);
  scratch.options.clear();
  for (auto next = scratch.last_candidate[hub]; next != 0; next = candidates[next].previous) {
    const auto [view, entry, distance, previous] = candidates[next];
    if (const std::uint64_t cells = needy & cells_within(to_hub, scratch.to_view[view], distance)) {
      const Place corner = place_of(merger.plane.corners()[views[view].corner]);
      scratch.options.push_back({cells, hub, distance, corner, merger.labels.first_step[entry]});
    }
  }
  keep_cover(needy, scratch.options, entries);
}

}  // namespace

void merge_block(const BlockMerger& merger, std::span<const CornerView> views, Scratch& scratch,
                 std::vector<BlockEntry>& entries) {
  measure_views(merger, views, scratch);
  list_candidates(merger.labels, views, scratch);
  scratch.to_kept_hub.resize(1);
  for (const std::uint32_t hub : scratch.hubs) {
    merge_hub(merger, views, hub, scratch, entries);
  }
  for (const std::uint32_t hub : scratch.hubs) {
    scratch.last_candidate[hub] = 0;
    scratch.kept_position[hub] = 0;
  }
}

}  // namespace cairnway::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway {

HWY_EXPORT(merge_block);

void BlockMerger::merge(std::span<const CornerView> views, Scratch& scratch,
                        std::vector<BlockEntry>& entries) const {
  if (!views.empty()) {
    scratch.last_candidate.resize(labels.vertex_of_hub.size());
    scratch.kept_position.resize(labels.vertex_of_hub.size());
    HWY_DYNAMIC_DISPATCH(merge_block)(*this, views, scratch, entries);
  }
}

}  // namespace cairnway
#endif
