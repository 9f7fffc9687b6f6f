#include "cairnway/core/bytes.hpp"
#include "cairnway/engine/crowd.hpp"
#include "capi/convert.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct cairnway_crowd {
  cairnway_map map;
  cairnway::Crowd crowd;
  /// Reused by each listing.
  std::vector<cairnway::Agent> agents;
};

namespace cairnway::capi {
namespace {

CrowdOptions read_crowd_options(const cairnway_crowd_options* given) {
  CrowdOptions options;
  if (given != nullptr) {
    options.horizon = unless_nan(given->horizon).value_or(options.horizon);
    options.neighbours = given->neighbours;
    options.sight = unless_nan(given->sight);
    options.budget = given->budget;
    options.flow_field_from = given->flow_field_from;
  }
  return options;
}

AgentOptions read_agent_options(Call& call, const cairnway_agent_options* given) {
  AgentOptions options;
  if (given != nullptr) {
    options.radius = unless_nan(given->radius);
    options.speed = unless_nan(given->speed).value_or(options.speed);
    options.acceleration = unless_nan(given->acceleration);
    options.priority = unless_nan(given->priority).value_or(options.priority);
    options.slow_down = given->slow_down != 0;
    read_terrain(call, given->terrain, given->terrain_count, options.terrain);
  }
  return options;
}

cairnway_agent agent_to_c(const Agent& agent) {
  return {to_c(agent.position), to_c(agent.velocity), agent.radius, agent.id, to_c(agent.state)};
}

/// Hands the caller the crowd that `make` makes on a grid or on a mesh.
template <class Make>
void give_crowd(Call& call, const cairnway_map& map, Make make, cairnway_crowd** crowd) {
  if (map.map.index() == CAIRNWAY_MAP_GRAPH) {
    call.fail("a crowd needs a grid or a mesh, not a graph");
  }
  if (!call.require(crowd, "crowd") || !call.ok()) {
    return;
  }
  Result<Crowd> made = map.map.index() == CAIRNWAY_MAP_GRID
                           ? make(*std::get<CAIRNWAY_MAP_GRID>(map.map))
                           : make(*std::get<CAIRNWAY_MAP_MESH>(map.map));
  if (call.check(made)) {
    *crowd = new cairnway_crowd{map, std::move(*made)};
  }
}

cairnway_status command(cairnway_crowd* crowd, FunctionRef<Result<>(Crowd&)> order) {
  return on_map_of(crowd, "crowd", [&](Call& call) { call.check(order(crowd->crowd)); });
}

void give_id(Call& call, const Result<AgentId>& added, std::uint32_t* id) {
  if (call.check(added)) {
    put(id, *added);
  }
}

cairnway_status add_agent(cairnway_crowd* crowd, cairnway_position start,
                          const cairnway_position* goal, const cairnway_agent_options* options,
                          bool closest, std::uint32_t* id) {
  put(id, CAIRNWAY_NO_ID);
  return on_map_of(crowd, "crowd", [&](Call& call) {
    AgentOptions kind = read_agent_options(call, options);
    kind.closest = closest;
    if (call.ok() && goal != nullptr) {
      give_id(call, crowd->crowd.add(from_c(start), from_c(*goal), kind), id);
    } else if (call.ok()) {
      give_id(call, crowd->crowd.add(from_c(start), kind), id);
    }
  });
}

}  // namespace
}  // namespace cairnway::capi

using namespace cairnway;
using namespace cairnway::capi;

cairnway_crowd_options cairnway_default_crowd_options() {
  const CrowdOptions options;
  return {.horizon = options.horizon,
          .sight = options.sight.value_or(by_default),
          .budget = options.budget,
          .neighbours = options.neighbours,
          .flow_field_from = options.flow_field_from};
}

cairnway_agent_options cairnway_default_agent_options() {
  const AgentOptions options;
  return {.radius = options.radius.value_or(by_default),
          .speed = options.speed,
          .acceleration = options.acceleration.value_or(by_default),
          .priority = options.priority,
          .slow_down = options.slow_down ? 1 : 0};
}

cairnway_status cairnway_crowd_create(const cairnway_map* map,
                                      const cairnway_crowd_options* options,
                                      cairnway_crowd** crowd) {
  clear(crowd);
  return on_map(map, [&](Call& call) {
    const CrowdOptions how = read_crowd_options(options);
    const auto create = [&](const auto& ground) { return Crowd::create(ground, how); };
    give_crowd(call, *map, create, crowd);
  });
}

cairnway_status cairnway_crowd_add(cairnway_crowd* crowd, cairnway_position start,
                                   const cairnway_position* goal,
                                   const cairnway_agent_options* options, std::uint32_t* id) {
  return add_agent(crowd, start, goal, options, false, id);
}

cairnway_status cairnway_crowd_add_closest(cairnway_crowd* crowd, cairnway_position start,
                                           const cairnway_position* goal,
                                           const cairnway_agent_options* options,
                                           std::uint32_t* id) {
  return add_agent(crowd, start, goal, options, true, id);
}

cairnway_status cairnway_crowd_add_obstacle(cairnway_crowd* crowd, cairnway_position position,
                                            double radius, cairnway_point velocity,
                                            std::uint32_t* id) {
  put(id, CAIRNWAY_NO_ID);
  return on_map_of(crowd, "crowd", [&](Call& call) {
    give_id(call, crowd->crowd.add_obstacle(from_c(position), radius, from_c(velocity)), id);
  });
}

cairnway_status cairnway_crowd_remove(cairnway_crowd* crowd, std::uint32_t id) {
  return command(crowd, [&](Crowd& all) { return all.remove(id); });
}

cairnway_status cairnway_crowd_set_goal(cairnway_crowd* crowd, std::uint32_t id,
                                        cairnway_position goal) {
  return command(crowd, [&](Crowd& all) { return all.set_goal(id, from_c(goal)); });
}

cairnway_status cairnway_crowd_follow(cairnway_crowd* crowd, std::uint32_t id,
                                      const cairnway_position* path, std::size_t count) {
  return on_map_of(crowd, "crowd", [&](Call& call) {
    const auto points = call.copy<Position>(path, count, "path");
    if (call.ok()) {
      call.check(crowd->crowd.follow(id, points));
    }
  });
}

cairnway_status cairnway_crowd_set_velocity(cairnway_crowd* crowd, std::uint32_t id,
                                            cairnway_point velocity) {
  return command(crowd, [&](Crowd& all) { return all.set_velocity(id, from_c(velocity)); });
}

cairnway_status cairnway_crowd_stop(cairnway_crowd* crowd, std::uint32_t id) {
  return command(crowd, [&](Crowd& all) { return all.stop(id); });
}

cairnway_status cairnway_crowd_place(cairnway_crowd* crowd, std::uint32_t id,
                                     cairnway_position position) {
  return command(crowd, [&](Crowd& all) { return all.place(id, from_c(position)); });
}

cairnway_status cairnway_crowd_set_speed(cairnway_crowd* crowd, std::uint32_t id, double speed) {
  return command(crowd, [&](Crowd& all) { return all.set_speed(id, speed); });
}

cairnway_status cairnway_crowd_step(cairnway_crowd* crowd, double dt, const cairnway_job* job) {
  return command(crowd, [&](Crowd& all) { return all.step(dt, job_of(job)); });
}

cairnway_status cairnway_crowd_agent(const cairnway_crowd* crowd, std::uint32_t id,
                                     cairnway_agent* agent) {
  clear(agent);
  return on_map_of(crowd, "crowd", [&](Call& call) {
    if (const Result<Agent> found = crowd->crowd.agent(id); call.check(found)) {
      put(agent, agent_to_c(*found));
    }
  });
}

cairnway_status cairnway_crowd_agents(cairnway_crowd* crowd, cairnway_agents* agents) {
  clear(agents);
  return on_map_of(crowd, "crowd", [&](Call& call) {
    crowd->crowd.agents(crowd->agents);
    write_each(call, agents, crowd->agents, agent_to_c, "agents");
  });
}

cairnway_status cairnway_crowd_summary(const cairnway_crowd* crowd, cairnway_crowd_counts* counts) {
  clear(counts);
  return on_map_of(crowd, "crowd", [&](Call&) {
    const CrowdSummary summary = crowd->crowd.summary();
    put(counts, {.paths = summary.paths,
                 .flow_fields = summary.flow_fields,
                 .expanded = summary.expanded,
                 .agents = static_cast<std::uint32_t>(summary.agents),
                 .planning = static_cast<std::uint32_t>(summary.planning),
                 .moving = static_cast<std::uint32_t>(summary.moving),
                 .arrived = static_cast<std::uint32_t>(summary.arrived),
                 .unreachable = static_cast<std::uint32_t>(summary.unreachable),
                 .is_at_rest = crowd->crowd.is_at_rest() ? 1 : 0});
  });
}

cairnway_status cairnway_crowd_save(const cairnway_crowd* crowd, cairnway_bytes* bytes) {
  clear(bytes);
  return on_map_of(crowd, "crowd", [&](Call& call) {
    ByteWriter writer;
    crowd->crowd.save(writer);
    call.write(bytes, writer.bytes(), "bytes");
  });
}

cairnway_status cairnway_crowd_restore(const cairnway_map* map, const void* bytes, std::size_t size,
                                       cairnway_crowd** crowd) {
  clear(crowd);
  return on_map(map, [&](Call& call) {
    ByteReader reader(call.list(static_cast<const std::byte*>(bytes), size, "bytes"));
    const auto restore = [&](const auto& ground) -> Result<Crowd> {
      Result<Crowd> restored = Crowd::restore(ground, reader);
      if (restored && !reader.at_end()) {
        return Error{"there are bytes after the saved crowd"};
      }
      return restored;
    };
    give_crowd(call, *map, restore, crowd);
  });
}

void cairnway_crowd_free(cairnway_crowd* crowd) {
  delete crowd;
}
