#include "cairnway/core/bytes.hpp"
#include "cairnway/draw/crowd_film.hpp"
#include "cairnway/engine/crowd.hpp"
#include "python/arrays.hpp"
#include "python/places.hpp"

namespace cairnway::python {
namespace {

using CrowdOnMap = OnMap<Crowd>;

/// Moving an agent takes about as long as this many expansions.
constexpr double steps_for_an_agent = 32;
constexpr double most_track_points = 1 << 28;

bool is_on_grid(const Map& map) {
  return map.facts().kind() == MapKind::grid;
}

Position crowd_position(const Map& map, nb::handle given, std::string_view what) {
  if (!is_on_grid(map)) {
    return mesh_position(map, given, what);
  }
  const Point point = grid_point(map, given, what);
  return {point.x, point.y};
}

std::vector<Position> crowd_positions(const Map& map, nb::handle given, std::string_view what) {
  if (!is_on_grid(map)) {
    return mesh_positions(map, given, what);
  }
  std::vector<Position> positions;
  for (const Point point : grid_points(map, given, what)) {
    positions.push_back({point.x, point.y});
  }
  return positions;
}

Point crowd_velocity(const Map& map, nb::handle given) {
  if (!is_on_grid(map)) {
    const Position pair = plain_position(given, "velocity", false);
    return {pair.x, pair.y};
  }
  const Place* const pair = as_place(given);
  if (pair == nullptr) {
    mismatch("a velocity on a grid", "xy(x, y) or rc(rows, cols)", given);
  }
  return pair->by_cell ? pair->cell : map.units().velocity_in(pair->own);
}

void read_length(const Map& map, Options& given, std::string_view name,
                 std::optional<double>& length) {
  if (const nb::handle value = given.take(name); value.is_valid()) {
    length = map.units().cost_in(read<double>(value, name));
  }
}

CrowdOnMap crowd_create(const Map& map, const nb::dict& keywords) {
  Options given(keywords);
  CrowdOptions options;
  given.read("horizon", options.horizon);
  given.read("neighbours", options.neighbours);
  read_length(map, given, "sight", options.sight);
  given.read("budget", options.budget);
  if (is_on_grid(map)) {
    given.read("flow_field_from", options.flow_field_from);
  }
  given.finish();
  return {map, checked(map.read([&](const MapFile& file) {
            return is_on_grid(map) ? Crowd::create(file.grid(), options)
                                   : Crowd::create(file.mesh(), options);
          }))};
}

CrowdOnMap crowd_restore(const Map& map, const nb::bytes& state) {
  ByteReader reader(std::as_bytes(std::span(view_of(state))));
  return {map, checked(map.read([&](const MapFile& file) {
            return is_on_grid(map) ? Crowd::restore(file.grid(), reader)
                                   : Crowd::restore(file.mesh(), reader);
          }))};
}

nb::object crowd_save(const CrowdOnMap& held) {
  ByteWriter writer;
  held.use([&writer](const Crowd& crowd) { crowd.save(writer); });
  return bytes_object(
      {reinterpret_cast<const char*>(writer.bytes().data()), writer.bytes().size()});
}

AgentOptions read_agent_options(const Map& map, Options& given) {
  AgentOptions options;
  std::optional<double> speed;
  read_length(map, given, "speed", speed);
  options.speed = speed.value_or(options.speed);
  read_length(map, given, "radius", options.radius);
  read_length(map, given, "acceleration", options.acceleration);
  given.read("priority", options.priority);
  given.read("slow_down", options.slow_down);
  given.read("closest", options.closest);
  given.read("terrain", options.terrain);
  return options;
}

/// Adds all the agents or none. There is no goal, one for all, or one for each.
nb::object crowd_add(const CrowdOnMap& held, nb::handle from, nb::handle to,
                     const nb::dict& keywords) {
  const std::vector<Position> starts = crowd_positions(held.map(), from, "starts");
  const std::vector<Position> goals = crowd_positions(held.map(), to, "goals");
  if (goals.size() > 1) {
    check_trip_counts(starts.size(), goals.size());
  }
  Options given(keywords);
  const AgentOptions options = read_agent_options(held.map(), given);
  given.finish();
  std::vector<AgentId> ids;
  held.use([&](Crowd& crowd) {
    for (const Position start : starts) {
      const auto id = goals.empty() ? crowd.add(start, options)
                                    : crowd.add(start, goals[ids.size() % goals.size()], options);
      if (!id) {
        std::ranges::for_each(ids, [&crowd](AgentId added) { checked(crowd.remove(added)); });
        const std::string which = "start " + std::to_string(ids.size()) + ": ";
        refuse({(starts.size() > 1 ? which : "") + id.error().message, id.error().status});
      }
      ids.push_back(*id);
    }
  });
  return copy_array(ItemType::uint32, {ids.size()}, ids.data());
}

AgentId crowd_add_obstacle(const CrowdOnMap& held, nb::handle at, double radius,
                           nb::handle moving) {
  const Position position = crowd_position(held.map(), at, "position");
  const Point velocity = crowd_velocity(held.map(), moving);
  return checked(held.use([&](Crowd& crowd) {
    return crowd.add_obstacle(position, held.map().units().cost_in(radius), velocity);
  }));
}

/// Gives some agents an order, once all of them are known to exist.
void order(const CrowdOnMap& held, nb::handle given, FunctionRef<Result<>(Crowd&, AgentId)> give) {
  std::vector<AgentId> ids;
  for (const nb::handle id : given) {
    ids.push_back(read<AgentId>(id, "an agent's id"));
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  held.use([&](Crowd& crowd) {
    std::ranges::for_each(ids, [&](AgentId id) { checked(crowd.agent(id)); });
    std::ranges::for_each(ids, [&](AgentId id) { checked(give(crowd, id)); });
  });
}

void bind_orders(nb::class_<CrowdOnMap>& type) {
  using Held = const CrowdOnMap&;
  type.def("remove", [](Held held, nb::handle ids) {
    order(held, ids, [](Crowd& crowd, AgentId id) { return crowd.remove(id); });
  });
  type.def("stop", [](Held held, nb::handle ids) {
    order(held, ids, [](Crowd& crowd, AgentId id) { return crowd.stop(id); });
  });
  type.def("set_goal", [](Held held, nb::handle ids, nb::handle given) {
    const Position goal = crowd_position(held.map(), given, "goal");
    order(held, ids, [&](Crowd& crowd, AgentId id) { return crowd.set_goal(id, goal); });
  });
  type.def("place", [](Held held, nb::handle ids, nb::handle given) {
    const Position position = crowd_position(held.map(), given, "position");
    order(held, ids, [&](Crowd& crowd, AgentId id) { return crowd.place(id, position); });
  });
  type.def("follow", [](Held held, nb::handle ids, nb::handle given) {
    const std::vector<Position> path = crowd_positions(held.map(), given, "the path's points");
    order(held, ids, [&](Crowd& crowd, AgentId id) { return crowd.follow(id, path); });
  });
  type.def("set_velocity", [](Held held, nb::handle ids, nb::handle given) {
    const Point velocity = crowd_velocity(held.map(), given);
    order(held, ids, [&](Crowd& crowd, AgentId id) { return crowd.set_velocity(id, velocity); });
  });
  type.def("set_speed", [](Held held, nb::handle ids, double given) {
    const double speed = held.map().units().cost_in(given);
    order(held, ids, [&](Crowd& crowd, AgentId id) { return crowd.set_speed(id, speed); });
  });
}

/// The arrays of a `Places` on a grid, and one array on a mesh.
nb::object crowd_places(const Map& map, std::span<const Position> positions) {
  if (!is_on_grid(map)) {
    return positions_array(map, positions);
  }
  std::vector<Point> points;
  points.reserve(positions.size());
  for (const Position position : positions) {
    points.push_back({position.x, position.y});
  }
  return places_arrays(map, points);
}

nb::tuple crowd_agents(const CrowdOnMap& held) {
  const auto agents = held.use([](const Crowd& crowd) { return crowd.agents(); });
  const GridUnits units = held.map().units();
  const NewArray<std::uint32_t> ids({agents.size()});
  const NewArray<double> velocities({agents.size(), 2});
  const NewArray<double> radii({agents.size()});
  const NewArray<std::int32_t> states({agents.size()});
  std::vector<Position> positions(agents.size());
  for (std::size_t index = 0; index < agents.size(); ++index) {
    const Agent& agent = agents[index];
    const Point velocity = units.velocity_out(agent.velocity);
    ids.items[index] = agent.id;
    positions[index] = agent.position;
    velocities.items[2 * index] = velocity.x;
    velocities.items[2 * index + 1] = velocity.y;
    radii.items[index] = units.cost_out(agent.radius);
    states.items[index] = static_cast<std::int32_t>(agent.state);
  }
  return nb::make_tuple(ids.object, crowd_places(held.map(), positions), velocities.object,
                        radii.object, states.object);
}

nb::tuple crowd_summary(const CrowdOnMap& held) {
  const auto [counts, is_at_rest] =
      held.use([](const Crowd& crowd) { return std::pair(crowd.summary(), crowd.is_at_rest()); });
  return nb::make_tuple(counts.agents, counts.planning, counts.moving, counts.arrived,
                        counts.unreachable, is_at_rest);
}

/// Some steps of a crowd.
struct Run {
  Run(const CrowdOnMap& held, Options& given) {
    given.read("dt", dt);
    given.read("steps", steps);
    given.read("until_arrived", until_arrived);
    checked(Crowd::check_dt(dt));
    size = held.use([](const Crowd& crowd) { return crowd.size(); });
    effort = {steps_for_an_agent * static_cast<double>(size + 1) * steps, read_threads(given)};
  }

  /// Calls `look` before the first step and after each. A step that has begun is always finished.
  std::uint64_t go(Crowd& crowd, const Job& job, FunctionRef<void(double time)> look) const {
    const Job whole_step{.executor = job.executor};
    std::uint64_t done = 0;
    look(0);
    while (done < steps && !job.cancelled() && !(until_arrived && crowd.is_at_rest())) {
      checked(crowd.step(dt, whole_step));
      look(static_cast<double>(++done) * dt);
    }
    return done;
  }

  double dt = 0;
  std::uint64_t steps = 1;
  bool until_arrived = false;
  std::size_t size = 0;
  Effort effort;
};

nb::tuple crowd_step(const CrowdOnMap& held, bool keeps_tracks, const nb::dict& keywords) {
  Options given(keywords);
  const Run asked(held, given);
  if (keeps_tracks && static_cast<double>(asked.size) * asked.steps > most_track_points) {
    refuse({"tracks hold at most " + number_text(most_track_points) +
            " positions: ask for fewer steps at a time"});
  }
  const auto work = [=](Crowd& crowd, const MapFile& /*file*/, const Job& job) {
    std::vector<Position> tracks;
    const std::uint64_t done = asked.go(crowd, job, [&](double /*time*/) {
      for (const Agent& agent : keeps_tracks ? crowd.agents() : std::vector<Agent>()) {
        tracks.push_back(agent.position);
      }
    });
    return std::pair(done, std::move(tracks));
  };
  const auto [done, tracks] = held.use(asked.effort, work);
  return nb::make_tuple(done, crowd_places(held.map(), tracks));
}

nb::object crowd_film(const CrowdOnMap& held, nb::handle format, const nb::dict& keywords) {
  Options given(keywords);
  const Run asked(held, given);
  const auto work = [asked, kind = read<std::string>(format, "format")](
                        Crowd& crowd, const MapFile& file, const Job& job) {
    CrowdFilm film = file.kind() == MapKind::grid ? CrowdFilm(file.grid()) : CrowdFilm(file.mesh());
    const std::uint64_t done = asked.go(crowd, job, [&](double time) { film.offer(crowd, time); });
    film.end(crowd, static_cast<double>(done) * asked.dt);
    return kind == "gif" ? film.gif() : kind == "svg" ? film.svg() : compose(film.stills()).png();
  };
  return bytes_object(checked(held.use({unknown_steps, asked.effort.threads}, work)));
}

}  // namespace

void bind_crowds(nb::module_& module) {
  nb::class_<CrowdOnMap> type(module, "Crowd");
  type.def("add", crowd_add)
      .def("add_obstacle", crowd_add_obstacle)
      .def("agents", crowd_agents)
      .def("summary", crowd_summary)
      .def("step", crowd_step)
      .def("film", crowd_film)
      .def("to_bytes", crowd_save);
  bind_orders(type);
  module.def("crowd_create", crowd_create);
  module.def("crowd_restore", crowd_restore);
  nb::list states;
  for (const std::string_view name : EnumNames<AgentState>::values) {
    states.append(text_object(name));
  }
  module.attr("agent_states") = states;
}

}  // namespace cairnway::python
