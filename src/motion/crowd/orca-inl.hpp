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
  const Reals sine = lesser(radius * bearing.inverse_distance, all(1));
  const Reals cosine = hn::Sqrt(all(1) - sine * sine);
  const Reals turn = hn::IfThenElse(cross(towards, relative) > all(0), cosine, hn::Neg(cosine));
  const Vectors off_side = left_of(towards) * turn - towards * sine;

  const Vectors from_cap = relative - towards * (bearing.distance * urgency);
  const Reals from_cap_length = greater(hn::Sqrt(dot(from_cap, from_cap)), all(tiny));
  const Vectors off_cap = from_cap * (all(1) / from_cap_length);
  const Truths by_cap = hn::Neg(dot(off_cap, towards)) > sine;
  const Reals change =
      hn::IfThenElse(by_cap, radius * urgency - from_cap_length, hn::Neg(dot(relative, off_side)));

  const Truths overlap = bearing.distance <= radius;
  const Reals parting = dot(relative, towards) + (radius - bearing.distance) * recovery;
  return {choose(overlap, towards * all(-1), choose(by_cap, off_cap, off_side)),
          hn::IfThenElse(overlap, parting, change)};
}

/// The velocity that is nearest to a wish and to every half-plane, by least squares. Where not all
/// can be met, a linear program leaps from one corner to another and agents shake. This gives way
/// smoothly, and passes pressure on through a crush.
class VelocityProgram {
 public:
  /// Its `weight` is beside the wish's 1.
  HWY_INLINE void add(const HalfPlane& plane, Reals weight) {
    terms_[count_++] = {plane, plane.normal * weight};
  }

  /// Newton's method from a first guess: each round solves for the half-planes that the last
  /// velocity is outside.
  HWY_INLINE Vectors solve(Vectors wish, Vectors velocity) const {
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
      Reals xx = all(1);
      Reals xy = all(0);
      Reals yy = xx;
      // No sum is then a negative zero, which the empty terms of a wider vector would change.
      Vectors pull = wish + Vectors{all(0), all(0)};
      for (std::size_t index = 0; index < count_; ++index) {
        const auto& [plane, weighted] = terms_[index];
        const Truths outside = dot(plane.normal, velocity) < plane.offset;
        const Vectors force = only_where(outside, weighted);
        xx += force.x * plane.normal.x;
        xy += force.x * plane.normal.y;
        yy += force.y * plane.normal.y;
        pull = pull + force * plane.offset;
      }
      const Vectors last = velocity;
      velocity = Vectors{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x} *
                 (all(1) / (xx * yy - xy * xy));
      if (!any(hn::Or(velocity.x != last.x, velocity.y != last.y))) {
        break;
      }
    }
    return velocity;
  }

 private:
  struct Term {
    HalfPlane plane;
    Vectors weighted;
  };

  std::size_t count_ = 0;
  std::array<Term, most_walls + most_neighbours> terms_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
