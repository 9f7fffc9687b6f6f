#include <algorithm>
#include <cmath>
#include <string>

#include "cairnway/core/random.hpp"
#include "cairnway/motion/steering.hpp"
#include "engine/crowd/crowd_state.hpp"
#include "motion/crowd/navigation.hpp"

namespace cairnway {

using namespace crowds;

namespace {

constexpr double default_acceleration_in_speeds = 8;
/// In radii. Longer strides are safe, but need wider gaps, which slows a crowd at a door.
constexpr double longest_stride = 0.6;
constexpr double most_parts_of_a_step = 1000;

Result<Crowd::State::Walker*> walker_called(Crowd::State& state, AgentId id) {
  if (Walker* const walker = state.find(id)) {
    return walker;
  }
  return Error{"there is no agent " + std::to_string(id)};
}

/// The same, on a map that is up to date, and never an obstacle.
Result<Walker*> agent_called(Crowd::State& state, AgentId id) {
  CAIRNWAY_TRY(state.catch_up());
  auto walker = walker_called(state, id);
  if (walker && (*walker)->order == Order::be_obstacle) {
    return Error{"agent " + std::to_string(id) + " is an obstacle, which only has a velocity"};
  }
  return walker;
}

Result<> check_velocity(Point velocity) {
  if (!(length(velocity) <= most_quantity)) {
    return Error{"a velocity must be finite and at most 1000000, not " + number_text(velocity.x) +
                 "," + number_text(velocity.y)};
  }
  return {};
}

Result<Walker> walker_for(Crowd::State& state, const AgentOptions& options) {
  Walker walker;
  walker.radius = options.radius.value_or(state.venue->default_radius());
  CAIRNWAY_TRY(state.check_radius(walker.radius));
  CAIRNWAY_TRY(state.venue->check_width(walker.radius));
  CAIRNWAY_TRY(check_quantity("speed", options.speed));
  CAIRNWAY_TRY(check_quantity("acceleration", options.acceleration.value_or(1)));
  if (!(std::abs(options.priority) <= most_quantity)) {
    return Error{"priority must be from -1000000 to 1000000, not " + number_text(options.priority)};
  }
  const auto kind = state.number_of({options.terrain, state.venue->size_of(walker.radius)});
  CAIRNWAY_TRY(kind);
  walker.ground = state.countries[*kind].get();
  walker.speed = static_cast<float>(options.speed);
  walker.acceleration = static_cast<float>(
      options.acceleration.value_or(default_acceleration_in_speeds * options.speed));
  walker.priority = static_cast<float>(options.priority);
  walker.slows_down = options.slow_down;
  walker.accepts_closest = options.closest;
  return walker;
}

Result<> stand_at(Crowd::State& state, Walker& walker, Position position) {
  CAIRNWAY_TRY(check_finite(state.venue->frame(), position, "start"));
  const Country& country = state.country_of(walker);
  const auto place = country.locate(position, "start", Status::start_blocked);
  CAIRNWAY_TRY(place);
  const auto clear =
      pushed_clear(country, *place, country.wall_distance(walker.radius), state.scratch);
  if (!clear) {
    return Error{"the start " + state.venue->frame().describe(position) +
                     " has no room between the walls for a radius of " + number_text(walker.radius),
                 Status::start_blocked};
  }
  walker.place = *clear;
  walker.height = static_cast<float>(country.height_at(*clear));
  walker.farthest_gap = static_cast<float>(most_quantity);
  walker.entry = Entry::added;
  walker.is_gliding = false;
  return {};
}

Result<Spot> goal_at(const Crowd::State& state, const Walker& walker, Position position) {
  CAIRNWAY_TRY(check_finite(state.venue->frame(), position, "goal"));
  const Country& country = state.country_of(walker);
  const auto place = country.locate(position, "goal", Status::goal_blocked);
  CAIRNWAY_TRY(place);
  return Spot{place->at, country.height_at(*place)};
}

/// Ranks agents by the direction of their trips, so that a group that travels together wins or
/// yields together. The axis is one that maps are unlikely to be square to.
void give_order(Walker& walker, Order order, Point direction) {
  constexpr Point axis = {0.8, 0.6};
  forget_way(walker);
  walker.order = order;
  const double tie_break = 1e-3 * Random(walker.id).fraction();
  walker.rank = static_cast<float>(dot(steering::seek({}, direction, 1), axis) + tie_break);
}

void send(Crowd::State& state, Walker& walker, Spot goal) {
  const auto* const old = static_cast<const Destination*>(walker.gathering);
  // A game may repeat an order in every frame.
  if (walker.order == Order::go_to_goal && old->goal.at == goal.at &&
      old->goal.height == goal.height) {
    return;
  }
  give_order(walker, Order::go_to_goal, goal.at - walker.place.at);
  state.join(walker, goal);
  state.ask_for_plan(walker, true);
}

Result<std::unique_ptr<Crowd::State>> state_on(Result<std::unique_ptr<Venue>> venue,
                                               const CrowdOptions& options) {
  CAIRNWAY_TRY(check_options(options));
  CAIRNWAY_TRY(venue);
  return std::make_unique<Crowd::State>(*std::move(venue), options);
}

}  // namespace

Crowd::Crowd(std::unique_ptr<State> state) : state_(std::move(state)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<Crowd> Crowd::create(const GridMap& map, const CrowdOptions& options) {
  auto state = state_on(venue_of(map), options);
  CAIRNWAY_TRY(state);
  return Crowd(*std::move(state));
}

Result<Crowd> Crowd::create(const MeshMap& map, const CrowdOptions& options) {
  auto state = state_on(venue_of(map), options);
  CAIRNWAY_TRY(state);
  return Crowd(*std::move(state));
}

Result<AgentId> Crowd::add(Position start, const AgentOptions& options) {
  CAIRNWAY_TRY(state_->catch_up());
  auto walker = walker_for(*state_, options);
  CAIRNWAY_TRY(walker);
  CAIRNWAY_TRY(stand_at(*state_, *walker, start));
  return state_->enrol(*std::move(walker));
}

Result<AgentId> Crowd::add(Position start, Position goal, const AgentOptions& options) {
  auto id = add(start, options);
  CAIRNWAY_TRY(id);
  if (const Result<> sent = set_goal(*id, goal); !sent) {
    state_->strike_off(*state_->find(*id));
    std::erase_if(state_->roll, [&](const State::Listing& listing) { return listing.id == *id; });
    state_->next_id = *id;
    return sent.error();
  }
  return id;
}

Result<AgentId> Crowd::add_obstacle(Position position, double radius, Point velocity) {
  CAIRNWAY_TRY(check_finite(state_->venue->frame(), position, "obstacle"));
  CAIRNWAY_TRY(state_->check_radius(radius));
  CAIRNWAY_TRY(check_velocity(velocity));
  const Spot spot = state_->venue->to_plane(position);
  return state_->enrol({.place = {spot.at},
                        .radius = radius,
                        .height = static_cast<float>(spot.height),
                        .priority = unyielding,
                        .velocity = Vector::of(velocity),
                        .intent = Vector::of(velocity),
                        .order = Order::be_obstacle,
                        .entry = Entry::placed,
                        .ordered_velocity = velocity});
}

Result<> Crowd::remove(AgentId id) {
  const auto walker = walker_called(*state_, id);
  CAIRNWAY_TRY(walker);
  state_->strike_off(**walker);
  return {};
}

Result<> Crowd::set_goal(AgentId id, Position goal) {
  const auto walker = agent_called(*state_, id);
  CAIRNWAY_TRY(walker);
  auto spot = goal_at(*state_, **walker, goal);
  if (!spot && (*walker)->accepts_closest && state_->venue->can_approach(spot.error().status)) {
    spot = state_->venue->to_plane(goal);
  }
  CAIRNWAY_TRY(spot);
  send(*state_, **walker, *spot);
  return {};
}

Result<> Crowd::follow(AgentId id, std::span<const Position> path) {
  const auto found = agent_called(*state_, id);
  CAIRNWAY_TRY(found);
  if (path.empty()) {
    return Error{"a path to follow must have at least one point"};
  }
  Walker& walker = **found;
  std::vector<Waypoint> route = {{{walker.place.at, walker.height}}};
  for (const Position position : path) {
    const auto spot = goal_at(*state_, walker, position);
    CAIRNWAY_TRY(spot);
    route.push_back({target_for(walker, *spot, state_->scratch)});
  }
  give_order(walker, Order::follow_path, route.back().spot.at - walker.place.at);
  state_->join(walker, route.back().spot);
  take_route(walker, route);
  return {};
}

Result<> Crowd::set_velocity(AgentId id, Point velocity) {
  const auto found = walker_called(*state_, id);
  CAIRNWAY_TRY(found);
  CAIRNWAY_TRY(check_velocity(velocity));
  Walker& walker = **found;
  walker.ordered_velocity = velocity;
  if (walker.order == Order::be_obstacle) {
    walker.velocity = walker.intent = Vector::of(velocity);
  } else {
    give_order(walker, velocity == Point() ? Order::stand : Order::keep_velocity, velocity);
  }
  state_->leave_gathering(walker);
  return {};
}

Result<> Crowd::stop(AgentId id) {
  return set_velocity(id, {});
}

Result<> Crowd::place(AgentId id, Position position) {
  CAIRNWAY_TRY(state_->catch_up());
  const auto found = walker_called(*state_, id);
  CAIRNWAY_TRY(found);
  Walker& walker = **found;
  state_->throng.changed();
  if (walker.order == Order::be_obstacle) {
    CAIRNWAY_TRY(check_finite(state_->venue->frame(), position, "obstacle"));
    const Spot spot = state_->venue->to_plane(position);
    walker.place = {spot.at};
    walker.height = static_cast<float>(spot.height);
    return {};
  }
  CAIRNWAY_TRY(stand_at(*state_, walker, position));
  if (walker.order == Order::go_to_goal) {
    forget_way(walker);
    state_->drop_errand_of(walker);
    state_->ask_for_plan(walker, true);
  }
  return {};
}

Result<> Crowd::set_speed(AgentId id, double speed) {
  const auto found = agent_called(*state_, id);
  CAIRNWAY_TRY(found);
  CAIRNWAY_TRY(check_quantity("speed", speed));
  Walker& walker = **found;
  walker.acceleration = static_cast<float>(walker.acceleration * speed / walker.speed);
  walker.speed = static_cast<float>(speed);
  state_->throng.changed();
  return {};
}

Result<> Crowd::check_dt(double dt) {
  return check_quantity("the time step dt", dt);
}

Result<> Crowd::step(double dt, const Job& job) {
  CAIRNWAY_TRY(check_dt(dt));
  const double parts =
      std::max(1.0, std::ceil(dt * state_->throng.quickest_pace() / longest_stride));
  if (parts > most_parts_of_a_step) {
    return Error{"dt is too long: in " + number_text(dt) +
                 " an agent would cover more than 600 times its radius"};
  }
  CAIRNWAY_TRY(state_->catch_up());
  state_->plan_within_budget(job);
  for (int part = 0; part < static_cast<int>(parts); ++part) {
    state_->step_once(dt / parts, job);
  }
  return {};
}

std::size_t Crowd::size() const {
  return state_->throng.walkers().size();
}

Result<Agent> Crowd::agent(AgentId id) const {
  const auto walker = walker_called(*state_, id);
  CAIRNWAY_TRY(walker);
  return state_->describe(**walker);
}

void Crowd::agents(std::vector<Agent>& list) const {
  list.clear();
  list.reserve(size());
  for (const State::Listing& listing : state_->roll) {
    if (listing.slot != no_id) {
      list.push_back(state_->describe(state_->throng.walkers()[listing.slot]));
    }
  }
}

std::vector<Agent> Crowd::agents() const {
  std::vector<Agent> list;
  agents(list);
  return list;
}

bool Crowd::is_at_rest() const {
  const auto is_busy = [](const Walker& walker) {
    const bool is_under_way =
        walker.has_target() && (walker.rest == Rest::none || walker.need != Need::none);
    return is_under_way || walker.order == Order::keep_velocity || walker.is_gliding ||
           walker.entry == Entry::added || walker.entry == Entry::carried;
  };
  return state_->revision == state_->venue->revision() && !state_->errand &&
         std::ranges::none_of(state_->throng.walkers(), is_busy);
}

CrowdSummary Crowd::summary() const {
  std::array<std::size_t, EnumNames<AgentState>::values.size()> counts{};
  for (const Walker& walker : state_->throng.walkers()) {
    ++counts[static_cast<std::size_t>(state_of(walker))];
  }
  const auto count = [&](AgentState state) { return counts[static_cast<std::size_t>(state)]; };
  CrowdSummary summary = state_->work;
  summary.agents = size() - count(AgentState::obstacle);
  summary.planning = count(AgentState::planning);
  summary.moving = count(AgentState::moving);
  summary.arrived = count(AgentState::arrived);
  summary.unreachable = count(AgentState::unreachable);
  return summary;
}

}  // namespace cairnway
