#include "motion/crowd/retreat.hpp"

#include <algorithm>
#include <cstdlib>

#include "cairnway/core/random.hpp"
#include "cairnway/motion/steering.hpp"

namespace cairnway::crowds {
namespace {

/// An agent is in one place while it is within so many radii of its anchor.
constexpr double one_place = 3;
/// Times, in the diameters that it could walk. Chance decides between the least and the most, so
/// that two who block each other do not back off together.
constexpr double least_stall = 16;
constexpr double mean_further_stall = 24;
constexpr double shortest_retreat = 3;
constexpr double longest_retreat = 12;
/// One whose neighbours are all within so many radii is in a crush, and most likely only queueing.
constexpr double crush_within = 5;
constexpr double patience_in_a_crush = 4;

/// While others nearby are getting on, an agent that stands is only waiting for its turn.
bool sees_progress(const Walker& walker, const Company& company) {
  const Body::Disc& own = company.bodies[company.own_slot].disc;
  const double reach = 6 * walker.radius / company.quantum;
  return std::ranges::any_of(company.candidates, [&](std::uint32_t slot) {
    const Body& other = company.bodies[slot];
    return slot != company.own_slot && std::abs(other.disc.x - own.x) < reach &&
           std::abs(other.disc.y - own.y) < reach &&
           dot(other.motion.velocity.point(), other.claim.heading.point()) > 0.6 * walker.speed;
  });
}

}  // namespace

void consider_retreat(Walker& walker, const Company& company, double dt, std::uint64_t tick) {
  const double time = steps_between_checks * dt * walker.speed / (2 * walker.radius);
  if (walker.stalled < 0) {
    walker.stalled = std::min(walker.stalled + static_cast<float>(time), 0.0F);
    return;
  }
  const double reach = one_place * walker.radius;
  if (walker.rest != Rest::none ||
      squared_distance(walker.place.at, walker.anchor) > reach * reach) {
    walker.anchor = walker.place.at;
    walker.stalled = 0;
    return;
  }
  if (walker.stalled > least_stall / 2 && sees_progress(walker, company)) {
    walker.stalled = std::max(walker.stalled - static_cast<float>(2 * time), 0.0F);
    return;
  }
  const bool is_in_crush = walker.farthest_gap < crush_within * walker.radius;
  const double wasted = is_in_crush ? time / patience_in_a_crush : time;
  walker.stalled += static_cast<float>(wasted);
  Random random(tick << 32 | walker.id);
  if (walker.stalled > least_stall && random.fraction() * mean_further_stall < wasted) {
    walker.stalled = -static_cast<float>(shortest_retreat +
                                         (longest_retreat - shortest_retreat) * random.fraction());
    const Point ahead = walker.aim.at - walker.place.at;
    const Point away = left_of(ahead) * (4 * random.fraction() - 2) - ahead;
    walker.retreat = Vector::of(steering::seek({}, away, 0.5));
  }
}

}  // namespace cairnway::crowds
