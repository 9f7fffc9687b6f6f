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

HWY_INLINE Contact contact_with(const Bodies& own, const Bodies& other, const Bearing& bearing,
                                Reals dt) {
  // A little give lets a packed crowd slide, where rounding would lock it.
  constexpr float give_in_radii = 0.08F;
  const Reals smaller = hn::Min(own.radius, other.radius);
  const Reals give = smaller * all(give_in_radii);
  const Reals half = all(0.5F);
  // A follower gets the part of the gap that its leader does not need.
  const Reals shift =
      within(dot(own.velocity + other.velocity, bearing.towards) * dt * half,
             hn::Min(positive_part(bearing.gap + give) * half, smaller * all(most_share_shift)));
  const Truths is_obstacle = other.priority == all(unyielding);
  const Reals left_by_obstacle = bearing.gap + dot(other.velocity, bearing.towards) * dt;
  return {bearing.towards,
          hn::IfThenElse(is_obstacle, left_by_obstacle, bearing.gap * half + shift),
          hn::IfThenElse(is_obstacle, positive_part(left_by_obstacle + give),
                         positive_part(bearing.gap + give) * half + shift)};
}

/// The smallest gap at which an agent's share is surely enough for a move of this length.
HWY_INLINE Reals ample_gap(const Bodies& own, Reals length) {
  return (length + own.radius * all(most_share_shift)) * all(2);
}

/// The greatest fraction of `move` that the contact allows.
HWY_INLINE Reals allowed_fraction(const Contact& contact, Vectors move) {
  const Reals approach = dot(contact.towards, move);
  return hn::IfThenElse(approach > contact.limit, contact.limit / hn::Max(approach, all(tiny)),
                        all(1));
}

/// The neighbours and walls that an agent could reach in this step.
class Contacts {
 public:
  /// Later contacts have the last word. It is ignored in lanes where it does not `apply`.
  HWY_INLINE void add(const Contact& contact, Truths applies) {
    contacts_[count_++] = {choose(applies, contact.towards, {all(0), all(0)}),
                           hn::IfThenElseZero(applies, contact.touching),
                           hn::IfThenElseZero(applies, contact.limit)};
  }

  /// Slides `move` along the contacts, and then shortens it until it is safe.
  HWY_INLINE Vectors restrain(Vectors move, Reals stride) const {
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t index = 0; index < count_; ++index) {
        const Contact& contact = contacts_[index];
        const Reals excess = dot(contact.towards, move) - contact.touching;
        move = choose(excess > all(0), move - contact.towards * excess, move);
      }
    }
    move = no_longer_than(move, stride);
    Reals fraction = all(1);
    for (std::size_t index = 0; index < count_; ++index) {
      fraction = hn::Min(fraction, allowed_fraction(contacts_[index], move));
    }
    return move * fraction;
  }

 private:
  std::size_t count_ = 0;
  std::array<Contact, most_walls + most_neighbours> contacts_;
};

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
