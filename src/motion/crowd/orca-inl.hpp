// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_ORCA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_ORCA_INL
#undef CAIRNWAY_ORCA_INL
#else
#define CAIRNWAY_ORCA_INL
#endif

#include "motion/crowd/lanes-inl.hpp"

// Optimal reciprocal collision avoidance: van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body
// Collision Avoidance", 2011.

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// The velocities v with dot(normal, v) >= offset. All zeros allows everything.
struct HalfPlane {
  Vectors normal;
  Reals offset;
};

/// The shortest way out of the velocities at which two discs, whose radii add up to `radius`, would
/// meet within a horizon: `relative` must change by `offset` along `normal`, or may if that is
/// negative. `urgency` is one over the horizon, and `recovery` one over the time to end an overlap.
HWY_INLINE HalfPlane escape(const Bearing& bearing, Vectors relative, Reals radius, Reals urgency,
                            Reals recovery) {
  const Vectors towards = bearing.towards;
  const Reals sine = hn::Min(radius * bearing.inverse_distance, all(1));
  const Reals cosine = hn::Sqrt(all(1) - sine * sine);
  const Reals turn = hn::IfThenElse(cross(towards, relative) > all(0), cosine, hn::Neg(cosine));
  const Vectors off_side = left_of(towards) * turn - towards * sine;

  const Vectors from_cap = relative - towards * (bearing.distance * urgency);
  const Reals from_cap_length = hn::Max(hn::Sqrt(dot(from_cap, from_cap)), all(tiny));
  const Vectors off_cap = from_cap * (all(1) / from_cap_length);
  const Truths by_cap = hn::Neg(dot(off_cap, towards)) > sine;
  const Reals change =
      hn::IfThenElse(by_cap, radius * urgency - from_cap_length, hn::Neg(dot(relative, off_side)));

  const Truths overlap = bearing.distance <= radius;
  const Reals parting = dot(relative, towards) + (radius - bearing.distance) * recovery;
  return {choose(overlap, towards * all(-1), choose(by_cap, off_cap, off_side)),
          hn::IfThenElse(overlap, parting, change)};
}

/// The velocity nearest to a wish that lies in every half-plane and is within a speed.
class VelocityProgram {
 public:
  /// Earlier half-planes count for more where not all can be met.
  HWY_INLINE void add(const HalfPlane& plane) { planes_[count_++] = plane; }

  /// Takes the half-planes one at a time (Seidel, 1991). One that cannot be met draws the velocity
  /// part of the way, and is then moved back to where that is.
  HWY_INLINE Vectors solve(Vectors wish, Reals speed) {
    Vectors velocity = no_longer_than(wish, speed);
    for (std::size_t index = 0; index < count_; ++index) {
      HalfPlane& plane = planes_[index];
      const Truths outside = dot(plane.normal, velocity) < plane.offset;
      if (!any(outside)) {
        continue;
      }
      const Stretch stretch = allowed_stretch(index, speed);
      const Vectors along = left_of(plane.normal);
      const Vectors foot = plane.normal * hn::Min(plane.offset, speed);
      const Reals best = hn::Min(hn::Max(dot(along, wish), stretch.low), stretch.high);
      const Vectors nearest = foot + along * within(dot(along, velocity), stretch.half_chord);
      const Vectors compromise =
          velocity + (nearest - velocity) * all(1 / static_cast<float>(index + 1));
      const Truths possible = stretch.low <= stretch.high;
      velocity = choose(outside, choose(possible, foot + along * best, compromise), velocity);
      plane.offset =
          hn::IfThenElse(hn::AndNot(possible, outside), dot(plane.normal, velocity), plane.offset);
    }
    return velocity;
  }

 private:
  /// A part of a half-plane's edge, measured from its point nearest to zero.
  struct Stretch {
    Reals low, high, half_chord;
  };

  HWY_INLINE Stretch allowed_stretch(std::size_t index, Reals speed) const {
    constexpr float parallel = 1e-6F;
    const HalfPlane& plane = planes_[index];
    const Reals half_chord = hn::Sqrt(positive_part(speed * speed - plane.offset * plane.offset));
    const Vectors foot = plane.normal * hn::Min(plane.offset, speed);
    Stretch stretch = {hn::Neg(half_chord), half_chord, half_chord};
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      const HalfPlane& other = planes_[earlier];
      const Reals slope = cross(plane.normal, other.normal);
      const Reals bound = (other.offset - dot(other.normal, foot)) /
                          hn::IfThenElse(hn::Abs(slope) < all(parallel), all(parallel), slope);
      const Truths is_upper = slope <= all(-parallel);
      const Truths is_lower = hn::AndNot(is_upper, dot(other.normal, other.normal) > all(0));
      stretch.low = hn::IfThenElse(is_lower, hn::Max(stretch.low, bound), stretch.low);
      stretch.high = hn::IfThenElse(is_upper, hn::Min(stretch.high, bound), stretch.high);
    }
    return stretch;
  }

  std::size_t count_ = 0;
  std::array<HalfPlane, most_walls + most_neighbours> planes_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
