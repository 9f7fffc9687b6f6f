#include "protocol/crowd/agents.hpp"

#include <algorithm>
#include <array>

#include "protocol/grid/options.hpp"

namespace cairnway {
namespace {

constexpr auto agent_members = std::to_array<std::string_view>(
    {"start", "goal", "path", "velocity", "radius", "speed", "acceleration", "priority",
     "slow_down", "terrain", "closest"});
constexpr auto obstacle_members = std::to_array<std::string_view>({"start", "radius", "velocity"});

constexpr Field speed{"speed", Syntax::number, "SPEED", "An agent's top speed"};

Result<> read_agent_options(const CrowdCoordinates& coordinates, const Request& fields,
                            AgentOptions& options) {
  std::optional<double> top_speed = options.speed;
  CAIRNWAY_TRY(coordinates.read_length(fields, "speed", top_speed));
  options.speed = top_speed.value_or(options.speed);
  CAIRNWAY_TRY(coordinates.read_length(fields, "radius", options.radius));
  CAIRNWAY_TRY(coordinates.read_length(fields, "acceleration", options.acceleration));
  CAIRNWAY_TRY(fields.read("priority", options.priority));
  CAIRNWAY_TRY(fields.read("slow_down", options.slow_down));
  CAIRNWAY_TRY(fields.read("closest", options.closest));
  return read_terrain(fields["terrain"], options.terrain);
}

Result<> follow_path(OpenCrowd& open, AgentId id, Json points) {
  if (!points.is_list()) {
    return points.mismatch("'path'", "a list of points");
  }
  std::vector<Position> path;
  for (const Json point : points.items()) {
    const auto position = open.coordinates.position(point, "a point of 'path'");
    CAIRNWAY_TRY(position);
    path.push_back(*position);
  }
  return open.crowd.follow(id, path);
}

/// Carries out whichever of `goal`, `path`, `velocity` and `stop` is there.
Result<> direct(OpenCrowd& open, AgentId id, const Request& fields) {
  bool stops = false;
  CAIRNWAY_TRY(fields.read("stop", stops));
  if (std::ranges::count(
          std::array{fields.has("goal"), fields.has("path"), fields.has("velocity"), stops}, true) >
      1) {
    return Error{"give only one of 'goal', 'path', 'velocity' and 'stop'"};
  }
  if (fields.has("goal")) {
    const auto goal = open.coordinates.position(fields["goal"], "'goal'");
    CAIRNWAY_TRY(goal);
    return open.crowd.set_goal(id, *goal);
  }
  if (fields.has("velocity")) {
    const auto velocity = open.coordinates.velocity(fields["velocity"]);
    CAIRNWAY_TRY(velocity);
    return open.crowd.set_velocity(id, *velocity);
  }
  if (fields.has("path")) {
    return follow_path(open, id, fields["path"]);
  }
  return stops ? open.crowd.stop(id) : Result<>();
}

Result<> add_entry(OpenCrowd& open, Json entry, bool is_obstacle, AgentOptions options,
                   std::vector<AgentId>& ids) {
  if (!entry.is_object()) {
    return entry.mismatch("it", "an object with a 'start'");
  }
  CAIRNWAY_TRY(is_obstacle ? check_members(entry, obstacle_members)
                           : check_members(entry, agent_members));
  const Request fields(entry);
  CAIRNWAY_TRY(fields.require("start"));
  CAIRNWAY_TRY(is_obstacle ? fields.require("radius") : Result<>());
  const auto start = open.coordinates.position(entry["start"], "'start'");
  CAIRNWAY_TRY(start);
  CAIRNWAY_TRY(read_agent_options(open.coordinates, fields, options));
  const auto id = is_obstacle ? open.crowd.add_obstacle(*start, options.radius.value_or(0))
                              : open.crowd.add(*start, options);
  CAIRNWAY_TRY(id);
  ids.push_back(*id);
  return direct(open, *id, fields);
}

Result<> add_list(OpenCrowd& open, const Request& request, std::string_view name,
                  std::vector<AgentId>& ids) {
  const Json entries = request[name];
  if (!entries.is_null() && !entries.is_list()) {
    return entries.mismatch(quote(name), "a list");
  }
  AgentOptions shared;
  CAIRNWAY_TRY(read_agent_options(open.coordinates, request, shared));
  std::size_t index = 0;
  for (const Json entry : entries.items()) {
    if (const Result<> added = add_entry(open, entry, name == "obstacles", shared, ids); !added) {
      // A start or goal in a wall is a mistake in the request, not a search that failed.
      const Status status = added.error().status;
      return Error{std::string(name) + "[" + std::to_string(index) + "]: " + added.error().message,
                   status == Status::out_of_bounds ? status : Status::error};
    }
    ++index;
  }
  return {};
}

Result<> give_order(OpenCrowd& open, AgentId id, const Request& request) {
  std::optional<double> top_speed;
  CAIRNWAY_TRY(open.coordinates.read_length(request, "speed", top_speed));
  if (request.has("position")) {
    const auto position = open.coordinates.position(request["position"], "'position'");
    CAIRNWAY_TRY(position);
    CAIRNWAY_TRY(open.crowd.place(id, *position));
  }
  CAIRNWAY_TRY(direct(open, id, request));
  return top_speed ? open.crowd.set_speed(id, *top_speed) : Result<>();
}

}  // namespace

std::vector<Field> newcomer_fields() {
  return {{"agents", Syntax::json, "JSON", "Agents, each with a start and perhaps a goal"},
          {"obstacles", Syntax::json, "JSON", "Moving obstacles: start, radius and velocity"},
          {"radius", Syntax::number, "LENGTH", "An agent's radius"},
          speed,
          {"acceleration", Syntax::number, "RATE", "How fast an agent's velocity may change"},
          {"priority", Syntax::number, "N", "Agents give way to those with a higher priority"},
          {"slow_down", Syntax::flag, "", "Whether agents brake before their goals"},
          {"closest", Syntax::flag, "", "Send agents as near as they can get to a goal in a wall"},
          field::terrain};
}

Result<> add_agents(OpenCrowd& open, const Request& request, JsonWriter& answer) {
  std::vector<AgentId> ids;
  Result<> added = add_list(open, request, "agents", ids);
  if (added) {
    added = add_list(open, request, "obstacles", ids);
  }
  if (added) {
    answer.key("ids").list(ids);
    return {};
  }
  for (; !ids.empty(); ids.pop_back()) {
    CAIRNWAY_TRY(open.crowd.remove(ids.back()));
  }
  return added;
}

std::vector<Field> order_fields() {
  return {{"agents", Syntax::json, "IDS", "The agents or obstacles that the order is for"},
          field::goal,
          {"path", Syntax::places, "PLACES", "Points to go through in straight lines"},
          {"velocity", Syntax::place, "X,Y", "A velocity to keep"},
          {"stop", Syntax::flag, "", "Drop any goal and stand"},
          {"position", Syntax::place, "PLACE", "Where to be at once"},
          speed};
}

Result<std::vector<AgentId>> read_agent_ids(const Crowd& crowd, const Request& request) {
  CAIRNWAY_TRY(request.require("agents"));
  if (!request["agents"].is_list()) {
    return request["agents"].mismatch("'agents'", "a list of ids");
  }
  std::vector<AgentId> ids;
  for (const Json item : request["agents"].items()) {
    const std::int64_t id = item.integer().value_or(-1);
    if (!std::in_range<AgentId>(id)) {
      return item.mismatch("each of 'agents'", "an id");
    }
    ids.push_back(static_cast<AgentId>(id));
    CAIRNWAY_TRY(crowd.agent(ids.back()));
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

Result<> give_orders(OpenCrowd& open, const Request& request) {
  const auto ids = read_agent_ids(open.crowd, request);
  CAIRNWAY_TRY(ids);
  for (const AgentId id : *ids) {
    if (const Result<> given = give_order(open, id, request); !given) {
      return Error{"agent " + std::to_string(id) + ": " + given.error().message,
                   given.error().status};
    }
  }
  return {};
}

}  // namespace cairnway
