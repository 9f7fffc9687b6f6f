#include <algorithm>
#include <cstdlib>

#include "hierarchy/corners/block_labels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hierarchy/corners/block_query.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairnway::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, LabelChunk::size>;
using SignedTag = hn::RebindToSigned<Tag>;
using Words = hn::Vec<Tag>;

/// Calls `visit(entry, hubs, distances)` on each vector of entries as far as the query's limit.
/// Entries that do not serve the cell are given the spare hub.
template <class Visit>
HWY_INLINE void read_label(const LabelJoin& join, const LabelledCell& end, Visit&& visit) {
  const Tag tag;
  const auto gap = [](Words coordinates, std::int32_t from) HWY_ATTR {
    const auto difference =
        hn::Sub(hn::BitCast(SignedTag(), coordinates), hn::Set(SignedTag(), from));
    return hn::BitCast(Tag(), hn::Abs(difference));
  };
  const Words straight = hn::Set(tag, join.lengths.straight);
  const Words diagonal_extra = hn::Set(tag, join.lengths.diagonal - join.lengths.straight);
  const Words spare_hub = hn::Set(tag, join.spare_hub);
  const std::uint32_t hub_limit = join.hub_limit;
  const Cell cell = end.cell;
  const unsigned bit = BlockLayout::bit_of(cell);
  std::uint32_t entry = 0;
  for (const LabelChunk& chunk : end.label) {
    for (std::size_t lane = 0; lane < LabelChunk::size; lane += hn::Lanes(tag)) {
      const Words corners = hn::Load(tag, chunk.corners + lane);
      const Words across = gap(hn::And(corners, hn::Set(tag, 0xFFFF)), cell.x);
      const Words down = gap(hn::ShiftRight<16>(corners), cell.y);
      const Words to_corner = hn::Add(hn::Mul(hn::Max(across, down), straight),
                                      hn::Mul(hn::Min(across, down), diagonal_extra));
      const auto serves =
          hn::TestBit(hn::Load(tag, chunk.cells[bit / 32] + lane), hn::Set(tag, 1U << bit % 32));
      visit(entry, hn::IfThenElse(serves, hn::Load(tag, chunk.hubs + lane), spare_hub),
            hn::Add(to_corner, hn::Load(tag, chunk.distances + lane)));
      entry += static_cast<std::uint32_t>(hn::Lanes(tag));
    }
    if (chunk.hubs[LabelChunk::size - 1] >= hub_limit) {
      break;
    }
  }
}

HWY_INLINE std::uint32_t least(Words words) {
  return hn::GetLane(hn::MinOfLanes(Tag(), words));
}

/// Finds the goal's best entry, given the distance from the start to each hub. Ties go to the
/// first, whatever the width of a vector.
HWY_INLINE std::uint32_t meet(LabelJoin& join, const std::uint32_t* from_start) {
  const Tag tag;
  const Words none = hn::Set(tag, CornerRoute::none);
  Words best = none;
  Words best_entry = hn::Zero(tag);
  read_label(join, join.goal, [&](std::uint32_t entry, Words hubs, Words distances) HWY_ATTR {
    const Words known = hn::GatherIndex(tag, from_start, hn::BitCast(SignedTag(), hubs));
    const Words lowest =
        hn::Min(best, hn::IfThenElse(hn::Eq(known, none), none, hn::Add(known, distances)));
    best_entry = hn::IfThenElse(hn::Eq(lowest, best), best_entry, hn::Set(tag, entry));
    best = lowest;
    join.looked_at += hn::Lanes(tag);
  });
  const std::uint32_t length = least(best);
  const Words entries = hn::Add(best_entry, hn::Iota(tag, 0));
  join.goal.entry = least(hn::IfThenElse(hn::Eq(best, hn::Set(tag, length)), entries, none));
  return length;
}

}  // namespace

std::uint32_t join_labels(LabelJoin& join, BlockLabels::Search& search) {
  const Tag tag;
  std::uint32_t* const from_start = search.from_start.data();
  std::uint32_t* const hubs = search.hubs.data();
  std::uint32_t* const distances = search.distances.data();
  std::size_t count = 0;
  read_label(join, join.start, [&](std::uint32_t entry, Words some_hubs, Words to_hubs) HWY_ATTR {
    hn::StoreU(some_hubs, tag, hubs + entry);
    hn::StoreU(to_hubs, tag, distances + entry);
    count += hn::Lanes(tag);
  });
  for (std::size_t first = 0; first < count; first += LabelChunk::size) {
    for (std::size_t entry = first; entry < first + LabelChunk::size; ++entry) {
      from_start[hubs[entry]] = distances[entry];
    }
  }
  from_start[join.spare_hub] = CornerRoute::none;
  join.looked_at = count;
  const std::uint32_t length = meet(join, from_start);
  const std::size_t met = join.goal.entry;
  const std::uint32_t hub =
      length == CornerRoute::none
          ? join.spare_hub
          : join.goal.label[met / LabelChunk::size].hubs[met % LabelChunk::size];
  Words start_entries = hn::Zero(tag);
  for (std::size_t first = 0; first < count; first += hn::Lanes(tag)) {
    const auto is_met = hn::Eq(hn::LoadU(tag, hubs + first), hn::Set(tag, hub));
    start_entries =
        hn::IfThenElse(is_met, hn::Iota(tag, static_cast<std::uint32_t>(first)), start_entries);
    for (std::size_t entry = first; entry < first + hn::Lanes(tag); ++entry) {
      from_start[hubs[entry]] = CornerRoute::none;
    }
  }
  join.start.entry = hn::GetLane(hn::MaxOfLanes(tag, start_entries));
  return length;
}

}  // namespace cairnway::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway {

HWY_EXPORT(join_labels);

std::span<const LabelChunk> BlockLabels::label_of(Cell cell) const {
  const std::uint32_t block = layout_.block_of(cell);
  return {chunks_.data() + first_chunk_[block], chunks_.data() + first_chunk_[block + 1]};
}

void BlockLabels::fetch_ahead(Cell start, Cell goal) const {
  constexpr std::size_t lines = 10;
  constexpr std::size_t line_bytes = 64;
  for (const auto label : {label_of(start), label_of(goal)}) {
    const auto bytes = std::as_bytes(label);
    for (std::size_t line = 0; line < lines; ++line) {
      hwy::Prefetch(bytes.data() + std::min(line * line_bytes, bytes.size()));
    }
    hwy::Prefetch(first_turn_.data() + (label.data() - chunks_.data()) * LabelChunk::size);
  }
}

CornerRoute BlockLabels::measure(Cell start, Cell goal, Search& search) const {
  const std::uint32_t hub_count = reach_.front();
  if (search.from_start.size() <= hub_count || search.hubs.size() < widest_label_) {
    search.from_start.resize(std::max<std::size_t>(search.from_start.size(), hub_count + 1),
                             CornerRoute::none);
    search.hubs.resize(std::max(search.hubs.size(), widest_label_));
    search.distances.resize(search.hubs.size());
  }
  const std::int32_t blocks_apart =
      std::max(std::abs(start.x / BlockLayout::side - goal.x / BlockLayout::side),
               std::abs(start.y / BlockLayout::side - goal.y / BlockLayout::side));
  LabelJoin join = {
      {start, label_of(start)}, {goal, label_of(goal)}, lengths_, reach_[blocks_apart], hub_count};
  const std::uint32_t length = HWY_DYNAMIC_DISPATCH(join_labels)(join, search);
  const auto position_of = [&](const LabelledCell& end) {
    return (end.label.data() - chunks_.data()) * LabelChunk::size + end.entry;
  };
  search.start_entry = position_of(join.start);
  search.goal_entry = position_of(join.goal);
  return {length, join.looked_at};
}

/// The two halves are written from the two ends of a buffer towards its middle.
bool BlockLabels::trace(Cell start, Cell goal, Search& search, std::vector<Cell>& turns) const {
  // Neither half passes a corner twice, and it bends at most once before each.
  const std::size_t longest_half = 2 * std::size_t{reach_.front()} + 3;
  if (search.turns.size() < 2 * longest_half) {
    search.turns.resize(2 * longest_half);
  }
  const std::uint32_t from_start = first_turn_[search.start_entry];
  const std::uint32_t from_goal = first_turn_[search.goal_entry];
  Cell* const first = search.turns.data();
  Cell* const last = first + 2 * longest_half - 1;
  *first = start;
  *last = goal;
  Cell* out = go_directly(start, paths_.place(from_start), lengths_.has_diagonals(), first, 1);
  Cell* back = go_directly(goal, paths_.place(from_goal), lengths_.has_diagonals(), last, -1);
  out = paths_.follow(from_start, out, 1, first + longest_half - 1);
  back = paths_.follow(from_goal, back, -1, first + longest_half);
  turns.assign(first, out);
  turns.insert(turns.end(), back, last + 1);
  return *out == *back;
}

}  // namespace cairnway
#endif
