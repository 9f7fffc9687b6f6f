#include <algorithm>
#include <utility>

#include "cairnway/search/best_first.hpp"
#include "engine/crowd/crowd_state.hpp"
#include "motion/crowd/navigation.hpp"

namespace cairnway {

using namespace crowds;

namespace {

/// What a plan costs beside its search.
constexpr std::uint64_t nodes_per_plan = 16;
/// A flow field is worth its time and memory if it has no more cells than this for each agent.
constexpr std::uint64_t flow_cells_per_agent = 20'000;
/// After edits have cut searches short so many times in a row, the next is finished on credit.
constexpr std::uint32_t most_setbacks = 2;
constexpr std::uint64_t steps_between_reorderings = 32;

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
    destination.awaits_flow = false;
  }
  flood.reset();
  flood_queue.clear();
  if (errand) {
    // Its agent goes first, and edits at every step cannot keep it waiting for ever.
    find(errand->agent)->need = Need::urgent;
    urgent.push_front(errand->agent);
    errand.reset();
    ++setbacks;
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

void Crowd::State::advance_floods(std::uint64_t budget) {
  const std::uint64_t start = work.expanded;
  while (!flood_queue.empty() && work.expanded - start < budget) {
    Destination& destination = *flood_queue.front();
    if (!flood) {
      flood = countries[destination.kind]->begin_flood(destination.goal.at);
    }
    const std::uint64_t before = flood->expanded();
    destination.flow = flood->advance(budget - (work.expanded - start));
    work.expanded += flood->expanded() - before;
    if (!destination.flow) {
      return;
    }
    ++work.flow_fields;
    destination.awaits_flow = false;
    flood_queue.pop_front();
    flood.reset();
  }
}

/// Until a large field is ready, its agents are given paths of their own.
bool Crowd::State::join_flow(Walker& walker, Spot target, std::uint64_t budget) {
  auto& destination = static_cast<Destination&>(*walker.gathering);
  const std::uint64_t cells = country_of(walker).flow_cells();
  if (!destination.flow && !destination.awaits_flow && cells > 0 &&
      destination.members >= options.flow_field_from &&
      cells <= destination.members * flow_cells_per_agent) {
    destination.awaits_flow = true;
    flood_queue.push_back(&destination);
    advance_floods(flood_queue.size() == 1 ? budget : 0);
  }
  const auto aim =
      destination.flow ? destination.flow->aim_from(walker.place.at, walker.radius) : std::nullopt;
  if (!aim) {
    return false;
  }
  aim_at(walker, target.at);
  walker.route.clear();
  walker.guide = Guide::flow;
  walker.falls_short = false;
  take_aim(walker, *aim);
  return true;
}

void Crowd::State::aim_at(Walker& walker, Point target) {
  if (std::exchange(walker.target, target) != target) {
    walker.best_distance = never_near;
    walker.waited = 0;
    if (std::exchange(walker.rest, Rest::none) != Rest::none) {
      throng.changed();
    }
  }
}

/// One turn in four is for routine plans, so that neither kind can starve the other.
void Crowd::State::serve_next(std::uint64_t budget) {
  const bool is_routine = urgent.empty() || (!routine.empty() && work.paths % 4 == 3);
  std::deque<AgentId>& queue = is_routine ? routine : urgent;
  Walker* const walker = find(queue.front());
  queue.pop_front();
  if (walker == nullptr || std::exchange(walker->need, Need::none) == Need::none ||
      walker->order != Order::go_to_goal) {
    return;
  }
  const Spot target =
      target_for(*walker, static_cast<Destination&>(*walker->gathering).goal, scratch);
  work.expanded += nodes_per_plan;
  if (!join_flow(*walker, target, budget - std::min(budget, nodes_per_plan))) {
    errand = {walker->id, walker->place, target, walker->radius};
    country_of(*walker).begin_plan(*errand);
  }
}

void Crowd::State::advance_errand(std::uint64_t budget, const Job& job) {
  Walker& walker = *find(errand->agent);
  plan.route.clear();
  plan.reaches_goal = false;
  plan.expanded = 0;
  const bool is_done = country_of(walker).advance_plan(
      *errand, setbacks < most_setbacks ? budget : unlimited, job, plan);
  work.expanded += plan.expanded;
  errand->expanded += plan.expanded;
  if (!is_done) {
    return;
  }
  errand.reset();
  setbacks = 0;
  ++work.paths;
  if (plan.route.empty()) {
    plan.route.push_back({{walker.place.at, walker.height}});
  }
  aim_at(walker, plan.route.back().spot.at);
  take_route(walker, plan.route);
  walker.falls_short = !plan.reaches_goal;
}

void Crowd::State::drop_errand_of(const Walker& walker) {
  if (errand && errand->agent == walker.id) {
    errand.reset();
  }
}

void Crowd::State::plan_within_budget(const Job& job) {
  // An agent that a new wall has moved has no room to plan from until it has its place.
  throng.take_in_changes();
  const std::uint64_t before = work.expanded;
  const auto spent = [&] { return debt + (work.expanded - before); };
  const auto left = [&] { return options.budget - std::min(spent(), options.budget); };
  advance_floods(left() / 2);
  while (left() > 0 && (errand || !urgent.empty() || !routine.empty())) {
    if (!errand) {
      serve_next(left());
    }
    if (errand) {
      advance_errand(left(), job);
    }
    if (errand) {
      break;
    }
  }
  advance_floods(left());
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
      carry_to(walker, pass_link(walker));
      throng.changed();
    }
    if (std::exchange(walker.is_lost, false)) {
      ask_for_plan(walker, true);
    }
  }
  throng.take_in_changes();
}

}  // namespace cairnway
