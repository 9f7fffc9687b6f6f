#include "motion/crowd/navigation.hpp"

#include "cairnway/motion/steering.hpp"

namespace cairnway::crowds {
namespace {

/// Looking along a line is dear, so agents take turns: each looks once in this many steps.
constexpr std::uint64_t steps_between_looks = 8;
/// An agent that is stuck at a wall asks for another plan once in this many.
constexpr std::uint64_t steps_between_doubts = 128;
/// So near to its target, an agent claims no right of way and makes room like one that is there.
constexpr double homing_in_radii = 2;
/// It claims a target of its own again once it could have walked so many diameters.
constexpr float homing_patience = 2;

bool is_within(const Walker& walker, Point point, double radii) {
  const double reach = radii * walker.radius;
  return squared_distance(walker.place.at, point) < reach * reach;
}

/// No stride is longer than a radius, so an agent cannot step over this.
bool has_reached_aim(const Walker& walker) {
  return is_within(walker, walker.aim.at, 0.6);
}

bool is_near_link(const Walker& walker) {
  return is_within(walker, walker.aim.at, 1 + 2 * walker.impatience);
}

bool may_skip_aim(const Walker& walker, GroundScratch& scratch) {
  if (walker.order == Order::follow_path) {
    return is_within(walker, walker.aim.at, 1 + 5 * walker.impatience);
  }
  const Spot after = walker.route[walker.next_waypoint + 1].spot;
  const bool is_past = dot(walker.place.at - walker.aim.at, after.at - walker.aim.at) > 0;
  return (is_past || is_within(walker, walker.aim.at, 48)) &&
         walker.ground->is_shortcut(walker.place, walker.aim.at, after, walker.radius, scratch);
}

void follow_route(Walker& walker, std::uint64_t turn, GroundScratch& scratch) {
  bool looks = turn % steps_between_looks == 0;
  if (walker.touches_wall && looks && walker.order == Order::go_to_goal) {
    const bool is_stuck = turn % steps_between_doubts == 0 && walker.impatience > 0.95F;
    walker.is_lost = is_stuck || !walker.ground->leads_to(walker.place, walker.aim, scratch);
  }
  while (!walker.is_on_last_leg) {
    const bool is_reached = has_reached_aim(walker);
    if (!is_reached && !looks) {
      return;
    }
    if (walker.route[walker.next_waypoint].starts_link != 0) {
      walker.is_at_link = is_near_link(walker);
      return;
    }
    if (!is_reached && !may_skip_aim(walker, scratch)) {
      return;
    }
    head_for(walker, walker.next_waypoint + 1);
  }
}

void follow_flow(Walker& walker, std::uint64_t turn) {
  const Flow* flow = walker.gathering->flow.get();
  const bool looks = turn % steps_between_looks == 0;
  const bool is_due = walker.is_on_last_leg ? walker.touches_wall && looks
                                            : looks || is_within(walker, walker.aim.at, 1);
  if (!is_due) {
    return;
  }
  if (const auto aim = flow ? flow->aim_from(walker.place.at, walker.radius) : std::nullopt) {
    take_aim(walker, *aim);
    walker.is_at_link = aim->link_end && is_near_link(walker);
  } else {
    // After an edit there is no flow for a while, and the agent keeps its aim until its turn.
    walker.is_lost = walker.need == Need::none;
  }
}

Point wish_towards_aim(Walker& walker, double dt) {
  const double away = distance(walker.place.at, walker.aim.at);
  const Point heading = (walker.aim.at - walker.place.at) * (away > 0 ? 1 / away : 0);
  const bool is_homing = walker.is_on_last_leg && away < homing_in_radii * walker.radius &&
                         (walker.waited < homing_patience || walker.gathering->members > 1);
  if (walker.rest == Rest::none && !walker.is_returning && !is_homing) {
    walker.heading = Vector::of(heading);
  }
  if (walker.is_skirting) {
    constexpr double inwards = 0.3;
    const double hand = cross(heading, walker.intent.point()) < 0 ? -1 : 1;
    return (heading * inwards + left_of(heading) * (hand * std::sqrt(1 - inwards * inwards))) *
           walker.speed;
  }
  const bool stops = walker.is_on_last_leg && (walker.slows_down || walker.rest != Rest::none);
  return heading * (stops ? steering::arrival_speed(away, walker.speed, walker.acceleration, dt)
                          : walker.speed);
}

}  // namespace

void head_for(Walker& walker, std::size_t waypoint) {
  walker.next_waypoint = static_cast<std::uint32_t>(waypoint);
  walker.aim = walker.route[waypoint].spot;
  walker.is_on_last_leg = waypoint + 1 == walker.route.size();
}

void take_route(Walker& walker, std::vector<Waypoint>& route) {
  walker.route.assign(route.begin(), route.end());
  walker.guide = Guide::route;
  walker.target = route.back().spot.at;
  head_for(walker, route.size() > 1 && route.front().starts_link == 0 ? 1 : 0);
}

void take_aim(Walker& walker, const Flow::Aim& aim) {
  walker.aim = {aim.is_goal ? walker.target : aim.at};
  walker.is_on_last_leg = aim.is_goal;
}

Point turn_after_aim(const Walker& walker) {
  if (walker.guide == Guide::none || walker.is_on_last_leg) {
    return walker.aim.at;
  }
  if (walker.guide == Guide::route) {
    return walker.route[walker.next_waypoint + 1].spot.at;
  }
  const Flow* const flow = walker.gathering->flow.get();
  const auto next = flow ? flow->aim_from(walker.aim.at, walker.radius) : std::nullopt;
  return next ? next->at : walker.aim.at;
}

Spot pass_link(Walker& walker) {
  if (walker.guide == Guide::flow) {
    const Flow& flow = *walker.gathering->flow;
    const Point end = flow.aim_from(walker.aim.at, walker.radius)
                          .value_or(Flow::Aim())
                          .link_end.value_or(walker.place.at);
    take_aim(walker, flow.aim_from(end, walker.radius).value_or(Flow::Aim{end}));
    return {end};
  }
  head_for(walker, walker.next_waypoint + 1);
  const Spot end = walker.aim;
  if (!walker.is_on_last_leg && walker.route[walker.next_waypoint].starts_link == 0) {
    head_for(walker, walker.next_waypoint + 1);
  }
  return end;
}

void forget_way(Walker& walker) {
  walker.route.clear();
  walker.guide = Guide::none;
  walker.next_waypoint = 0;
  walker.rest = Rest::none;
  walker.best_distance = never_near;
  walker.waited = 0;
  walker.stalled = 0;
  walker.yielding = 0;
  walker.walk_out = 0;
  walker.seniority = 0;
  walker.is_on_last_leg = false;
  walker.is_returning = false;
  walker.is_skirting = false;
  walker.falls_short = false;
}

Point navigate(Walker& walker, double dt, std::uint64_t tick, GroundScratch& scratch) {
  walker.heading = {};
  if (walker.order == Order::keep_velocity) {
    walker.heading = Vector::of(steering::seek({}, walker.ordered_velocity, 1));
    return steering::limited(walker.ordered_velocity, walker.speed);
  }
  if (walker.guide == Guide::none || walker.rest == Rest::near_target) {
    return {};
  }
  if (walker.rest == Rest::none) {
    if (walker.guide == Guide::route) {
      follow_route(walker, tick + walker.id, scratch);
    } else {
      follow_flow(walker, tick + walker.id);
    }
  }
  return wish_towards_aim(walker, dt);
}

}  // namespace cairnway::crowds
