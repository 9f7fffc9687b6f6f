#include "engine/crowd/crowd_state.hpp"

#include <algorithm>
#include <string>

namespace cairnway {

using namespace crowds;

namespace {

auto key_of(std::size_t kind, Spot goal) {
  return std::tuple(kind, goal.at.x, goal.at.y, goal.height);
}

/// Ids are rarely far from their places in the roll, and never before them.
Crowd::State::Listing* listing_of(std::vector<Crowd::State::Listing>& roll, AgentId id) {
  if (id < roll.size() && roll[id].id == id) {
    return &roll[id];
  }
  const auto listing = std::ranges::lower_bound(roll, id, {}, &Crowd::State::Listing::id);
  return listing != roll.end() && listing->id == id ? &*listing : nullptr;
}

}  // namespace

AgentState crowds::state_of(const Walker& walker) {
  switch (walker.order) {
    case Order::be_obstacle:
      return AgentState::obstacle;
    case Order::stand:
      return AgentState::idle;
    case Order::keep_velocity:
      return AgentState::moving;
    default:
      break;
  }
  if (walker.falls_short) {
    return AgentState::unreachable;
  }
  if (walker.guide == Guide::none) {
    return AgentState::planning;
  }
  return walker.rest == Rest::none ? AgentState::moving : AgentState::arrived;
}

Result<> crowds::check_quantity(std::string_view name, double value) {
  if (value >= least_quantity && value <= most_quantity) {
    return {};
  }
  const std::string range = value > 0 ? "from 0.000001 to 1000000" : "positive";
  return Error{std::string(name) + " must be " + range + ", not " + number_text(value)};
}

Result<> crowds::check_options(const CrowdOptions& options) {
  CAIRNWAY_TRY(check_quantity("horizon", options.horizon));
  CAIRNWAY_TRY(check_quantity("sight", options.sight.value_or(1)));
  if (options.neighbours < 1 || options.neighbours > most_neighbours) {
    return Error{"neighbours must be from 1 to " + std::to_string(most_neighbours) + ", not " +
                 std::to_string(options.neighbours)};
  }
  if (options.budget == 0) {
    return Error{"budget must be at least 1"};
  }
  return {};
}

Crowd::State::State(std::unique_ptr<Venue> place, const CrowdOptions& settings)
    : venue(std::move(place)),
      options(settings),
      revision(venue->revision()),
      throng(Quantiser(venue->bounds(), venue->baked_agent().height),
             {options.horizon, options.neighbours, options.sight.value_or(0)}) {}

Result<> Crowd::State::check_radius(double radius) const {
  CAIRNWAY_TRY(check_quantity("radius", radius));
  // Positions are rounded to quanta, which must stay well within the overlap that is allowed.
  if (const double least = 256 * throng.quantiser().quantum(); radius < least) {
    return Error{"radius must be at least a millionth of the map's width, not " +
                 number_text(radius)};
  }
  return {};
}

Result<std::size_t> Crowd::State::number_of(const Kind& kind) {
  const auto number = static_cast<std::size_t>(std::ranges::find(kinds, kind) - kinds.begin());
  if (number == kinds.size()) {
    constexpr std::size_t most_kinds = 1024;
    if (number == most_kinds) {
      return Error{"a crowd can have at most 1024 combinations of terrain and size in cells"};
    }
    auto country = venue->country_for(kind);
    CAIRNWAY_TRY(country->catch_up());
    kinds.push_back(kind);
    countries.push_back(std::move(country));
  }
  return number;
}

std::size_t Crowd::State::kind_of(const Walker& walker) const {
  const auto is_its = [&](const auto& country) { return country.get() == walker.ground; };
  return static_cast<std::size_t>(std::ranges::find_if(countries, is_its) - countries.begin());
}

Result<AgentId> Crowd::State::enrol(Walker walker) {
  LargeVector<Walker>& walkers = throng.walkers();
  if (walkers.size() == max_crowd_size || next_id == no_id) {
    return Error{"a crowd holds at most " + std::to_string(max_crowd_size) +
                 " agents at once, and 4294967295 in its life"};
  }
  walker.id = next_id;
  roll.push_back({next_id, static_cast<std::uint32_t>(walkers.size())});
  walkers.push_back(std::move(walker));
  throng.changed();
  return next_id++;
}

void Crowd::State::strike_off(Walker& walker) {
  LargeVector<Walker>& walkers = throng.walkers();
  leave_gathering(walker);
  Listing& listing = *listing_of(roll, walker.id);
  listing_of(roll, walkers.back().id)->slot = listing.slot;
  listing.slot = no_id;
  std::swap(walker, walkers.back());
  walkers.pop_back();
  if (roll.size() > 2 * walkers.size()) {
    std::erase_if(roll, [](const Listing& entry) { return entry.slot == no_id; });
  }
  throng.changed();
}

Walker* Crowd::State::find(AgentId id) {
  const Listing* listing = listing_of(roll, id);
  return listing != nullptr && listing->slot != no_id ? &throng.walkers()[listing->slot] : nullptr;
}

void Crowd::State::list_slots() {
  std::uint32_t slot = 0;
  for (const Walker& walker : throng.walkers()) {
    listing_of(roll, walker.id)->slot = slot++;
  }
}

void Crowd::State::join(Walker& walker, Spot goal) {
  const std::size_t kind = kind_of(walker);
  Destination& destination = destinations[key_of(kind, goal)];
  destination.goal = goal;
  destination.kind = kind;
  // Joining before leaving keeps the flow field of an agent that is sent to the same goal again.
  ++destination.members;
  leave_gathering(walker);
  walker.gathering = &destination;
}

void Crowd::State::leave_gathering(Walker& walker) {
  auto* const destination = static_cast<Destination*>(walker.gathering);
  walker.gathering = nullptr;
  drop_errand_of(walker);
  if (destination != nullptr && --destination->members == 0) {
    if (destination->awaits_flow) {
      if (flood_queue.front() == destination) {
        flood.reset();
      }
      std::erase(flood_queue, destination);
    }
    destinations.erase(key_of(destination->kind, destination->goal));
  }
  throng.changed();
}

Agent Crowd::State::describe(const Walker& walker) const {
  const bool is_obstacle = walker.order == Order::be_obstacle;
  const Point at = walker.is_gliding ? walker.place.at + walker.glide : walker.place.at;
  return {walker.id, venue->from_plane({at, walker.height}),
          is_obstacle ? walker.ordered_velocity : walker.velocity.point(), walker.radius,
          state_of(walker)};
}

}  // namespace cairnway
