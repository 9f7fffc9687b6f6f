// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_RIGHT_OF_WAY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_RIGHT_OF_WAY_INL
#undef CAIRNWAY_RIGHT_OF_WAY_INL
#else
#define CAIRNWAY_RIGHT_OF_WAY_INL
#endif

#include "motion/crowd/lanes-inl.hpp"

// Agents that share every effort equally come to a standstill in a crush. So the more two are held
// up, the more one of them has right of way (after Curtis, Zafar, Gutub and Manocha, "Right of
// Way", 2013), and an agent that is pushed inherits it over those behind it (after Okumura,
// Machida, Défago and Tamura, "Priority Inheritance with Backtracking", 2019).

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// Agents whose headings have a smaller cosine go opposite ways.
inline constexpr float opposed_below = -0.2F;
/// How many agents deep a push is passed on.
inline constexpr float shove_by_agent = 3;
inline constexpr float shove_by_obstacle = 12;

/// The room that agents leave round a moving obstacle, in their radii.
inline constexpr float obstacle_margin = 1.5F;

/// What two neighbours agree on without a word.
struct Precedence {
  /// From 1, where the other does all the avoiding, to -1. The other finds the opposite.
  Reals right_of_way;
  /// The `shove` that the agent inherits from the other.
  Reals shove;
};

HWY_INLINE Truths is_under_way(const Bodies& bodies) {
  return dot(bodies.heading, bodies.heading) > all(0);
}

HWY_INLINE Precedence precedence_of(const Bodies& own, const Bodies& other, const Bearing& bearing,
                                    Reals impatience) {
  constexpr float sharpness = 1.5F;
  // Going the same way, whoever is in front goes first. Going opposite ways, rank decides. Whoever
  // is going nowhere makes room.
  const Reals in_front =
      within(dot(own.heading + other.heading, bearing.towards) * all(-sharpness), all(1));
  const Truths opposed = dot(own.heading, other.heading) < all(opposed_below);
  const Truths one_idles = hn::Xor(is_under_way(own), is_under_way(other));
  const Truths by_rank = hn::Or(opposed, one_idles);
  const Reals by_shove = compare(own.shove, other.shove, in_front * impatience);
  const Reals outranks = compare(own.rank, other.rank, all(0));
  Reals right = hn::IfThenElse(by_rank, outranks * impatience, by_shove);
  right = compare(own.priority, other.priority, right);

  // Nothing comes before getting out of an obstacle's way.
  const Truths is_obstacle = other.priority == all(unyielding);
  const Truths fleeing = hn::Max(own.shove, other.shove) > all(shove_by_agent);
  right = hn::IfThenElse(hn::AndNot(is_obstacle, fleeing), compare(own.shove, other.shove, right),
                         right);

  const Reals reach = own.radius * hn::IfThenElse(is_obstacle, all(2 * obstacle_margin), all(0.5F));
  const Truths pushes = hn::And(hn::And(right < all(-0.5F), bearing.gap < reach),
                                dot(other.intent, bearing.towards) < all(0));
  const Truths in_own_right = hn::Or(by_rank, other.priority > own.priority);
  const Reals given = hn::IfThenElse(is_obstacle, all(shove_by_obstacle),
                                     hn::IfThenElseZero(in_own_right, all(shove_by_agent)));
  return {right, hn::IfThenElseZero(pushes, hn::Max(given, other.shove - all(1)))};
}

/// How much the agent should veer for the other: fully if that is in its way and not going its way,
/// and nearly as much as the other if it follows it. All veer to the same hand, which parts two
/// that meet exactly head-on, and turns a crossing into a roundabout.
HWY_INLINE Reals veer_for(const Bodies& own, const Bodies& other, const Bearing& bearing) {
  constexpr float veer_fade = 0.25F;
  const Reals radius = own.radius + other.radius;
  const Reals aside = cross(own.heading, bearing.towards) * bearing.distance;
  const Truths in_line = hn::And(aside > radius * all(-0.25F), aside < radius);
  const Truths is_followed = dot(own.heading, other.heading) > all(opposed_below);
  const Reals veer =
      hn::IfThenElse(is_followed, other.veer - all(veer_fade), hn::IfThenElseZero(in_line, all(1)));
  const Truths is_ahead = dot(own.heading, bearing.towards) > all(0.5F);
  return hn::IfThenElseZero(hn::And(is_ahead, other.priority >= own.priority), veer);
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
