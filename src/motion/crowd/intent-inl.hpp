// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_INTENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_INTENT_INL
#undef CAIRNWAY_INTENT_INL
#else
#define CAIRNWAY_INTENT_INL
#endif

#include "motion/crowd/orca-inl.hpp"
#include "motion/crowd/right_of_way-inl.hpp"
#include "motion/crowd/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// The room that two moving agents like to leave between them, and one beside an idler, in radii.
inline constexpr float margin_in_radii = 0.8F;
inline constexpr float margin_of_idlers = 0.04F;

/// An agent is free if it is calm and its wish takes it into nobody's margin within the horizon.
/// Where all are, as in a march or at rest, most of the work is saved.
HWY_INLINE Truths find_free(const Agents& own, std::span<const Neighbours> neighbours,
                            std::span<const Walls> walls, const AvoidanceRules& rules) {
  constexpr float calm_below = 0.05F;
  Truths is_free = own.claim.impatience < all(rules.has_priorities ? 0 : calm_below);
  for (const Walls& wall : walls) {
    is_free = hn::AndNot(dot(wall.towards, own.wish) * all(rules.dt) > wall.gap, is_free);
  }
  const Reals margin =
      hn::IfThenElseZero(own.claim.is_under_way, own.disc.radius * all(margin_in_radii));
  for (const Neighbours& other : neighbours) {
    if (!any(is_free)) {
      break;
    }
    const Reals closing = dot(own.wish - motions_of(other.row).intent, other.bearing.towards);
    const Reals least_gap = other.bearing.gap - positive_part(closing) * all(rules.horizon);
    is_free = hn::AndNot(hn::And(other.exists, least_gap < margin), is_free);
  }
  return is_free;
}

/// Finds the velocity that avoids neighbours and walls. It goes over the neighbours in several
/// short passes, so that the roots and divisions of one overlap those of the next.
class Intent {
 public:
  HWY_INLINE Intent(const Agents& own, const AvoidanceRules& rules)
      : own_(own),
        rules_(rules),
        per_radius_(all(1) / own.disc.radius),
        shove_(all(0)),
        may_veer_(hn::FirstN(RealTag(), lane_count)),
        steering_(own.claim, own.disc.radius, own.speed) {}

  HWY_INLINE Vectors choose_among(std::span<const Neighbours> neighbours,
                                  std::span<const Walls> walls) {
    const Reals urgency_when_held =
        greater(lesser(own_.pace * all(1 / shortest_horizon_in_radii), all(0.5F / rules_.dt)),
                all(1 / rules_.horizon));
    for (std::size_t place = 0; place < neighbours.size(); ++place) {
      terms_[place] = meet(neighbours[place], urgency_when_held);
    }
    for (std::size_t place = 0; rules_.has_priorities && place < neighbours.size(); ++place) {
      defer(neighbours[place], terms_[place]);
    }
    const Reals recovery = lesser(own_.pace * all(1 / recovery_in_radii), all(1 / rules_.dt));
    for (std::size_t place = 0; place < neighbours.size(); ++place) {
      avoid(neighbours[place], terms_[place], recovery);
    }
    for (const Walls& wall : walls) {
      program_.add({wall.towards * all(-1), wall.gap * all(-1 / rules_.dt)}, all(wall_weight));
    }
    return program_.solve(steering_.turned(own_.wish, may_veer_, own_.confinement),
                          own_.motion.intent);
  }

  /// The right of way that the agents have inherited.
  HWY_INLINE Reals shove() const { return shove_; }

 private:
  /// An agent that is held up looks only as far ahead as it takes to walk this.
  static constexpr float shortest_horizon_in_radii = 4.5F;
  /// It restores its margin in the time that it takes to walk this.
  static constexpr float recovery_in_radii = 2.4F;
  /// What half-planes weigh: those of an equal, of one over whom the agent has full right of way,
  /// of one with a higher priority, and of a wall.
  static constexpr float equal_weight = 4.7F;
  static constexpr float yielder_weight = 1.8F;
  static constexpr float senior_weight = 30;
  static constexpr float wall_weight = 10;

  /// How a neighbour is to be avoided. `urgency` is one over the horizon.
  struct Terms {
    Vectors relative;
    Reals margin, urgency, right_of_way, weight;
  };

  HWY_INLINE Terms meet(const Neighbours& other, Reals urgency_when_held) {
    const Motions motion = motions_of(other.row);
    const Claims claim = claims_of(other.row);
    // Many small agents matter no more to a large one than one of its own size.
    const Reals size = other.bearing.smaller_radius * per_radius_;
    const Reals influence = hn::IfThenElseZero(other.exists, size * size);
    steering_.notice(claim, motion.velocity, other.bearing, influence);

    // Agents at rest may stand edge to edge.
    const Truths both_move = hn::And(own_.claim.is_under_way, claim.is_under_way);
    const Truths one_moves = hn::Or(own_.claim.is_under_way, claim.is_under_way);
    const Reals margin = hn::IfThenElse(both_move, all(margin_in_radii),
                                        hn::IfThenElseZero(one_moves, all(margin_of_idlers)));
    // In a crush, looking far ahead forbids every move.
    const Reals impatience = greater(own_.claim.impatience, claim.impatience);
    const Reals urgency_when_free = all(1 / rules_.horizon);
    const Reals right = right_among_equals(own_, claim, other.bearing.towards, impatience);
    return {.relative = own_.motion.intent - motion.intent,
            .margin = other.bearing.smaller_radius * margin,
            .urgency = urgency_when_free + (urgency_when_held - urgency_when_free) * impatience,
            .right_of_way = right,
            .weight = blend(equal_weight, yielder_weight, right) * influence};
  }

  /// The rest of `meet`, where there are obstacles, priorities or giants.
  HWY_INLINE void defer(const Neighbours& other, Terms& terms) {
    const Motions motion = motions_of(other.row);
    Standings standing = standings_of(other.row);
    // Small agents would pack tight before a large one, so once it is held up they take it for an
    // obstacle.
    const Truths is_giant = other.bearing.radii > own_.disc.radius * all(1 + giant_in_radii);
    const Truths bulldozes = hn::And(hn::And(is_giant, standing.priority >= own_.standing.priority),
                                     claims_of(other.row).impatience > all(0.5F));
    standing.is_obstacle = hn::Or(standing.is_obstacle, bulldozes);
    standing.priority = hn::IfThenElse(bulldozes, all(unyielding), standing.priority);
    terms.right_of_way = right_by_standing(own_.standing, standing, terms.right_of_way);
    const Truths is_dwarf = other.bearing.smaller_radius * all(giant_in_radii) < own_.disc.radius;
    terms.right_of_way =
        hn::IfThenElse(hn::And(is_dwarf, standing.priority <= own_.standing.priority),
                       greater(terms.right_of_way, all(0)), terms.right_of_way);
    const Truths yields = terms.right_of_way == all(-1);
    terms.weight = hn::IfThenZeroElse(terms.right_of_way == all(1),
                                      hn::IfThenElse(yields, all(senior_weight), terms.weight));
    const Truths is_junior = standing.priority < own_.standing.priority;
    may_veer_ = hn::AndNot(hn::And(other.exists, is_junior), may_veer_);

    const Truths is_driving =
        hn::And(standing.is_obstacle, dot(motion.intent, motion.intent) > all(0));
    terms.margin =
        hn::IfThenElse(is_driving, own_.disc.radius * all(obstacle_margin), terms.margin);
    terms.urgency = hn::IfThenElse(is_driving, all(1 / rules_.horizon), terms.urgency);
    steering_.dodge(motion.intent, other.bearing, all(rules_.horizon),
                    hn::And(other.exists, is_driving));

    const Reals reach = hn::IfThenElse(standing.is_obstacle, all(2 * obstacle_margin), all(0.5F));
    const Truths presses = hn::And(other.bearing.gap < reach * own_.disc.radius,
                                   dot(motion.intent, other.bearing.towards) < all(0));
    shove_ = hn::IfThenElse(hn::And(other.exists, hn::And(yields, presses)),
                            greater(shove_, shove_from(own_.standing, standing)), shove_);
  }

  HWY_INLINE void avoid(const Neighbours& other, const Terms& terms, Reals recovery) {
    const HalfPlane way_out = escape(other.bearing, terms.relative,
                                     other.bearing.radii + terms.margin, terms.urgency, recovery);
    const Reals share = blend(0.5F, 0, terms.right_of_way);
    program_.add({way_out.normal, dot(own_.motion.intent, way_out.normal) + way_out.offset * share},
                 hn::IfThenElseZero(other.exists, terms.weight));
  }

  const Agents& own_;
  const AvoidanceRules& rules_;
  Reals per_radius_, shove_;
  /// One with a higher priority than a neighbour holds its course.
  Truths may_veer_;
  Steering steering_;
  std::array<Terms, most_neighbours> terms_;
  VelocityProgram program_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
