// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_NEAREST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_NEAREST_INL
#undef CAIRNWAY_NEAREST_INL
#else
#define CAIRNWAY_NEAREST_INL
#endif

#include <algorithm>
#include <bit>

#include "motion/crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// Finds the candidates with the smallest gaps to each lane's agent, without a branch on the data.
/// A key is a distance whose lowest bits are replaced by the candidate's number, and every key
/// sinks through a sorted list.
class Nearest {
 public:
  HWY_INLINE Nearest(const Discs& own, Wholes own_slot, Reals sight, const Surroundings& around)
      : number_mask_(static_cast<std::int32_t>(std::bit_ceil(around.candidates.size() + 1) - 1)),
        tracked_(around.rules.tracked) {
    const WholeTag tag;
    const Wholes mask = hn::Set(tag, number_mask_);
    nobody_ = hn::Or(hn::BitCast(tag, sight + own.radius), mask);
    std::fill_n(keys_.begin(), tracked_, nobody_);
    const Reals quantum = all(around.rules.quantum);
    const bool has_floors = around.rules.has_floors;
    for (std::size_t first = 0; first < around.candidates.size(); first += batch_size) {
      const std::size_t end = std::min(first + batch_size, around.candidates.size());
      std::array<Wholes, batch_size + sunk_together> batch;
      std::size_t count = 0;
      for (std::size_t index = first; index < end; ++index) {
        const std::uint32_t slot = around.candidates[index];
        const Discs disc = in_every_lane(around.bodies[slot].disc);
        const Vectors offset = offset_to(own, disc, quantum);
        const Reals to_edge = positive_part(hn::Sqrt(dot(offset, offset)) - disc.radius);
        const Wholes number = hn::Set(tag, static_cast<std::int32_t>(index));
        auto is_ignored = hn::Set(tag, static_cast<std::int32_t>(slot)) == own_slot;
        if (has_floors) {
          is_ignored = hn::Or(is_ignored, hn::RebindMask(tag, are_on_other_floors(own, disc)));
        }
        batch[count++] = hn::IfThenElse(
            is_ignored, nobody_, hn::Or(hn::AndNot(mask, hn::BitCast(tag, to_edge)), number));
      }
      sink(batch.data(), keep_those_in_sight(batch.data(), count));
    }
  }

  /// Which lanes have a neighbour at this place in their list.
  HWY_INLINE Truths has(std::size_t place) const {
    return hn::RebindMask(RealTag(), keys_[place] < nobody_);
  }
  HWY_INLINE Wholes number(std::size_t place) const {
    return hn::And(keys_[place], hn::Set(WholeTag(), number_mask_));
  }
  /// From the agent's centre to that neighbour's edge or to the limit of its sight, rounded down.
  HWY_INLINE Reals reach(std::size_t place) const {
    return hn::BitCast(RealTag(), hn::AndNot(hn::Set(WholeTag(), number_mask_), keys_[place]));
  }

 private:
  static constexpr std::size_t batch_size = 64;
  static constexpr std::size_t sunk_together = 4;

  HWY_INLINE std::size_t keep_those_in_sight(Wholes* keys, std::size_t count) const {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const Wholes key = keys[index];
      keys[kept] = key;
      kept += hn::AllFalse(WholeTag(), key < nobody_) ? 0 : 1;
    }
    std::fill_n(keys + kept, sunk_together, nobody_);
    return kept;
  }

  HWY_INLINE void sink(const Wholes* keys, std::size_t count) {
    const std::size_t tracked = tracked_;
    for (std::size_t index = 0; index < count; index += sunk_together) {
      std::array sinking = {keys[index], keys[index + 1], keys[index + 2], keys[index + 3]};
      for (std::size_t place = 0; place < tracked; ++place) {
        Wholes kept = keys_[place];
        for (Wholes& key : sinking) {
          const Wholes larger = hn::Max(kept, key);
          kept = hn::Min(kept, key);
          key = larger;
        }
        keys_[place] = kept;
      }
    }
  }

  std::int32_t number_mask_;
  std::size_t tracked_;
  Wholes nobody_;
  std::array<Wholes, most_neighbours> keys_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
