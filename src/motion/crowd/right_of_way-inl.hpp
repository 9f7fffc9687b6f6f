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
// Way", 2013). It runs from 1, where the other does all the avoiding, to -1, and the other finds
// the opposite.

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// Agents whose headings have a smaller cosine go opposite ways.
inline constexpr float opposed_below = -0.6F;
/// How many agents deep a push is passed on.
inline constexpr float shove_by_senior = 3;
inline constexpr float shove_by_obstacle = 12;
/// The room that agents leave round a moving obstacle, in their radii.
inline constexpr float obstacle_margin = 1.5F;

/// Going the same way, whoever is in front goes first. Going opposite ways, rank decides. Whoever
/// is going nowhere makes room. Rank counts for more at a gap, where it also parts two who are
/// level; in the open, the winners would sweep the losers along with them.
HWY_INLINE Reals right_among_equals(const Agents& agents, const Claims& other, Vectors towards,
                                    Reals impatience) {
  constexpr float sharpness = 1.3F;
  constexpr float rank_among_the_level = 0.6F;
  const Reals for_leader = blend(0.38F, 0.78F, impatience);
  const Reals for_mover = blend(0.23F, 0.7F, impatience);
  const Reals for_rank = blend(0.25F, 0.9F, agents.confinement) * impatience;

  const Claims& own = agents.claim;
  const Reals outranks = compare(own.rank, other.rank, all(0));
  const Reals lead = dot(own.heading + other.heading, towards) * all(-sharpness);
  const Reals in_front =
      within(lead + outranks * (agents.confinement * all(rank_among_the_level)), all(1));
  const Truths opposed = dot(own.heading, other.heading) < all(opposed_below);
  const Truths one_idles = hn::Xor(own.is_under_way, other.is_under_way);
  return hn::IfThenElse(hn::Or(opposed, one_idles),
                        outranks * hn::IfThenElse(one_idles, for_mover, for_rank),
                        in_front * for_leader);
}

/// Priority comes before that, and so does getting out of the way of somebody who has it.
HWY_INLINE Reals right_by_standing(const Standings& own, const Standings& other, Reals otherwise) {
  const Reals by_shove = compare(own.shove, other.shove, otherwise);
  const Reals by_priority = compare(own.priority, other.priority, by_shove);
  const Truths fleeing = greater(own.shove, other.shove) > all(shove_by_senior);
  return hn::IfThenElse(hn::AndNot(other.is_obstacle, fleeing),
                        compare(own.shove, other.shove, by_priority), by_priority);
}

/// An agent that is pushed inherits the right of way over those behind it (after Okumura, Machida,
/// Défago and Tamura, "Priority Inheritance with Backtracking", 2019).
HWY_INLINE Reals shove_from(const Standings& own, const Standings& other) {
  const Reals given =
      hn::IfThenElse(other.is_obstacle, all(shove_by_obstacle),
                     hn::IfThenElseZero(other.priority > own.priority, all(shove_by_senior)));
  return greater(given, other.shove - all(1));
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
