// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_STEERING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_STEERING_INL
#undef CAIRNWAY_STEERING_INL
#else
#define CAIRNWAY_STEERING_INL
#endif

#include "motion/crowd/right_of_way-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// How its neighbours turn an agent from its wish, before any is avoided. Apart from veering, they
/// do so only as it is held up.
class Steering {
 public:
  HWY_INLINE Steering(const Claims& own, Reals radius, Reals speed)
      : own_(own),
        speed_(speed),
        per_speed_(all(1) / speed),
        per_room_(all(1 / room_in_radii) / radius),
        lane_(all(0)),
        veers_(hn::FirstN(RealTag(), 0)),
        stream_{all(0), all(0)},
        apart_(stream_) {}

  /// `influence` is from 0, where there is no neighbour, to 1.
  HWY_INLINE void notice(const Claims& other, Vectors velocity, const Bearing& bearing,
                         Reals influence) {
    const Reals ahead = dot(own_.heading, bearing.towards);
    const Reals aside = cross(own_.heading, bearing.towards);
    const Reals agreement = dot(own_.heading, other.heading);

    // It keeps in step with those who go its way, and not with those who would carry it off.
    const Reals sympathy = all(sympathy_for_all) + agreement * all(sympathy_by_heading);
    stream_ = stream_ + velocity * (sympathy * influence);

    // It falls in behind those who are getting on, which sorts a crush into lanes.
    const Reals progress = within(dot(own_.heading, velocity) * per_speed_, all(1));
    const Reals nearness = lesser(bearing.radii * bearing.inverse_distance, all(1));
    lane_ +=
        hn::IfThenElseZero(other.is_under_way, positive_part(ahead) * aside * nearness *
                                                   (progress - all(fair_progress)) * influence);

    const Truths both_move = hn::And(own_.is_under_way, other.is_under_way);
    const Reals intrusion = positive_part(all(1) - bearing.gap * per_room_);
    apart_ = apart_ - bearing.towards * hn::IfThenElseZero(both_move, intrusion * influence);

    const Reals off_line = aside * bearing.distance;
    const Truths in_line =
        hn::And(off_line > bearing.radii * all(-0.25F), off_line < bearing.radii);
    const Truths is_oncoming = hn::And(ahead > all(0.5F), agreement < all(opposed_below));
    veers_ = hn::Or(veers_, hn::And(influence > all(0), hn::And(in_line, is_oncoming)));
  }

  /// Backing away from an obstacle only heaps agents up before it, so those in its lane step aside.
  HWY_INLINE void dodge(Vectors velocity, const Bearing& bearing, Reals horizon, Truths applies) {
    const Reals speed = hn::Sqrt(dot(velocity, velocity));
    const Vectors course = velocity * (all(1) / greater(speed, all(tiny)));
    const Truths is_near = bearing.gap < speed * horizon + bearing.radii;
    const Reals aside = cross(course, bearing.towards) * bearing.distance;
    const Truths in_lane =
        hn::And(dot(course, bearing.towards) < all(0), hn::Abs(aside) < bearing.radii);
    const Reals haste = lesser(speed * all(2), speed_);
    const Reals push = hn::IfThenElse(aside > all(0), hn::Neg(haste), haste);
    dodge_ = choose(hn::And(applies, hn::And(is_near, in_lane)), left_of(course) * push, dodge_);
  }

  /// All veer to the same hand, which parts two that meet exactly head-on.
  HWY_INLINE Vectors turned(Vectors wish, Truths may_veer, Reals confinement) const {
    const Reals lane_keeping = blend(3, 1.9F, confinement);
    const Reals keeping_apart = blend(0.9F, 0.15F, confinement);
    // A queue that drifted sideways in step would sway to and fro past its door.
    const Reals drifting = blend(1, 0.3F, confinement);
    const Reals veer = hn::IfThenElseZero(hn::And(veers_, may_veer), all(veering));
    const Reals turn = lane_ * own_.impatience * lane_keeping - veer;
    const Vectors along = own_.heading * dot(own_.heading, stream_);
    const Vectors jostle = along + (stream_ - along) * drifting + apart_ * (speed_ * keeping_apart);
    return wish + left_of(wish) * turn + jostle * own_.impatience + dodge_;
  }

 private:
  /// The gap within which agents keep apart.
  static constexpr float room_in_radii = 2.2F;
  /// The share of a neighbour's velocity that an agent takes on.
  static constexpr float sympathy_for_all = 0.034F;
  static constexpr float sympathy_by_heading = 0.15F;
  /// It turns towards a neighbour who makes more than this share of its speed along its way.
  static constexpr float fair_progress = 0.22F;
  static constexpr float veering = 0.2F;

  Claims own_;
  Reals speed_, per_speed_, per_room_;
  Reals lane_;
  Truths veers_;
  Vectors stream_, apart_;
  Vectors dodge_ = apart_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
