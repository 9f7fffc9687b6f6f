#include "motion/crowd/settling.hpp"

#include <cmath>

namespace cairnway::crowds {
namespace {

/// Distances from a target, in radii, at which an agent has arrived, and no longer has.
constexpr double arrival = 0.25;
constexpr double departure = 0.75;
/// How many radii an agent that rests beside others can be pushed before it goes back.
constexpr double slack = 4;
/// The share of the ground that a group at rest covers.
constexpr double packing = 0.6;
/// How many diameters it could have walked before an agent that gets no nearer gives up.
constexpr double patience = 8;

/// Whether a place is among those who are at rest, if they stand in a circle, or next to them.
bool is_within_group(const Walker& walker, double away) {
  const Gathering& group = *walker.gathering;
  const double beyond = std::max(away - 1.5 * walker.radius, 0.0);
  return beyond * beyond * packing < std::max(group.at_rest, 1U) * group.squared_radius;
}

/// Whether it touches an agent at rest that wants the same place.
bool touches_rival(const Walker& walker, const Company& company, double away) {
  const Body::Disc& own = company.bodies[company.own_slot].disc;
  for (std::size_t place = 0; place < company.tracked; ++place) {
    const std::uint32_t slot = company.block.neighbours[place][company.lane];
    const Body& other = company.bodies[slot];
    if (slot == company.own_slot) {
      break;
    }
    if (other.mood.rest == Rest::none) {
      continue;
    }
    const double radii = own.radius + other.disc.radius;
    const Point offset = {static_cast<double>(other.disc.x - own.x),
                          static_cast<double>(other.disc.y - own.y)};
    if (length(offset) * company.quantum > radii + 0.6 * own.radius) {
      break;
    }
    // Many targets in a small space are as good as one.
    const bool is_crowded_out = other.mood.rest == Rest::near_target && walker.waited > patience;
    if (distance(company.walkers[slot].target, walker.target) <
        std::max(0.95 * radii, is_crowded_out ? away : 0)) {
      return true;
    }
  }
  return false;
}

void count_wait(Walker& walker, double away, double dt) {
  if (away < walker.best_distance - 0.5 * walker.radius) {
    walker.best_distance = static_cast<float>(away);
    walker.waited = 0;
  } else {
    walker.waited += static_cast<float>(dt * walker.speed / (2 * walker.radius));
  }
}

void come_to_rest(Walker& walker, Rest rest, double away) {
  walker.rest = rest;
  walker.is_returning = false;
  walker.best_distance = static_cast<float>(away);
  walker.waited = 0;
}

}  // namespace

void settle(Walker& walker, const Company& company, double dt) {
  const double away = distance(walker.place.at, walker.target);
  if (walker.rest != Rest::none) {
    const double leash = walker.rest == Rest::on_target
                             ? departure * walker.radius
                             : walker.best_distance + slack * walker.radius;
    if (away > leash && (walker.rest == Rest::on_target ||
                         !is_within_group(walker, away - slack * walker.radius))) {
      come_to_rest(walker, Rest::none, away);
      walker.is_returning = true;
    }
    return;
  }
  count_wait(walker, away, dt);
  const bool has_waited = walker.waited > patience;
  walker.is_returning = walker.is_returning && !has_waited;
  if (walker.is_on_last_leg && away < (walker.slows_down ? arrival : 0.6) * walker.radius) {
    come_to_rest(walker, Rest::on_target, away);
  } else if ((has_waited || (walker.is_on_last_leg && is_within_group(walker, away))) &&
             touches_rival(walker, company, away)) {
    come_to_rest(walker, Rest::near_target, away);
  }
}

}  // namespace cairnway::crowds
