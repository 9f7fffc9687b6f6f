#include "motion/crowd/avoidance.hpp"

#include "motion/crowd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/crowd/avoidance.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

#include "motion/crowd/contacts-inl.hpp"
#include "motion/crowd/intent-inl.hpp"
#include "motion/crowd/nearest-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairnway::crowds::HWY_NAMESPACE {

HWY_INLINE Agents agents_of(const Block& block, std::size_t first, std::span<const Body> bodies) {
  BodyRow row;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    row[lane] = &bodies[block.slots[first + lane]];
  }
  const Discs disc = discs_of(row);
  // An obstacle has no speed of its own.
  const Reals speed = greater(load(block.speed, first), all(1e-9F));
  return {.disc = disc,
          .motion = motions_of(row),
          .claim = claims_of(row),
          .standing = standings_of(row),
          .wish = {load(block.wish_x, first), load(block.wish_y, first)},
          .confinement = load(block.confinement, first),
          .speed = speed,
          .stride = load(block.stride, first),
          .pace = speed / disc.radius};
}

/// Moves as many agents of a block as a vector holds, from `first` on.
class LaneGroup {
 public:
  HWY_INLINE LaneGroup(const Surroundings& around, Block& block, std::size_t first)
      : around_(around),
        rules_(around.rules),
        block_(block),
        first_(first),
        own_(agents_of(block, first, around.bodies)) {}

  HWY_INLINE void run() {
    const Wholes own_slot = hn::Load(WholeTag(), block_.slots.data() + first_);
    const Nearest nearest(own_.disc, own_slot, load(block_.sight, first_), around_);
    store(nearest.reach(0) - own_.disc.radius, block_.nearest_gap, first_);
    const std::span<const Neighbours> tracked = list_neighbours(nearest);
    const std::span<const Walls> walls = list_walls();

    Vectors intent = own_.wish;
    Reals shove = all(0);
    if (const Truths is_free = find_free(own_, tracked, walls, rules_); any(hn::Not(is_free))) {
      Intent search(own_, rules_);
      const auto avoided = tracked.first(std::min(tracked.size(), rules_.avoided));
      intent = choose(is_free, intent, search.choose_among(avoided, walls));
      shove = search.shove();
    }
    store(shove, block_.shove, first_);
    intent = no_longer_than(intent, own_.speed);

    const Reals dt = all(rules_.dt);
    const Vectors change =
        no_longer_than(intent - own_.motion.velocity, load(block_.acceleration, first_) * dt);
    touch(tracked);
    const Vectors move =
        contacts_.restrain((own_.motion.velocity + change) * dt, walls, own_.stride);
    report(intent, clear_of_the_untracked(move, nearest));
  }

 private:
  /// As many as the longest list has.
  HWY_INLINE std::span<const Neighbours> list_neighbours(const Nearest& nearest) {
    const WholeTag tag;
    const std::uint32_t* const slots = around_.candidates.data();
    const Body* const bodies = around_.bodies.data();
    std::size_t count = 0;
    for (; count < rules_.tracked && any(nearest.has(count)); ++count) {
      Neighbours& other = neighbours_[count];
      other.exists = nearest.has(count);
      PerAgent<std::int32_t> numbers;
      hn::Store(hn::IfThenElseZero(hn::RebindMask(tag, other.exists), nearest.number(count)), tag,
                numbers.data());
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        other.row[lane] = bodies + slots[numbers[lane]];
      }
    }
    const std::span<Neighbours> listed(neighbours_.data(), count);
    for (Neighbours& other : listed) {
      other.bearing = bearing_of(own_.disc, discs_of(other.row), all(rules_.quantum));
    }
    return listed;
  }

  HWY_INLINE std::span<const Walls> list_walls() {
    for (std::size_t index = 0; index < block_.wall_count; ++index) {
      const Block::Wall& wall = block_.walls[index];
      walls_[index] = {{load(wall.x, first_), load(wall.y, first_)}, load(wall.gap, first_)};
    }
    return {walls_.data(), block_.wall_count};
  }

  HWY_INLINE void touch(std::span<const Neighbours> tracked) {
    const Reals dt = all(rules_.dt);
    const Reals reach = ample_gap(own_.disc.radius, own_.stride);
    for (const Neighbours& other : tracked) {
      Truths in_reach = hn::And(other.exists, other.bearing.gap < reach);
      if (!any(in_reach) && !rules_.has_priorities) {
        continue;
      }
      const Vectors velocity = motions_of(other.row).velocity;
      Contact contact = contact_with(other.bearing, own_.motion.velocity, velocity, dt);
      if (rules_.has_priorities) {
        const Truths is_obstacle = standings_of(other.row).is_obstacle;
        contact = unless_obstacle(is_obstacle, contact, other.bearing, velocity, dt);
        in_reach = hn::Or(in_reach, hn::And(other.exists, is_obstacle));
      }
      contacts_.add(contact, in_reach);
    }
  }

  /// For an agent with more bodies in reach than it tracks, such as a large one among small ones.
  HWY_INLINE Vectors clear_of_the_untracked(Vectors move, const Nearest& nearest) {
    const Reals farthest_gap = nearest.reach(rules_.tracked - 1) - own_.disc.radius;
    store(farthest_gap, block_.farthest_gap, first_);
    const Truths may_hit =
        hn::And(nearest.has(rules_.tracked - 1),
                ample_gap(own_.disc.radius, hn::Sqrt(dot(move, move))) > farthest_gap);
    return any(may_hit) ? choose(may_hit, move * fraction_allowed_by_all(move), move) : move;
  }

  HWY_INLINE Reals fraction_allowed_by_all(Vectors move) const {
    const Reals dt = all(rules_.dt);
    Reals fraction = all(1);
    for (const std::uint32_t slot : around_.candidates) {
      const Body& body = around_.bodies[slot];
      const Discs disc = in_every_lane(body.disc);
      const Bearing bearing = bearing_of(own_.disc, disc, all(rules_.quantum));
      const Vectors velocity = {all(body.motion.velocity.x), all(body.motion.velocity.y)};
      const Contact shared = contact_with(bearing, own_.motion.velocity, velocity, dt);
      const Contact contact = unless_obstacle(all(body.standing.priority) == all(unyielding),
                                              shared, bearing, velocity, dt);
      fraction = hn::IfThenElse(are_on_other_floors(own_.disc, disc), fraction,
                                lesser(fraction, allowed_fraction(contact, move)));
    }
    return fraction;
  }

  /// Motion that dies away is ended, and never becomes a subnormal number. In a group at rest it
  /// is ended sooner and takes a real push to begin, or the group would creep for ever.
  HWY_INLINE void report(Vectors intent, Vectors move) {
    const Truths touches = load(block_.nearest_gap, first_) < own_.disc.radius * all(0.05F);
    const Truths is_packed = hn::AndNot(own_.claim.is_under_way, touches);
    const Truths stands = dot(own_.motion.velocity, own_.motion.velocity) == all(0);
    const Reals least =
        own_.stride *
        hn::IfThenElse(is_packed, hn::IfThenElse(stands, all(0.06F), all(0.025F)), all(1e-4F));
    const Reals length = hn::Sqrt(dot(move, move));
    const Truths moves = length > least;
    const Reals intended = (hn::Abs(intent.x) + hn::Abs(intent.y)) * all(rules_.dt);
    intent = only_where(hn::Or(moves, intended > least), intent);
    move = only_where(moves, move);
    store(intent.x, block_.intent_x, first_);
    store(intent.y, block_.intent_y, first_);
    store(move.x, block_.move_x, first_);
    store(move.y, block_.move_y, first_);
    store(hn::IfThenElseZero(moves, length), block_.move_length, first_);
    report_patience(move);
  }

  /// Impatience rises in the time that a diameter takes, and ebbs more slowly.
  HWY_INLINE void report_patience(Vectors move) {
    constexpr float content_above = 0.85F;
    constexpr float gain = 3;
    constexpr float calming = 0.32F;
    const Reals dt = all(rules_.dt);
    const Vectors heading = {load(block_.heading_x, first_), load(block_.heading_y, first_)};
    const Reals wished = dot(own_.wish, heading) * dt;
    const Reals shortfall = all(content_above) - dot(move, heading) / greater(wished, all(tiny));
    const Reals due =
        hn::IfThenElseZero(wished > all(0), lesser(positive_part(shortfall * all(gain)), all(1)));
    const Reals diameters = own_.pace * dt * all(0.5F);
    const Reals change = (due - own_.claim.impatience) * diameters;
    const Reals level =
        own_.claim.impatience + hn::IfThenElse(change > all(0), change, change * all(calming));
    store(hn::IfThenElseZero(level > all(1e-4F), level), block_.impatience, first_);
  }

  const Surroundings& around_;
  const AvoidanceRules& rules_;
  Block& block_;
  std::size_t first_;
  Agents own_;
  std::array<Neighbours, most_neighbours> neighbours_;
  std::array<Walls, most_walls> walls_;
  Contacts contacts_;
};

void avoid_block(const Surroundings& around, Block& block) {
  for (std::size_t first = 0; first < block.count; first += lane_count) {
    LaneGroup(around, block, first).run();
  }
}

}  // namespace cairnway::crowds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairnway::crowds {

HWY_EXPORT(avoid_block);

void avoid(const Surroundings& around, Block& block) {
  HWY_DYNAMIC_DISPATCH(avoid_block)(around, block);
}

}  // namespace cairnway::crowds
#endif
