#include <algorithm>
#include <utility>

#include "engine/crowd/crowd_state.hpp"
#include "motion/crowd/navigation.hpp"

namespace cairnway {

using namespace crowds;

namespace {

/// What a plan costs beside its search.
constexpr std::uint64_t nodes_per_plan = 16;
/// A flow field is worth its time and memory if it has no more cells than this for each agent.
constexpr std::uint64_t flow_cells_per_agent = 20'000;
constexpr std::uint64_t steps_between_reorderings = 128;

/// Carries the walker to the open ground nearest to `spot`. The next step finds it room there.
void carry_to(Walker& walker, Spot spot) {
  if (const auto place = walker.ground->nearest(spot, endless)) {
    walker.place = *place;
  }
  walker.height = static_cast<float>(spot.height);
  walker.entry = Entry::carried;
  walker.is_gliding = false;
}

/// Finds the walker's place again on an edited map, and moves it out of any new wall.
void find_footing(Walker& walker, const Venue& venue, GroundScratch& scratch) {
  const Ground& ground = *walker.ground;
  const Spot spot = {walker.place.at, walker.height};
  const auto place = ground.nearest(spot, venue.frame().is_level() ? walker.radius : 0);
  walker.clearance = 0;
  if (place && distance(place->at, spot.at) <= 1e-6 * walker.radius &&
      ground.is_clear(*place, place->at, ground.wall_distance(walker.radius), scratch)) {
    walker.place = *place;
  } else {
    carry_to(walker, spot);
  }
}

}  // namespace

Spot crowds::target_for(const Walker& walker, Spot goal, GroundScratch& scratch) {
  const Ground& ground = *walker.ground;
  const auto place = ground.nearest(goal, std::min(walker.radius, 0.5));
  const auto clear =
      place ? pushed_clear(ground, *place, ground.wall_distance(walker.radius), scratch) : place;
  return clear ? Spot{clear->at, goal.height} : goal;
}

Result<> Crowd::State::catch_up() {
  if (revision == venue->revision()) {
    return {};
  }
  for (const auto& country : countries) {
    CAIRNWAY_TRY(country->catch_up());
  }
  for (auto& [key, destination] : destinations) {
    destination.flow.reset();
  }
  throng.changed();
  for (Walker& walker : throng.walkers()) {
    if (walker.order == Order::be_obstacle) {
      continue;
    }
    find_footing(walker, *venue, scratch);
    if (!venue->holds(walker.place)) {
      return Error{"the map has no ground left for agent " + std::to_string(walker.id)};
    }
    if (walker.order == Order::go_to_goal &&
        (walker.rest == Rest::none || walker.falls_short || walker.entry == Entry::carried)) {
      ask_for_plan(walker, false);
    }
  }
  revision = venue->revision();
  return {};
}

void Crowd::State::ask_for_plan(Walker& walker, bool is_urgent) {
  const Need need = is_urgent ? Need::urgent : Need::routine;
  if (walker.need < need) {
    walker.need = need;
    (is_urgent ? urgent : routine).push_back(walker.id);
  }
}

bool Crowd::State::join_flow(Walker& walker, Spot target) {
  auto& destination = static_cast<Destination&>(*walker.gathering);
  const Country& country = country_of(walker);
  const std::uint64_t cost = country.flow_cost();
  if (!destination.flow && cost > 0 && destination.members >= options.flow_field_from &&
      cost <= destination.members * flow_cells_per_agent) {
    destination.flow = country.make_flow(destination.goal.at);
    work.flow_fields += destination.flow ? 1 : 0;
    work.expanded += destination.flow ? cost : 0;
  }
  const auto aim =
      destination.flow ? destination.flow->aim_from(walker.place.at, walker.radius) : std::nullopt;
  if (!aim) {
    return false;
  }
  walker.route.clear();
  walker.guide = Guide::flow;
  walker.target = target.at;
  walker.aim = {aim->is_goal ? target.at : aim->at};
  walker.is_on_last_leg = aim->is_goal;
  walker.falls_short = false;
  return true;
}

void Crowd::State::plan_for(Walker& walker) {
  const Point old_target = walker.target;
  const Spot target =
      target_for(walker, static_cast<Destination&>(*walker.gathering).goal, scratch);
  work.expanded += nodes_per_plan;
  if (!join_flow(walker, target)) {
    plan.route.clear();
    plan.reaches_goal = false;
    plan.expanded = 0;
    country_of(walker).plan(walker.place, target, walker.radius, plan);
    ++work.paths;
    work.expanded += plan.expanded;
    if (plan.route.empty()) {
      plan.route.push_back({{walker.place.at, walker.height}});
    }
    take_route(walker, plan.route);
    walker.falls_short = !plan.reaches_goal;
  }
  if (walker.target != old_target) {
    walker.best_distance = never_near;
    walker.waited = 0;
    if (std::exchange(walker.rest, Rest::none) != Rest::none) {
      throng.changed();
    }
  }
}

void Crowd::State::plan_within_budget() {
  const std::uint64_t before = work.expanded;
  const auto spent = [&] { return debt + (work.expanded - before); };
  // One turn in four is for routine plans, so that neither kind can starve the other.
  while (spent() < options.budget && !(urgent.empty() && routine.empty())) {
    const bool is_routine = urgent.empty() || (!routine.empty() && work.paths % 4 == 3);
    std::deque<AgentId>& queue = is_routine ? routine : urgent;
    Walker* const walker = find(queue.front());
    queue.pop_front();
    if (walker != nullptr && std::exchange(walker->need, Need::none) != Need::none &&
        walker->order == Order::go_to_goal) {
      plan_for(*walker);
    }
  }
  debt = spent() - std::min(spent(), options.budget);
}

void Crowd::State::step_once(double dt, const Job& job) {
  if (throng.tick() % steps_between_reorderings == 1) {
    throng.reorder();
    list_slots();
  }
  throng.step(dt, job);
  for (const std::uint32_t slot : throng.in_need()) {
    Walker& walker = throng.walkers()[slot];
    if (std::exchange(walker.is_at_link, false)) {
      head_for(walker, walker.next_waypoint + 1);
      carry_to(walker, walker.aim);
      if (!walker.is_on_last_leg && walker.route[walker.next_waypoint].starts_link == 0) {
        head_for(walker, walker.next_waypoint + 1);
      }
      throng.changed();
    }
    if (std::exchange(walker.is_lost, false)) {
      ask_for_plan(walker, true);
    }
  }
  throng.take_in_changes();
}

}  // namespace cairnway
