#include "motion/crowd/settling.hpp"

#include <algorithm>
#include <cmath>

#include "cairnway/core/function_ref.hpp"

namespace cairnway::crowds {
namespace {

/// Distances from a target, in radii, at which an agent has arrived, and no longer has.
constexpr double arrival = 0.25;
constexpr double departure = 0.75;
/// How many radii an agent that rests beside others can be pushed before it goes back.
constexpr double slack = 4;
/// Across a gap of so many radii, two agents count as touching.
constexpr double touch = 0.6;
/// The share of the ground that a group at rest covers.
constexpr double packing = 0.7;
/// How many diameters it could have walked before an agent that gets no nearer gives up. It
/// has more for walking round a large group.
constexpr double patience = 8;

/// Whether a place is among those who are at rest, if they stand in a circle, or next to them.
bool is_within_group(const Walker& walker, double away) {
  const Gathering& group = *walker.gathering;
  const double beyond = std::max(away - 1.5 * walker.radius, 0.0);
  return beyond * beyond * packing < std::max(group.at_rest, 1U) * group.squared_radius;
}

/// Whether an agent within `radii` of its edge has got there first and `counts`, which is told
/// whether that one is nearer to the walker's target. Close to that, one need not be at rest yet:
/// two that pushed each other off one target would otherwise never be.
bool has_forerunner(const Walker& walker, const Company& company, double radii,
                    FunctionRef<bool(std::uint32_t slot, bool is_nearer)> counts) {
  const Body::Disc& own = company.bodies[company.own_slot].disc;
  const double away = distance(walker.place.at, walker.target);
  return std::ranges::any_of(company.candidates, [&](std::uint32_t slot) {
    const Body& other = company.bodies[slot];
    if (other.claim.rank != rank_of_idlers || slot == company.own_slot ||
        !company.shares_floor_with(slot)) {
      return false;
    }
    const Point offset = company.offset_to(slot);
    if (length(offset) > (1 + radii) * own.radius + other.disc.radius) {
      return false;
    }
    const bool is_nearer =
        distance(walker.place.at + offset, walker.target) < away + 0.01 * own.radius;
    const bool is_there =
        other.standing.rest != Rest::none ||
        (is_nearer && away < slack * walker.radius && company.walkers[slot].guide != Guide::none);
    return is_there && counts(slot, is_nearer);
  });
}

/// Whether the other wants the same place. Once the walker `has_waited`, many targets in a small
/// space are as good as one.
bool is_rival(const Walker& walker, const Company& company, std::uint32_t slot, bool has_waited) {
  const Body& other = company.bodies[slot];
  const bool is_crowded_out = has_waited && other.standing.rest == Rest::near_target;
  return distance(company.walkers[slot].target, walker.target) <
         std::max(0.95 * (walker.radius + other.disc.radius),
                  is_crowded_out ? distance(walker.place.at, walker.target) / 2 : 0);
}

/// Whether those who kept it from its target have gone.
bool is_left_alone(const Walker& walker, const Company& company, double away) {
  if (walker.gathering->at_rest > 1 && is_within_group(walker, away)) {
    return false;
  }
  return !has_forerunner(walker, company, slack, [&](std::uint32_t /*slot*/, bool is_nearer) {
    return is_nearer || !walker.is_on_last_leg;
  });
}

bool should_return(const Walker& walker, const Company& company, double away) {
  if (walker.rest == Rest::on_target) {
    return away > departure * walker.radius;
  }
  const double leash = slack * walker.radius;
  const bool is_pushed_out =
      away > walker.best_distance + leash && !is_within_group(walker, away - leash);
  // Beside a wall a group outgrows its circle. If those on its rim went back for that, they would
  // push out others, for ever.
  const auto is_in_front = [](std::uint32_t /*slot*/, bool is_nearer) { return is_nearer; };
  return (is_pushed_out && !has_forerunner(walker, company, touch, is_in_front)) ||
         (company.may_look_round && is_left_alone(walker, company, away));
}

/// Whether it is under way and touches nobody, and so has nothing to settle.
bool is_on_its_way(const Walker& walker, const Company& company) {
  return walker.rest == Rest::none && !walker.is_returning && !walker.is_skirting &&
         squared_distance(walker.place.at, walker.target) > walker.radius * walker.radius &&
         company.nearest_gap > touch * walker.radius;
}

void count_wait(Walker& walker, double away, double dt) {
  // Which it is cannot be predicted, so there is no branch.
  const auto now = static_cast<float>(away);
  const auto radius = static_cast<float>(walker.radius);
  const float no_nearer = now < walker.best_distance - radius / 2 ? 0 : 1;
  walker.best_distance = walker.best_distance * no_nearer + now * (1 - no_nearer);
  walker.waited =
      (walker.waited + static_cast<float>(dt) * walker.speed / (2 * radius)) * no_nearer;
}

void come_to_rest(Walker& walker, Rest rest, double away) {
  walker.rest = rest;
  walker.is_returning = false;
  walker.best_distance = static_cast<float>(away);
  walker.waited = 0;
}

void join_group(Walker& walker, const Company& company, double away) {
  if (!walker.is_on_last_leg && walker.waited <= patience) {
    return;
  }
  const double more_patience = 1.5 * std::sqrt(walker.gathering->at_rest);
  const bool may_rest = walker.waited > patience + more_patience ||
                        (walker.is_on_last_leg && is_within_group(walker, away));
  const bool may_skirt =
      walker.is_on_last_leg && walker.gathering->at_rest > 0 && is_within_group(walker, away / 3);
  if ((may_rest || may_skirt) && touches_rival(walker, company)) {
    walker.is_skirting = !may_rest;
    if (may_rest) {
      come_to_rest(walker, Rest::near_target, away);
    }
  }
}

}  // namespace

bool touches_rival(const Walker& walker, const Company& company) {
  return has_forerunner(walker, company, touch, [&](std::uint32_t slot, bool /*is_nearer*/) {
    return is_rival(walker, company, slot, walker.waited > patience);
  });
}

void settle(Walker& walker, const Company& company, double dt) {
  if (is_on_its_way(walker, company)) {
    return;
  }
  const double away = distance(walker.place.at, walker.target);
  if (walker.rest != Rest::none) {
    if (should_return(walker, company, away)) {
      come_to_rest(walker, Rest::none, away);
      walker.is_returning = true;
    }
    return;
  }
  count_wait(walker, away, dt);
  walker.is_returning = walker.is_returning && walker.waited <= patience;
  walker.is_skirting = false;
  if (away < (walker.slows_down ? arrival : 0.6) * walker.radius && walker.is_on_last_leg) {
    come_to_rest(walker, Rest::on_target, away);
  } else if (company.nearest_gap < touch * walker.radius) {
    join_group(walker, company, away);
  }
}

}  // namespace cairnway::crowds
