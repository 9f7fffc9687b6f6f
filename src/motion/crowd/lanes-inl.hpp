// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_LANES_INL
#undef CAIRNWAY_LANES_INL
#else
#define CAIRNWAY_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "motion/crowd/avoidance.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Only operations that IEEE 754 rounds exactly are used: no fused or approximate ones.
using RealTag = hn::CappedTag<float, block_size>;
using WholeTag = hn::RebindToSigned<RealTag>;
using Reals = hn::Vec<RealTag>;
using Wholes = hn::Vec<WholeTag>;
using Truths = hn::Mask<RealTag>;

inline constexpr std::size_t lane_count = hn::MaxLanes(RealTag());
/// Keeps a divisor from being zero.
inline constexpr float tiny = 1e-18F;

HWY_INLINE Reals all(float value) {
  return hn::Set(RealTag(), value);
}
HWY_INLINE bool any(Truths truths) {
  return !hn::AllFalse(RealTag(), truths);
}
HWY_INLINE Reals load(const PerAgent<>& values, std::size_t first) {
  return hn::Load(RealTag(), values.data() + first);
}
HWY_INLINE void store(Reals lanes, PerAgent<>& values, std::size_t first) {
  hn::Store(lanes, RealTag(), values.data() + first);
}
HWY_INLINE Reals positive_part(Reals value) {
  return hn::Max(value, all(0));
}
HWY_INLINE Reals within(Reals value, Reals limit) {
  return hn::Min(hn::Max(value, hn::Neg(limit)), limit);
}
/// 1 where `a` is greater, -1 where `b` is, and otherwise `tie`.
HWY_INLINE Reals compare(Reals a, Reals b, Reals tie) {
  return hn::IfThenElse(a > b, all(1), hn::IfThenElse(a < b, all(-1), tie));
}

/// A vector of the plane in each lane.
struct Vectors {
  Reals x, y;
};

HWY_INLINE Vectors operator+(Vectors a, Vectors b) {
  return {a.x + b.x, a.y + b.y};
}
HWY_INLINE Vectors operator-(Vectors a, Vectors b) {
  return {a.x - b.x, a.y - b.y};
}
HWY_INLINE Vectors operator*(Vectors a, Reals factor) {
  return {a.x * factor, a.y * factor};
}
HWY_INLINE Reals dot(Vectors a, Vectors b) {
  return a.x * b.x + a.y * b.y;
}
HWY_INLINE Reals cross(Vectors a, Vectors b) {
  return a.x * b.y - a.y * b.x;
}
HWY_INLINE Vectors left_of(Vectors a) {
  return {hn::Neg(a.y), a.x};
}
HWY_INLINE Vectors choose(Truths truths, Vectors yes, Vectors no) {
  return {hn::IfThenElse(truths, yes.x, no.x), hn::IfThenElse(truths, yes.y, no.y)};
}
HWY_INLINE Vectors no_longer_than(Vectors a, Reals limit) {
  return a * hn::Min(all(1), limit / hn::Max(hn::Sqrt(dot(a, a)), all(tiny)));
}

/// A `Body` in each lane.
struct Bodies {
  Wholes x, y;
  Reals radius, level;
  Vectors intent, velocity, heading;
  Reals rank, priority, impatience, shove, veer;
};

/// Bodies that have been copied side by side. Transposing them is quicker than gathering.
class BodyRow {
 public:
  HWY_INLINE void set(std::size_t lane, const Body& body) {
    std::memcpy(&groups_[0][4 * lane], &body.disc, sizeof body.disc);
    std::memcpy(&groups_[1][4 * lane], &body.motion, sizeof body.motion);
    std::memcpy(&groups_[2][4 * lane], &body.claim, sizeof body.claim);
    std::memcpy(&groups_[3][4 * lane], &body.mood, sizeof body.mood);
  }

  HWY_INLINE Bodies transposed() const {
    const RealTag tag;
    Bodies to;
    Reals x;
    Reals y;
    hn::LoadInterleaved4(tag, groups_[0].data(), x, y, to.radius, to.level);
    to.x = hn::BitCast(WholeTag(), x);
    to.y = hn::BitCast(WholeTag(), y);
    hn::LoadInterleaved4(tag, groups_[1].data(), to.intent.x, to.intent.y, to.velocity.x,
                         to.velocity.y);
    hn::LoadInterleaved4(tag, groups_[2].data(), to.heading.x, to.heading.y, to.rank, to.priority);
    hn::LoadInterleaved4(tag, groups_[3].data(), to.impatience, to.shove, to.veer, y);
    return to;
  }

 private:
  alignas(64) std::array<std::array<float, 4 * lane_count>, 4> groups_;
};

/// From each of `own` to the point (x, y).
HWY_INLINE Vectors offset_to(const Bodies& own, Wholes x, Wholes y, Reals quantum) {
  return {hn::ConvertTo(RealTag(), x - own.x) * quantum,
          hn::ConvertTo(RealTag(), y - own.y) * quantum};
}

/// How another body lies from one's own.
struct Bearing {
  /// The unit vector towards it, or zero if the centres are the same.
  Vectors towards;
  Reals distance, inverse_distance, gap;
};

HWY_INLINE Bearing bearing_of(const Bodies& own, const Bodies& other, Reals quantum) {
  const Vectors offset = offset_to(own, other.x, other.y, quantum);
  const Reals distance = hn::Sqrt(dot(offset, offset));
  const Reals inverse = all(1) / hn::Max(distance, quantum);
  return {offset * inverse, distance, inverse, distance - (own.radius + other.radius)};
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
