#include <algorithm>
#include <cmath>

#include "cairnway/core/bytes.hpp"
#include "cairnway/search/best_first.hpp"
#include "engine/crowd/crowd_state.hpp"

namespace cairnway {

using namespace crowds;

namespace {

constexpr std::string_view crowd_tag = "CRWD";
constexpr std::uint32_t format_version = 3;
constexpr std::uint32_t oldest_version = 2;

// Each record's fields are listed once, for a `Saver` and for a `Loader`.

class Saver {
 public:
  explicit Saver(ByteWriter& writer) : writer_(writer) {}

  template <class... Numbers>
  void numbers(const Numbers&... values) {
    (writer_.write(values), ...);
  }
  template <class... Flags>
  void flags(const Flags&... values) {
    (writer_.write_flag(values), ...);
  }
  template <class Enum>
  void choice(const Enum& value, Enum /*last*/) {
    writer_.write_enum(value);
  }
  void route(const std::vector<Waypoint>& route) { writer_.write_records<double>(route); }

 private:
  ByteWriter& writer_;
};

class Loader {
 public:
  explicit Loader(ByteReader& reader) : reader_(reader) {}

  template <class... Numbers>
  void numbers(Numbers&... values) {
    ((values = reader_.read<Numbers>(), require_finite(values)), ...);
  }
  template <class... Flags>
  void flags(Flags&... values) {
    ((values = reader_.read_flag()), ...);
  }
  template <class Enum>
  void choice(Enum& value, Enum last) {
    value = static_cast<Enum>(reader_.read<std::uint8_t>());
    reader_.require(value <= last, "state of an agent");
  }
  void route(std::vector<Waypoint>& route) {
    reader_.read_records<double>(route);
    for (const Waypoint& turn : route) {
      require_finite(length(turn.spot.at) + std::abs(turn.spot.height));
    }
  }

 private:
  template <class Number>
  void require_finite(Number value) {
    if constexpr (std::is_floating_point_v<Number>) {
      reader_.require(std::abs(value) <= 4 * max_coordinate, "number in a crowd");
    }
  }

  ByteReader& reader_;
};

template <class Archive, class SomeWalker>
void transfer(Archive& archive, SomeWalker& walker) {
  archive.choice(walker.order, Order::be_obstacle);
  archive.choice(walker.guide, Guide::flow);
  archive.choice(walker.rest, Rest::near_target);
  archive.choice(walker.entry, Entry::crammed);
  archive.choice(walker.need, Need::urgent);
  archive.numbers(walker.id, walker.place.at.x, walker.place.at.y, walker.place.polygon,
                  walker.height, walker.radius, walker.speed, walker.acceleration, walker.rank);
  if (walker.order != Order::be_obstacle) {
    archive.numbers(walker.priority);
  }
  archive.numbers(walker.aim.at.x, walker.aim.at.y, walker.aim.height, walker.target.x,
                  walker.target.y, walker.next_waypoint);
  archive.numbers(walker.velocity.x, walker.velocity.y, walker.intent.x, walker.intent.y,
                  walker.heading.x, walker.heading.y, walker.ordered_velocity.x,
                  walker.ordered_velocity.y, walker.glide.x, walker.glide.y, walker.glide_speed);
  archive.numbers(walker.impatience, walker.shove, walker.stalled, walker.farthest_gap,
                  walker.clearance, walker.best_distance, walker.waited);
  archive.numbers(walker.anchor.x, walker.anchor.y, walker.detour.x, walker.detour.y);
  archive.flags(walker.slows_down, walker.is_on_last_leg, walker.is_returning, walker.is_skirting,
                walker.touches_wall, walker.is_gliding, walker.falls_short);
  archive.route(walker.route);
}

/// What version 3 added.
template <class Archive, class SomeWalker>
void transfer_additions(Archive& archive, SomeWalker& walker) {
  archive.numbers(walker.yielding, walker.walk_out, walker.seniority);
  archive.flags(walker.accepts_closest);
}

template <class Archive, class SomeErrand>
void transfer_errand(Archive& archive, SomeErrand& errand) {
  archive.numbers(errand.agent, errand.start.at.x, errand.start.at.y, errand.start.polygon,
                  errand.goal.at.x, errand.goal.at.y, errand.goal.height, errand.expanded);
}

void write_kinds(const std::vector<Kind>& kinds, ByteWriter& writer) {
  writer.write_count(kinds.size());
  for (const Kind& kind : kinds) {
    writer.write(kind.size);
    writer.write_count(kind.terrain.size());
    for (const TerrainCost& entry : kind.terrain) {
      writer.write_text(entry.tile);
      writer.write(entry.cost);
    }
  }
}

Result<> read_kinds(Crowd::State& state, ByteReader& reader) {
  const std::size_t count = reader.read_count(12);
  for (std::size_t index = 0; index < count; ++index) {
    Kind kind = {.size = reader.read<std::int32_t>()};
    kind.terrain.resize(reader.read_count(16));
    for (TerrainCost& entry : kind.terrain) {
      entry.tile = reader.read_text();
      entry.cost = reader.read<double>();
    }
    CAIRNWAY_TRY(reader.status());
    CAIRNWAY_TRY(state.number_of(kind));
  }
  return {};
}

void write_walker(const Crowd::State& state, const Walker& walker, ByteWriter& writer) {
  Saver saver(writer);
  transfer(saver, walker);
  transfer_additions(saver, walker);
  if (walker.order != Order::be_obstacle) {
    saver.numbers(static_cast<std::uint32_t>(state.kind_of(walker)));
  }
  if (walker.has_target()) {
    const auto& destination = static_cast<const Destination&>(*walker.gathering);
    saver.numbers(destination.goal.at.x, destination.goal.at.y, destination.goal.height);
    saver.flags(destination.flow != nullptr);
  }
}

bool is_sound(const Walker& walker) {
  const bool follows_route = walker.guide == Guide::route;
  const bool has_waypoint =
      walker.next_waypoint < walker.route.size() &&
      walker.is_on_last_leg == (walker.next_waypoint + 1 == walker.route.size());
  const auto is_within = [](double value, double most) { return value >= 0 && value <= most; };
  const bool can_move = walker.speed >= least_quantity / 2 && walker.speed <= most_quantity;
  return (!follows_route || has_waypoint) && (walker.guide == Guide::none || walker.has_target()) &&
         (walker.order == Order::be_obstacle ? walker.entry == Entry::placed : can_move) &&
         is_within(walker.impatience, 1) && walker.yielding >= 0 && walker.walk_out >= 0 &&
         (walker.seniority == 0 || walker.order != Order::be_obstacle) &&
         (!walker.is_on_last_leg || walker.has_target()) && walker.acceleration >= 0 &&
         is_within(length(walker.heading.point()), 1.01) &&
         is_within(length(walker.detour.point()), 1.01) &&
         is_within(length(walker.velocity.point()) + length(walker.intent.point()),
                   4 * most_quantity);
}

Result<> read_walker(Crowd::State& state, ByteReader& reader, std::uint32_t version,
                     bool is_same_map) {
  Loader loader(reader);
  Walker& walker = state.throng.walkers().emplace_back();
  transfer(loader, walker);
  if (version > oldest_version) {
    transfer_additions(loader, walker);
  } else if (walker.stalled < 0) {
    // Version 2 keeps the rest of a retreat here.
    walker.yielding = -std::exchange(walker.stalled, 0);
  }
  reader.require(is_sound(walker) && walker.id < state.next_id, "agent");
  CAIRNWAY_TRY(reader.status());
  CAIRNWAY_TRY(state.check_radius(walker.radius));
  if (walker.order == Order::be_obstacle) {
    walker.priority = unyielding;
    return {};
  }
  const auto kind = reader.read<std::uint32_t>();
  reader.require(kind < state.kinds.size() &&
                     state.kinds[kind].size == state.venue->size_of(walker.radius) &&
                     (!is_same_map || state.venue->holds(walker.place)),
                 "place of an agent");
  CAIRNWAY_TRY(reader.status());
  walker.ground = state.countries[kind].get();
  if (walker.has_target()) {
    Spot goal;
    loader.numbers(goal.at.x, goal.at.y, goal.height);
    const bool had_flow = reader.read_flag();
    reader.require(!had_flow || state.countries[kind]->flow_cells() > 0, "flow field");
    CAIRNWAY_TRY(reader.status());
    state.join(walker, goal);
    if (had_flow && is_same_map && !walker.gathering->flow) {
      walker.gathering->flow = state.countries[kind]->begin_flood(goal.at)->advance(unlimited);
    }
  }
  return {};
}

Result<> read_walkers(Crowd::State& state, ByteReader& reader, std::uint32_t version,
                      bool is_same_map) {
  constexpr std::size_t least_walker_bytes = 128;
  const std::size_t count = reader.read_count(least_walker_bytes);
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    CAIRNWAY_TRY(read_walker(state, reader, version, is_same_map));
    state.roll.push_back({state.throng.walkers().back().id, slot});
  }
  constexpr auto id = &Crowd::State::Listing::id;
  std::ranges::sort(state.roll, {}, id);
  reader.require(std::ranges::adjacent_find(state.roll, {}, id) == state.roll.end(), "agent ids");
  for (std::deque<AgentId>* queue : {&state.urgent, &state.routine}) {
    std::vector<AgentId> ids;
    reader.read_array(ids);
    queue->assign(ids.begin(), ids.end());
  }
  return reader.status();
}

/// Searches that are under way are saved as where they began and how far they have come.
void write_searches(const Crowd::State& state, ByteWriter& writer) {
  Saver saver(writer);
  saver.numbers(state.setbacks, state.flood ? state.flood->expanded() : 0);
  writer.write_count(state.flood_queue.size());
  for (const Destination* destination : state.flood_queue) {
    saver.numbers(static_cast<std::uint32_t>(destination->kind), destination->goal.at.x,
                  destination->goal.at.y);
  }
  saver.flags(state.errand.has_value());
  if (state.errand) {
    transfer_errand(saver, *state.errand);
  }
}

Result<> read_floods(Crowd::State& state, ByteReader& reader, bool is_same_map) {
  Loader loader(reader);
  const auto expanded = reader.read<std::uint64_t>();
  for (std::size_t count = reader.read_count(20); count > 0; --count) {
    std::uint32_t kind = 0;
    Point goal;
    loader.numbers(kind, goal.x, goal.y);
    const auto found = state.destinations.find({kind, goal.x, goal.y, 0});
    reader.require(found != state.destinations.end() && state.countries[kind]->flow_cells() > 0 &&
                       !std::exchange(found->second.awaits_flow, true),
                   "flow field");
    CAIRNWAY_TRY(reader.status());
    state.flood_queue.push_back(&found->second);
  }
  if (is_same_map && expanded > 0 && !state.flood_queue.empty()) {
    const Destination& destination = *state.flood_queue.front();
    state.flood = state.countries[destination.kind]->begin_flood(destination.goal.at);
    // Version 2 could hold a flood from a blocked goal. Its destination is still in the queue.
    if (state.flood->advance(expanded) != nullptr) {
      state.flood.reset();
    }
  }
  return reader.status();
}

Result<> read_searches(Crowd::State& state, ByteReader& reader, bool is_same_map) {
  Loader loader(reader);
  loader.numbers(state.setbacks);
  CAIRNWAY_TRY(read_floods(state, reader, is_same_map));
  if (!reader.read_flag()) {
    return reader.status();
  }
  Errand& errand = state.errand.emplace();
  transfer_errand(loader, errand);
  const Walker* const walker = state.find(errand.agent);
  reader.require(walker != nullptr && walker->order == Order::go_to_goal &&
                     (!is_same_map || state.venue->holds(errand.start)),
                 "search for a route");
  CAIRNWAY_TRY(reader.status());
  errand.radius = walker->radius;
  if (is_same_map) {
    Country& country = state.country_of(*walker);
    country.begin_plan(errand);
    if (errand.expanded > 0) {
      country.advance_plan(errand, errand.expanded, {}, state.plan);
    }
  }
  return {};
}

Result<> read_state(std::unique_ptr<Venue> venue, ByteReader& reader,
                    std::unique_ptr<Crowd::State>& state) {
  const auto version = reader.read<std::uint32_t>();
  reader.require(version >= oldest_version && version <= format_version,
                 "version of a saved crowd");
  CrowdOptions options;
  Loader loader(reader);
  loader.numbers(options.horizon, options.neighbours, options.budget, options.flow_field_from);
  if (const auto sight = reader.read<double>(); sight != 0) {
    options.sight = sight;
  }
  const bool was_up_to_date = reader.read_flag();
  const bool is_same_map = reader.read<std::uint64_t>() == venue->fingerprint() && was_up_to_date;
  CAIRNWAY_TRY(reader.status());
  CAIRNWAY_TRY(check_options(options));

  state = std::make_unique<Crowd::State>(std::move(venue), options);
  if (!is_same_map) {
    state->revision.reset();
  }
  state->throng.set_tick(reader.read<std::uint64_t>());
  loader.numbers(state->next_id, state->debt, state->work.paths, state->work.flow_fields,
                 state->work.expanded);
  CAIRNWAY_TRY(read_kinds(*state, reader));
  CAIRNWAY_TRY(read_walkers(*state, reader, version, is_same_map));
  return read_searches(*state, reader, is_same_map);
}

Result<std::unique_ptr<Crowd::State>> restore_on(Result<std::unique_ptr<Venue>> venue,
                                                 ByteReader& reader) {
  CAIRNWAY_TRY(venue);
  if (!reader.at_section(crowd_tag)) {
    return Error{"this is not a saved crowd"};
  }
  std::unique_ptr<Crowd::State> state;
  CAIRNWAY_TRY(
      reader.read_section(crowd_tag, [&] { return read_state(*std::move(venue), reader, state); }));
  return state;
}

}  // namespace

void Crowd::save(ByteWriter& writer) const {
  const State& state = *state_;
  writer.write_section(crowd_tag, [&] {
    const CrowdOptions& options = state.options;
    Saver saver(writer);
    saver.numbers(format_version, options.horizon, options.neighbours, options.budget,
                  options.flow_field_from, options.sight.value_or(0));
    saver.flags(state.revision == state.venue->revision());
    saver.numbers(state.venue->fingerprint(), state.throng.tick(), state.next_id, state.debt,
                  state.work.paths, state.work.flow_fields, state.work.expanded);
    write_kinds(state.kinds, writer);
    writer.write_count(size());
    for (const Walker& walker : state.throng.walkers()) {
      write_walker(state, walker, writer);
    }
    for (const std::deque<AgentId>* queue : {&state.urgent, &state.routine}) {
      writer.write_array(std::vector<AgentId>(queue->begin(), queue->end()));
    }
    write_searches(state, writer);
  });
}

Result<Crowd> Crowd::restore(const GridMap& map, ByteReader& reader) {
  auto state = restore_on(venue_of(map), reader);
  CAIRNWAY_TRY(state);
  return Crowd(*std::move(state));
}

Result<Crowd> Crowd::restore(const MeshMap& map, ByteReader& reader) {
  auto state = restore_on(venue_of(map), reader);
  CAIRNWAY_TRY(state);
  return Crowd(*std::move(state));
}

}  // namespace cairnway
