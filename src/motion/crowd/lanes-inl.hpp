// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_LANES_INL
#undef CAIRNWAY_LANES_INL
#else
#define CAIRNWAY_LANES_INL
#endif

#include <hwy/highway.h>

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
// Processors disagree on the lesser of two zeros with different signs. These follow x86.
#if HWY_ARCH_X86
HWY_INLINE Reals lesser(Reals a, Reals b) {
  return hn::Min(a, b);
}
HWY_INLINE Reals greater(Reals a, Reals b) {
  return hn::Max(a, b);
}
#else
HWY_INLINE Reals lesser(Reals a, Reals b) {
  return hn::IfThenElse(a < b, a, b);
}
HWY_INLINE Reals greater(Reals a, Reals b) {
  return hn::IfThenElse(a > b, a, b);
}
#endif
HWY_INLINE Reals positive_part(Reals value) {
  return greater(value, all(0));
}
HWY_INLINE Reals within(Reals value, Reals limit) {
  return lesser(greater(value, hn::Neg(limit)), limit);
}
HWY_INLINE Reals blend(float at_zero, float at_one, Reals weight) {
  return all(at_zero) + weight * all(at_one - at_zero);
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
HWY_INLINE Vectors only_where(Truths truths, Vectors a) {
  return {hn::IfThenElseZero(truths, a.x), hn::IfThenElseZero(truths, a.y)};
}
HWY_INLINE Vectors no_longer_than(Vectors a, Reals limit) {
  return a * lesser(all(1), limit / greater(hn::Sqrt(dot(a, a)), all(tiny)));
}

/// A body for each lane.
using BodyRow = std::array<const Body*, lane_count>;

/// The four numbers of one group of each body. Transposing them is quicker than gathering.
template <class Group>
HWY_INLINE std::array<Reals, 4> columns_of(const BodyRow& row, Group Body::* group) {
  const RealTag tag;
  const auto numbers = [&](std::size_t lane) {
    return reinterpret_cast<const float*>(&(row[lane % lane_count]->*group));
  };
#if HWY_TARGET == HWY_SCALAR
  const float* const own = numbers(0);
  return {hn::Load(tag, own), hn::Load(tag, own + 1), hn::Load(tag, own + 2),
          hn::Load(tag, own + 3)};
#else
  const auto quad = [&](std::size_t lane) HWY_ATTR {
    const hn::Half<RealTag> half;
    return lane_count == 4
               ? hn::Load(tag, numbers(lane))
               : hn::Combine(tag, hn::Load(half, numbers(lane + 4)), hn::Load(half, numbers(lane)));
  };
  const hn::Repartition<std::uint64_t, RealTag> pairs;
  const std::array quads = {quad(0), quad(1), quad(2), quad(3)};
  const auto low_01 = hn::BitCast(pairs, hn::InterleaveLower(tag, quads[0], quads[1]));
  const auto low_23 = hn::BitCast(pairs, hn::InterleaveLower(tag, quads[2], quads[3]));
  const auto high_01 = hn::BitCast(pairs, hn::InterleaveUpper(tag, quads[0], quads[1]));
  const auto high_23 = hn::BitCast(pairs, hn::InterleaveUpper(tag, quads[2], quads[3]));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, low_01, low_23)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, low_01, low_23)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, high_01, high_23)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, high_01, high_23))};
#endif
}

// Each group of a `Body`, for a body in each lane.

struct Discs {
  Wholes x, y;
  Reals radius, level;
};

HWY_INLINE Discs discs_of(const BodyRow& row) {
  const auto [x, y, radius, level] = columns_of(row, &Body::disc);
  return {hn::BitCast(WholeTag(), x), hn::BitCast(WholeTag(), y), radius, level};
}

HWY_INLINE Discs in_every_lane(const Body::Disc& disc) {
  return {hn::Set(WholeTag(), disc.x), hn::Set(WholeTag(), disc.y), all(disc.radius),
          all(disc.level)};
}

struct Motions {
  Vectors intent, velocity;
};

HWY_INLINE Motions motions_of(const BodyRow& row) {
  const auto [intent_x, intent_y, x, y] = columns_of(row, &Body::motion);
  return {{intent_x, intent_y}, {x, y}};
}

struct Claims {
  Vectors heading;
  Reals rank, impatience;
  Truths is_under_way;
};

HWY_INLINE Claims claims_of(const BodyRow& row) {
  const auto [x, y, rank, impatience] = columns_of(row, &Body::claim);
  return {{x, y}, rank, impatience, rank > all(rank_of_idlers)};
}

struct Standings {
  Reals priority, shove;
  Truths is_obstacle;
};

HWY_INLINE Standings standings_of(const BodyRow& row) {
  const auto columns = columns_of(row, &Body::standing);
  return {columns[0], columns[1], columns[0] == all(unyielding)};
}

HWY_INLINE Truths are_on_other_floors(const Discs& own, const Discs& other) {
  return hn::Abs(own.level - other.level) >= all(1);
}

HWY_INLINE Vectors offset_to(const Discs& own, const Discs& other, Reals quantum) {
  return {hn::ConvertTo(RealTag(), other.x - own.x) * quantum,
          hn::ConvertTo(RealTag(), other.y - own.y) * quantum};
}

/// How another body lies from one's own.
struct Bearing {
  /// The unit vector towards it, or zero if the centres are the same.
  Vectors towards;
  Reals distance, inverse_distance, gap;
  /// The sum of the two radii, and the smaller.
  Reals radii, smaller_radius;
};

HWY_INLINE Bearing bearing_of(const Discs& own, const Discs& other, Reals quantum) {
  const Vectors offset = offset_to(own, other, quantum);
  const Reals distance = hn::Sqrt(dot(offset, offset));
  const Reals inverse = all(1) / greater(distance, quantum);
  const Reals radii = own.radius + other.radius;
  return {offset * inverse, distance, inverse,
          distance - radii, radii,    lesser(own.radius, other.radius)};
}

/// The agents that are being moved.
struct Agents {
  Discs disc;
  Motions motion;
  Claims claim;
  Standings standing;
  Vectors wish;
  Reals confinement, speed, stride;
  /// Their speeds in radii.
  Reals pace;
};

/// One neighbour of each, in the lanes that have so many.
struct Neighbours {
  BodyRow row;
  Truths exists;
  Bearing bearing;
};

/// One wall of each, or zeros.
struct Walls {
  Vectors towards;
  Reals gap;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
