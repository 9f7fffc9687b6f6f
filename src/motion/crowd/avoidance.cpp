#include "motion/crowd/avoidance.hpp"

// Vectors are kept in structs, which those of scalable width cannot be, and a block is too short to
// gain from more than 256 bits.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/crowd/avoidance.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

#include "motion/crowd/contacts-inl.hpp"
#include "motion/crowd/nearest-inl.hpp"
#include "motion/crowd/orca-inl.hpp"
#include "motion/crowd/right_of_way-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

/// The room that moving agents like to leave between them.
constexpr float margin_in_radii = 0.28F;
/// An agent that is held up looks only as far ahead as it takes to walk this.
constexpr float shortest_horizon_in_radii = 2;
/// The weights of what turns an agent from its wish: veering, the velocity of each neighbour while
/// it is held up, and each radius by which one is within its margin.
constexpr float veer_when_free = 0.2F;
constexpr float veer_when_held = 0.4F;
constexpr float alignment = 0.1F;
constexpr float keep_apart = 0.8F;

/// Moves as many agents of a block as a vector holds, from `first` on.
class LaneGroup {
 public:
  HWY_INLINE LaneGroup(const AvoidanceRules& rules, std::span<const Body> bodies,
                       const Candidates& candidates, Block& block, std::size_t first)
      : rules_(rules), bodies_(bodies), candidates_(candidates), block_(block), first_(first) {
    BodyRow row;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      row.set(lane, bodies[candidates.slots()[own_number(lane)]]);
    }
    own_ = row.transposed();
    speed_ = load(block.speed, first);
    stride_ = load(block.stride, first);
    const Reals shortest =
        hn::Max(own_.radius * all(shortest_horizon_in_radii) / hn::Max(speed_, all(tiny)),
                all(2 * rules.dt));
    shortest_horizon_ = hn::Min(shortest, all(rules.horizon));
    recovery_ = all(1) / hn::Max(shortest_horizon_, all(2 * rules.dt));
    shove_ = all(0);
    veer_ = all(0);
    apart_ = {all(0), all(0)};
    stream_ = apart_;
  }

  HWY_INLINE void run() {
    const Nearest nearest(own_, first_, load(block_.sight, first_), candidates_, rules_);
    const std::size_t count = copy_neighbours(nearest);
    avoid_walls();
    for (std::size_t place = 0; place < count; ++place) {
      meet(rows_[place].transposed(), nearest.has(place), place < rules_.avoided);
    }
    touch_walls();

    const Reals dt = all(rules_.dt);
    const Vectors intent = program_.solve(adjusted_wish(), speed_);
    const Vectors change =
        no_longer_than(intent - own_.velocity, load(block_.acceleration, first_) * dt);
    Vectors move = contacts_.restrain((own_.velocity + change) * dt, stride_);
    const Reals farthest_gap = nearest.reach(rules_.tracked - 1) - own_.radius;
    const Truths may_hit_others = hn::And(
        nearest.has(rules_.tracked - 1), ample_gap(own_, hn::Sqrt(dot(move, move))) > farthest_gap);
    if (any(may_hit_others)) {
      move = choose(may_hit_others, move * fraction_allowed_by_all(move), move);
    }

    store(intent.x, block_.intent_x, first_);
    store(intent.y, block_.intent_y, first_);
    store(move.x, block_.move_x, first_);
    store(move.y, block_.move_y, first_);
    store(veer_, block_.veer, first_);
    store(shove_, block_.shove, first_);
    store(farthest_gap, block_.farthest_gap, first_);
  }

 private:
  /// Lanes beyond the block's last agent repeat it.
  std::size_t own_number(std::size_t lane) const {
    return std::min(first_ + lane, block_.count - 1);
  }

  /// Returns the length of the longest list.
  HWY_INLINE std::size_t copy_neighbours(const Nearest& nearest) {
    const WholeTag tag;
    const Wholes own = hn::Min(hn::Iota(tag, static_cast<std::int32_t>(first_)),
                               hn::Set(tag, static_cast<std::int32_t>(block_.count - 1)));
    const std::uint32_t* const slots = candidates_.slots();
    const Body* const bodies = bodies_.data();
    for (std::size_t place = 0; place < rules_.tracked; ++place) {
      const Truths has = nearest.has(place);
      PerAgent<std::int32_t> numbers;
      hn::Store(hn::IfThenElse(hn::RebindMask(tag, has), nearest.number(place), own), tag,
                numbers.data());
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::uint32_t slot = slots[numbers[lane]];
        block_.neighbours[place][first_ + lane] = slot;
        rows_[place].set(lane, bodies[slot]);
      }
      if (!any(has)) {
        return place;
      }
    }
    return rules_.tracked;
  }

  HWY_INLINE void avoid_walls() {
    const Reals urgency = all(1 / rules_.dt);
    for (std::size_t index = 0; index < block_.wall_count; ++index) {
      const Block::Wall& wall = block_.walls[index];
      program_.add({Vectors{load(wall.x, first_), load(wall.y, first_)} * all(-1),
                    hn::Neg(load(wall.gap, first_) * urgency)});
    }
  }

  HWY_INLINE void touch_walls() {
    // The caller takes this rounding out again, in double precision.
    const Reals rounding = stride_ * all(1e-4F);
    for (std::size_t index = 0; index < block_.wall_count; ++index) {
      const Block::Wall& wall = block_.walls[index];
      const Reals gap = load(wall.gap, first_);
      contacts_.add({{load(wall.x, first_), load(wall.y, first_)}, gap, gap + rounding},
                    gap < stride_);
    }
  }

  HWY_INLINE void meet(const Bodies& other, Truths exists, bool is_avoided) {
    const Bearing bearing = bearing_of(own_, other, all(rules_.quantum));
    const Truths in_reach = hn::And(
        exists, hn::Or(bearing.gap < ample_gap(own_, stride_), other.priority == all(unyielding)));
    if (any(in_reach)) {
      contacts_.add(contact_with(own_, other, bearing, all(rules_.dt)), in_reach);
    }
    if (is_avoided) {
      avoid_neighbour(other, bearing, exists);
    }
  }

  HWY_INLINE void avoid_neighbour(const Bodies& other, const Bearing& bearing, Truths exists) {
    const Truths is_obstacle = other.priority == all(unyielding);
    const Reals impatience = hn::Max(own_.impatience, other.impatience);
    const Precedence precedence = precedence_of(own_, other, bearing, impatience);
    // In a crush, looking far ahead forbids every move. Agents at rest may stand edge to edge.
    const Reals calm = hn::IfThenElse(is_obstacle, all(1), all(1) - impatience);
    const Reals horizon =
        shortest_horizon_ + (all(rules_.horizon) - shortest_horizon_) * calm * calm;
    const Truths either_moves = hn::Or(is_under_way(own_), is_under_way(other));
    const Truths is_driving = hn::And(is_obstacle, dot(other.velocity, other.velocity) > all(0));
    const Reals margin =
        hn::IfThenElse(is_driving, own_.radius * all(obstacle_margin),
                       hn::IfThenElseZero(either_moves, hn::Min(own_.radius, other.radius) *
                                                            all(margin_in_radii)));
    const HalfPlane way_out =
        escape(bearing, own_.intent - other.intent, own_.radius + other.radius + margin,
               all(1) / horizon, recovery_);

    const Reals share = (all(1) - precedence.right_of_way) * all(0.5F);
    const Reals lead = positive_part(precedence.right_of_way);
    const Reals offset =
        dot(own_.intent, way_out.normal) + way_out.offset * share - lead * lead * speed_ * all(2);
    const Truths applies = hn::And(exists, bearing.distance > all(0));
    program_.add(
        {choose(applies, way_out.normal, {all(0), all(0)}), hn::IfThenElseZero(applies, offset)});

    shove_ = hn::IfThenElse(exists, hn::Max(shove_, precedence.shove), shove_);
    veer_ = hn::IfThenElse(exists, hn::Max(veer_, veer_for(own_, other, bearing)), veer_);
    dodge(other, bearing, hn::And(exists, is_driving));
    stream_ = choose(exists, stream_ + other.velocity, stream_);
    const Reals intrusion = hn::Min(margin - bearing.gap, own_.radius);
    apart_ =
        choose(hn::And(exists, intrusion > all(0)), apart_ - bearing.towards * intrusion, apart_);
  }

  /// Backing away from an obstacle only heaps agents up before it, so those in its lane step aside.
  HWY_INLINE void dodge(const Bodies& obstacle, const Bearing& bearing, Truths applies) {
    if (!any(applies)) {
      return;
    }
    const Vectors course = no_longer_than(obstacle.velocity * all(1e9F), all(1));
    const Reals aside = cross(course, bearing.towards) * bearing.distance;
    const Truths in_lane = hn::And(dot(course, bearing.towards) < all(0),
                                   hn::Abs(aside) < own_.radius + obstacle.radius);
    const Reals push = hn::IfThenElse(aside > all(0), hn::Neg(own_.radius), own_.radius);
    apart_ = choose(hn::And(applies, in_lane), apart_ + left_of(course) * push, apart_);
  }

  /// The wish, turned with the stream, and away from oncoming agents and those that are too close.
  HWY_INLINE Vectors adjusted_wish() const {
    const Vectors wish = {load(block_.wish_x, first_), load(block_.wish_y, first_)};
    const Reals veer = veer_ * (all(veer_when_free) + own_.impatience * all(veer_when_held));
    return wish + stream_ * (own_.impatience * all(alignment)) - left_of(wish) * veer +
           apart_ * (speed_ * all(keep_apart) / own_.radius);
  }

  /// For an agent with more bodies in reach than it tracks, such as a large one among small ones.
  HWY_INLINE Reals fraction_allowed_by_all(Vectors move) const {
    Reals fraction = all(1);
    Bodies other = own_;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const Body& body = bodies_[candidates_.slots()[index]];
      other.x = hn::Set(WholeTag(), body.disc.x);
      other.y = hn::Set(WholeTag(), body.disc.y);
      other.radius = all(body.disc.radius);
      other.velocity = {all(body.motion.velocity.x), all(body.motion.velocity.y)};
      other.priority = all(body.claim.priority);
      const Contact contact =
          contact_with(own_, other, bearing_of(own_, other, all(rules_.quantum)), all(rules_.dt));
      fraction = hn::IfThenElse(hn::Abs(own_.level - all(body.disc.level)) < all(1),
                                hn::Min(fraction, allowed_fraction(contact, move)), fraction);
    }
    return fraction;
  }

  const AvoidanceRules& rules_;
  std::span<const Body> bodies_;
  const Candidates& candidates_;
  Block& block_;
  std::size_t first_;

  Bodies own_;
  Reals speed_, stride_, shortest_horizon_, recovery_;
  Reals shove_, veer_;
  Vectors apart_, stream_;
  std::array<BodyRow, most_neighbours> rows_;
  VelocityProgram program_;
  Contacts contacts_;
};

void avoid_block(const AvoidanceRules& rules, std::span<const Body> bodies,
                 const Candidates& candidates, Block& block) {
  for (std::size_t first = 0; first < block.count; first += lane_count) {
    LaneGroup(rules, bodies, candidates, block, first).run();
  }
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway::crowds {

HWY_EXPORT(avoid_block);

void avoid(const AvoidanceRules& rules, std::span<const Body> bodies, const Candidates& candidates,
           Block& block) {
  HWY_DYNAMIC_DISPATCH(avoid_block)(rules, bodies, candidates, block);
}

}  // namespace cairnway::crowds
#endif
