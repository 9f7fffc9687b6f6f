#include "motion/crowd/retreat.hpp"

#include "cairnway/core/random.hpp"
#include "cairnway/motion/steering.hpp"

namespace cairnway::crowds {
namespace {

constexpr std::uint64_t steps_between_checks = 8;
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
constexpr double patience_in_a_crush = 10;

void check_progress(Walker& walker, Point wish, double dt, std::uint64_t tick) {
  const double time = steps_between_checks * dt * walker.speed / (2 * walker.radius);
  if (walker.stalled < 0) {
    walker.stalled = std::min(walker.stalled + static_cast<float>(time), 0.0F);
    return;
  }
  const double reach = one_place * walker.radius;
  if (walker.guide == Guide::none || walker.rest != Rest::none ||
      squared_distance(walker.place.at, walker.anchor) > reach * reach) {
    walker.anchor = walker.place.at;
    walker.stalled = 0;
    return;
  }
  const bool is_in_crush = walker.farthest_gap < crush_within * walker.radius;
  const double wasted = is_in_crush ? time / patience_in_a_crush : time;
  walker.stalled += static_cast<float>(wasted);
  Random random(tick << 32 | walker.id);
  if (walker.stalled > least_stall && random.fraction() * mean_further_stall < wasted) {
    walker.stalled = -static_cast<float>(shortest_retreat +
                                         (longest_retreat - shortest_retreat) * random.fraction());
    const Point away = left_of(wish) * (4 * random.fraction() - 2) - wish;
    walker.retreat = Vector::of(steering::seek({}, away, 0.5));
  }
}

}  // namespace

Point unless_retreating(Walker& walker, Point wish, double dt, std::uint64_t tick) {
  if (tick % steps_between_checks == 0) {
    check_progress(walker, wish, dt, tick);
  }
  if (walker.stalled >= 0 || walker.rest != Rest::none) {
    return wish;
  }
  walker.heading = {};
  return walker.retreat.point() * walker.speed;
}

}  // namespace cairnway::crowds
