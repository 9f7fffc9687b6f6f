// Compiled once for each instruction set, which is why this is not an ordinary include guard.
#if defined(CAIRNWAY_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAIRNWAY_CONTACTS_INL
#undef CAIRNWAY_CONTACTS_INL
#else
#define CAIRNWAY_CONTACTS_INL
#endif

#include "motion/crowd/lanes-inl.hpp"

// What keeps agents apart whatever avoidance decides. Two neighbours divide the gap between them,
// and neither moves towards the other by more than its share. No share is negative, so standing
// still is always allowed, and shortening a move always makes it safe.

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// How far an agent may move towards something.
struct Contact {
  Vectors towards;
  /// Where the two touch; negative if they overlap.
  Reals touching;
  /// What is never exceeded.
  Reals limit;
};

/// A little give lets a packed crowd slide, where rounding would lock it.
HWY_INLINE Reals gap_with_give(const Bearing& bearing) {
  constexpr float give_in_radii = 0.08F;
  return bearing.gap + bearing.smaller_radius * all(give_in_radii);
}

HWY_INLINE Contact contact_with(const Bearing& bearing, Vectors own_velocity, Vectors velocity,
                                Reals dt) {
  const Reals half = all(0.5F);
  const Reals share = positive_part(gap_with_give(bearing)) * half;
  // A follower gets the part of the gap that its leader does not need.
  const Reals shift = within(dot(own_velocity + velocity, bearing.towards) * (dt * half),
                             lesser(share, bearing.smaller_radius * all(most_share_shift)));
  return {bearing.towards, bearing.gap * half + shift, share + shift};
}

/// An obstacle takes whatever it needs of the gap.
HWY_INLINE Contact unless_obstacle(Truths is_obstacle, const Contact& contact,
                                   const Bearing& bearing, Vectors velocity, Reals dt) {
  const Reals parting = dot(velocity, bearing.towards) * dt;
  return {
      bearing.towards, hn::IfThenElse(is_obstacle, bearing.gap + parting, contact.touching),
      hn::IfThenElse(is_obstacle, positive_part(gap_with_give(bearing) + parting), contact.limit)};
}

/// The smallest gap at which an agent's share is surely enough for a move of this length.
HWY_INLINE Reals ample_gap(Reals radius, Reals length) {
  return (length + radius * all(most_share_shift)) * all(2);
}

/// The greatest fraction of `move` that the contact allows.
HWY_INLINE Reals allowed_fraction(const Contact& contact, Vectors move) {
  const Reals approach = dot(contact.towards, move);
  return hn::IfThenElse(approach > contact.limit, contact.limit / greater(approach, all(tiny)),
                        all(1));
}

/// Sliding along two walls in turn is slow to reach the tip of a narrow wedge between them, which
/// is where an agent must go to enter a gap that it only just fits.
HWY_INLINE Vectors into_wedge(Vectors move, const Walls& first, const Walls& second,
                              Reals rounding) {
  const Reals sine = cross(first.towards, second.towards);
  const Truths meet = hn::Abs(sine) > all(1e-6F);
  const Vectors tip = left_of(first.towards * second.gap - second.towards * first.gap) *
                      (all(1) / hn::IfThenElse(meet, sine, all(1)));
  const Truths overshoots =
      hn::And(dot(first.towards, move) > first.gap + rounding, dot(tip, tip) <= dot(move, move));
  return choose(hn::And(meet, overshoots), tip, move);
}

/// The neighbours and walls that an agent could reach in this step.
class Contacts {
 public:
  /// Later contacts have the last word. It is ignored in lanes where it does not `apply`.
  HWY_INLINE void add(const Contact& contact, Truths applies) {
    contacts_[count_++] = {only_where(applies, contact.towards),
                           hn::IfThenElseZero(applies, contact.touching),
                           hn::IfThenElseZero(applies, contact.limit)};
  }

  /// Slides `move` along the contacts and walls, and then shortens it until it is safe.
  HWY_INLINE Vectors restrain(Vectors move, std::span<const Walls> walls, Reals stride) {
    // The caller takes this rounding out again, in double precision.
    const Reals rounding = stride * all(1e-4F);
    for (const Walls& wall : walls) {
      add({wall.towards, wall.gap, wall.gap + rounding}, wall.gap < stride);
    }
    move = slid(move);
    if (walls.size() >= 2) {
      move = into_wedge(move, walls[0], walls[1], rounding);
    }
    move = no_longer_than(move, stride);
    Reals fraction = all(1);
    for (std::size_t index = 0; index < count_; ++index) {
      fraction = lesser(fraction, allowed_fraction(contacts_[index], move));
    }
    return move * fraction;
  }

 private:
  HWY_INLINE Vectors slid(Vectors move) const {
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
      Reals worst = all(0);
      for (std::size_t index = 0; index < count_; ++index) {
        const Contact& contact = contacts_[index];
        const Reals excess = dot(contact.towards, move) - contact.touching;
        move = choose(excess > all(0), move - contact.towards * excess, move);
        worst = greater(excess, worst);
      }
      if (!any(worst > all(0))) {
        break;
      }
    }
    return move;
  }

  std::size_t count_ = 0;
  std::array<Contact, most_walls + most_neighbours> contacts_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
