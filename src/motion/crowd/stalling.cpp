#include "motion/crowd/stalling.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/motion/steering.hpp"
#include "motion/crowd/settling.hpp"

namespace cairnway::crowds {
namespace {

/// An agent is in one place while it is within so many radii of its anchor.
constexpr double one_place = 3;
/// One whose neighbours are all within so many radii is in a crush, and most likely only queueing.
constexpr double crush_within = 5;
/// A leader is through when nobody is within so many radii.
constexpr double through_beyond = 4;

// Times are in the diameters that an agent could walk.

/// Chance decides how much longer than the least an agent waits, so that two do not act together.
constexpr float least_stall = 16;
constexpr double mean_further_stall = 24;
/// How fast that time runs in a queue, and in a narrow place with somebody in the way.
constexpr float haste_in_queue = 0.25F;
constexpr float haste_in_jam = 3;
/// What leaving a place takes off a stall on the last leg, or adds if it is the wrong way.
constexpr float worth_of_a_place = 6;
/// A leader that gets nowhere for this long lets others try.
constexpr float leader_patience = 12;
/// One that gives way moves for the first of these, and then stands for the second.
constexpr float stepping_aside = 1;
constexpr float standing_aside = 1;
/// After walking out, an agent waits for the other to go in.
constexpr float pause_after_walk = 5;

float diameters_in(const Walker& walker, double time) {
  return static_cast<float>(time * walker.speed / (2 * walker.radius));
}

/// While others nearby are getting on, an agent that stands is only waiting for its turn.
bool sees_progress(const Walker& walker, const Company& company) {
  return std::ranges::any_of(company.candidates, [&](std::uint32_t slot) {
    const Body& other = company.bodies[slot];
    const Point offset = company.offset_to(slot);
    return slot != company.own_slot &&
           std::max(std::abs(offset.x), std::abs(offset.y)) < 6 * walker.radius &&
           dot(other.motion.velocity.point(), other.claim.heading.point()) > 0.6 * walker.speed;
  });
}

/// Whether somebody who is not going its way stands just before it, at an angle whose cosine is
/// above `least_cosine`.
bool is_confronted(const Walker& walker, const Company& company, double least_cosine) {
  const Point ahead = steering::seek(walker.place.at, walker.aim.at, 1);
  return std::ranges::any_of(company.candidates, [&](std::uint32_t slot) {
    const Body& other = company.bodies[slot];
    const Point offset = company.offset_to(slot);

    return length(offset) < 1.5 * walker.radius + other.disc.radius &&
           dot(offset, ahead) > least_cosine * length(offset) &&
           dot(other.claim.heading.point(), ahead) <= 0 && company.shares_floor_with(slot);
  });
}

/// Whether it is next to somebody who is going nowhere, and whom backing off would never move.
bool is_beside_idler(const Walker& walker, const Company& company) {
  return std::ranges::any_of(company.candidates, [&](std::uint32_t slot) {
    const Body& other = company.bodies[slot];
    return (other.standing.rest != Rest::none || company.walkers[slot].guide == Guide::none) &&
           length(company.offset_to(slot)) < 1.5 * walker.radius + other.disc.radius;
  });
}

/// Whether walls shut half of the directions round it. In the crush before a door they do not, and
/// there leaders would only break up the stream that is passing.
bool is_hemmed_in(const Walker& walker, GroundScratch& scratch) {
  constexpr int directions = 8;
  int shut = 0;
  Point offset = {6 * walker.radius, 0};
  for (int direction = 0; direction < directions; ++direction) {
    shut += walker.ground->walk(walker.place, walker.place.at + offset, scratch) ? 0 : 1;
    offset = (offset + left_of(offset)) * std::sqrt(0.5);
  }
  return shut >= directions / 2;
}

void end_lead(Walker& walker) {
  walker.seniority = 0;
  walker.walk_out = 0;
  walker.stalled = 0;
}

void start_walk(Walker& walker, Point direction, Random& random) {
  walker.walk_out = static_cast<float>(3 + 3 * random.fraction());
  walker.yielding = 0;
  walker.detour = Vector::of(steering::seek({}, direction, 1));
}

void back_off(Walker& walker, Random& random) {
  const Point ahead = walker.aim.at - walker.place.at;
  give_way(walker, steering::seek({}, left_of(ahead) * (4 * random.fraction() - 2) - ahead, 0.5));
  walker.yielding += static_cast<float>(2 + 9 * random.fraction());
}

void take_lead(Walker& walker, std::uint64_t tick, Random& random) {
  walker.stalled = 0;
  walker.seniority = static_cast<std::uint32_t>(tick) | 1;
  // Leaving its route now and then keeps a jam from going round in one cycle for ever.
  if (random.fraction() < 0.1) {
    start_walk(walker, walker.aim.at - walker.place.at, random);
  }
}

void leave_anchor(Walker& walker, const Company& company) {
  const bool is_onward = dot(walker.place.at - walker.anchor, walker.aim.at - walker.anchor) > 0;
  walker.anchor = walker.place.at;
  if (walker.seniority == 0 && walker.is_on_last_leg) {
    // Two that push each other off their targets by turns are as stuck as two that stand.
    const float change = is_onward ? -worth_of_a_place : worth_of_a_place;
    walker.stalled = std::max(walker.stalled + change, 0.0F);
    return;
  }
  walker.stalled = 0;
  if (walker.walk_out == 0 && company.nearest_gap > through_beyond * walker.radius) {
    end_lead(walker);
  }
}

void lose_patience(Walker& walker, const Company& company, float time, std::uint64_t tick,
                   GroundScratch& scratch) {
  const bool is_jammed = walker.stalled > 1 && walker.clearance < walker.radius &&
                         is_confronted(walker, company, 0) && is_hemmed_in(walker, scratch);
  const bool is_queueing = walker.farthest_gap < crush_within * walker.radius;
  const float wasted = time * (is_jammed ? haste_in_jam : is_queueing ? haste_in_queue : 1);
  walker.stalled += wasted;
  Random random(tick << 32 | walker.id);
  if (walker.stalled <= least_stall || random.fraction() * mean_further_stall >= wasted) {
    return;
  }
  const double chance = random.fraction();
  if (is_jammed || (chance < 0.5 && is_beside_idler(walker, company)) ||
      (chance < 0.25 && !is_queueing && is_confronted(walker, company, 0.5))) {
    take_lead(walker, tick, random);
  } else {
    back_off(walker, random);
  }
}

}  // namespace

void give_way(Walker& walker, Point direction) {
  if (walker.walk_out > 0) {
    end_lead(walker);
  }
  walker.yielding = stepping_aside + standing_aside;
  walker.detour = Vector::of(direction);
  walker.stalled = 0;
}

void send_out(Walker& cornered, Walker& leader, Random& random) {
  start_walk(cornered, leader.place.at - cornered.place.at, random);
  cornered.seniority = std::max(leader.seniority - 1, 1U);
  leader.stalled = 0;
  // Its way may never clear, and then it must not keep the others from theirs.
  if (random.fraction() < 0.1) {
    end_lead(leader);
  }
}

void walk_on(Walker& leader, Point direction) {
  leader.walk_out = std::max(leader.walk_out, 2.0F);
  leader.detour = Vector::of(direction);
}

Point follow_detour(Walker& walker, double dt) {
  const float time = diameters_in(walker, dt);
  if (walker.walk_out > time) {
    walker.walk_out -= time;
    walker.heading = walker.detour;
    return walker.detour.point() * walker.speed;
  }
  if (walker.walk_out > 0) {
    give_way(walker, {});
    walker.yielding = pause_after_walk;
  }
  walker.heading = {};
  walker.yielding = std::max(walker.yielding - time, 0.0F);
  return walker.yielding > standing_aside ? walker.detour.point() * walker.speed : Point();
}

void check_progress(Walker& walker, const Company& company, double dt, std::uint64_t tick,
                    GroundScratch& scratch) {
  const float time = diameters_in(walker, steps_between_checks * dt);
  const double reach = one_place * walker.radius;
  const bool is_leader = walker.seniority != 0;
  const bool is_uneasy = is_leader || walker.stalled > least_stall / 2;
  if (walker.rest != Rest::none) {
    walker.anchor = walker.place.at;
    walker.stalled = std::max(walker.stalled - time / 2, 0.0F);
    if (is_leader && walker.walk_out == 0) {
      end_lead(walker);
    }
  } else if (squared_distance(walker.place.at, walker.anchor) > reach * reach) {
    leave_anchor(walker, company);
  } else if (is_uneasy && walker.gathering->members > 1 && touches_rival(walker, company)) {
    // It has reached its own group, and will settle.
    end_lead(walker);
  } else if (is_leader) {
    walker.stalled += time;
    if (walker.stalled > leader_patience) {
      end_lead(walker);
    }
  } else if (is_uneasy && sees_progress(walker, company)) {
    walker.stalled = std::max(walker.stalled - 2 * time, 0.0F);
  } else {
    lose_patience(walker, company, time, tick, scratch);
  }
}

}  // namespace cairnway::crowds
