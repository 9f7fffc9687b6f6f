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

/// Finds the candidates with the smallest gaps to each lane's agent, without a branch. A key is a
/// distance whose lowest bits are replaced by the candidate's number, and every key sinks through a
/// sorted list.
class Nearest {
 public:
  /// The lanes hold the candidates from `first` on.
  HWY_INLINE Nearest(const Bodies& own, std::size_t first, Reals sight,
                     const Candidates& candidates, const AvoidanceRules& rules)
      : number_mask_(static_cast<std::int32_t>(std::bit_ceil(candidates.size() + 1) - 1)) {
    const WholeTag tag;
    const Wholes mask = hn::Set(tag, number_mask_);
    const Wholes nobody = hn::Or(hn::BitCast(tag, sight + own.radius), mask);
    const Wholes own_number = hn::Iota(tag, static_cast<std::int32_t>(first));
    const Reals quantum = all(rules.quantum);
    const std::size_t count = candidates.size();
    const auto key_of = [&](std::size_t index) HWY_ATTR {
      if (index >= count) {
        return nobody;
      }
      const Body::Disc& disc = candidates.discs()[index];
      const Vectors offset = offset_to(own, hn::Set(tag, disc.x), hn::Set(tag, disc.y), quantum);
      const Reals to_edge = positive_part(hn::Sqrt(dot(offset, offset)) - all(disc.radius));
      const Wholes number = hn::Set(tag, static_cast<std::int32_t>(index));
      const Wholes key = hn::Or(hn::AndNot(mask, hn::BitCast(tag, to_edge)), number);
      const auto elsewhere = hn::RebindMask(tag, hn::Abs(own.level - all(disc.level)) >= all(1));
      return hn::IfThenElse(hn::Or(elsewhere, number == own_number), nobody, key);
    };

    const std::size_t tracked = rules.tracked;
    std::fill_n(keys_.begin(), tracked, nobody);
    for (std::size_t index = 0; index < count; index += 4) {
      std::array sinking = {key_of(index), key_of(index + 1), key_of(index + 2), key_of(index + 3)};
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

  /// Which lanes have a neighbour at this place in their list.
  HWY_INLINE Truths has(std::size_t place) const {
    return hn::RebindMask(RealTag(), number(place) != hn::Set(WholeTag(), number_mask_));
  }
  HWY_INLINE Wholes number(std::size_t place) const {
    return hn::And(keys_[place], hn::Set(WholeTag(), number_mask_));
  }
  /// From the agent's centre to that neighbour's edge or to the limit of its sight, rounded down.
  HWY_INLINE Reals reach(std::size_t place) const {
    return hn::BitCast(RealTag(), hn::AndNot(hn::Set(WholeTag(), number_mask_), keys_[place]));
  }

 private:
  std::int32_t number_mask_;
  std::array<Wholes, most_neighbours> keys_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
