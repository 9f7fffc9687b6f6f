#include "protocol/crowd/requests.hpp"

#include <charconv>

#include "cairnway/core/bytes.hpp"
#include "protocol/crowd/agents.hpp"

namespace cairnway {
namespace {

/// The most positions that one answer lists.
constexpr std::uint64_t most_track_points = 50'000'000;

constexpr Field crowd_name{"crowd", Syntax::text, "NAME", "Which of the map's crowds"};

OpenCrowds& crowds_of(const Call& call) {
  return call.map.attachments.get<OpenCrowds>();
}

/// Answers with the request's crowd to itself.
template <Result<> (*Answer)(Call&, OpenCrowd&)>
Result<Status> with_crowd(Call& call) {
  const auto open = crowds_of(call).find(call.request);
  CAIRNWAY_TRY(open);
  const std::lock_guard lock((*open)->mutex);
  CAIRNWAY_TRY(Answer(call, **open));
  return Status::ok;
}

Result<Status> keep(Call& call, Result<Crowd> crowd, const CrowdCoordinates& coordinates) {
  CAIRNWAY_TRY(crowd);
  auto open = std::make_shared<OpenCrowd>(*std::move(crowd), coordinates);
  CAIRNWAY_TRY(add_agents(*open, call.request, call.answer));
  call.answer.field("agents", open->crowd.summary().agents);
  CAIRNWAY_TRY(crowds_of(call).put(call.request, std::move(open)));
  return Status::ok;
}

Result<Status> answer_create(Call& call) {
  const MapFile& file = call.map.file;
  const auto coordinates = CrowdCoordinates::of(file, call.request);
  CAIRNWAY_TRY(coordinates);
  CrowdOptions options;
  CAIRNWAY_TRY(call.request.read("horizon", options.horizon));
  CAIRNWAY_TRY(call.request.read("neighbours", options.neighbours));
  CAIRNWAY_TRY(coordinates->read_length(call.request, "sight", options.sight));
  CAIRNWAY_TRY(call.request.read("budget", options.budget));
  CAIRNWAY_TRY(call.request.read("flow_field_from", options.flow_field_from));
  return keep(call,
              file.kind() == MapKind::grid ? Crowd::create(file.grid(), options)
                                           : Crowd::create(file.mesh(), options),
              *coordinates);
}

Result<Status> answer_restore(Call& call) {
  std::string_view digits;
  CAIRNWAY_TRY(call.request.require("state"));
  CAIRNWAY_TRY(call.request.read("state", digits));
  std::vector<std::uint8_t> bytes(digits.size() / 2);
  for (std::uint8_t& byte : bytes) {
    const char* const pair = &digits.front();
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) {
      break;
    }
    digits.remove_prefix(2);
  }
  if (!digits.empty()) {
    return Error{"'state' must be the text that 'crowd-save' answered"};
  }
  const MapFile& file = call.map.file;
  const auto coordinates = CrowdCoordinates::of(file, call.request);
  CAIRNWAY_TRY(coordinates);
  ByteReader reader(std::as_bytes(std::span(bytes)));
  return keep(call,
              file.kind() == MapKind::grid ? Crowd::restore(file.grid(), reader)
                                           : Crowd::restore(file.mesh(), reader),
              *coordinates);
}

Result<> answer_save(Call& call, OpenCrowd& open) {
  constexpr std::string_view hexadecimal = "0123456789abcdef";
  ByteWriter writer;
  open.crowd.save(writer);
  std::string digits;
  for (const std::byte byte : writer.bytes()) {
    digits += hexadecimal[std::to_integer<std::size_t>(byte) / 16];
    digits += hexadecimal[std::to_integer<std::size_t>(byte) % 16];
  }
  call.answer.field("state", digits);
  return {};
}

Result<Status> answer_drop(Call& call) {
  CAIRNWAY_TRY(crowds_of(call).drop(call.request));
  return Status::ok;
}

Result<> answer_add(Call& call, OpenCrowd& open) {
  return add_agents(open, call.request, call.answer);
}

Result<> answer_order(Call& call, OpenCrowd& open) {
  return give_orders(open, call.request);
}

Result<> answer_remove(Call& call, OpenCrowd& open) {
  const auto ids = read_agent_ids(open.crowd, call.request);
  CAIRNWAY_TRY(ids);
  for (const AgentId id : *ids) {
    CAIRNWAY_TRY(open.crowd.remove(id));
  }
  return {};
}

template <class Write>
void write_each(const std::vector<Agent>& agents, JsonWriter& out, Write write) {
  out.begin_list();
  for (const Agent& agent : agents) {
    write(agent);
  }
  out.end_list();
}

void write_positions(const OpenCrowd& open, const std::vector<Agent>& agents, JsonWriter& out) {
  write_each(agents, out, [&](const Agent& agent) { open.coordinates.write(agent.position, out); });
}

void write_agents(const OpenCrowd& open, JsonWriter& out) {
  const std::vector<Agent> agents = open.crowd.agents();
  write_each(agents, out.key("ids"), [&](const Agent& agent) { out.value(agent.id); });
  write_positions(open, agents, out.key("positions"));
  write_each(agents, out.key("velocities"),
             [&](const Agent& agent) { out.value(open.coordinates.velocity_out(agent.velocity)); });
  write_each(agents, out.key("states"),
             [&](const Agent& agent) { out.value(name_of(agent.state)); });
}

struct StepRequest {
  double dt = 0;
  std::uint64_t steps = 1;
  bool until_arrived = false;
  bool tracks = false;
  bool summary = false;
};

Result<StepRequest> read_step_request(const Request& request, std::size_t crowd_size) {
  StepRequest asked;
  CAIRNWAY_TRY(read_steps(request, asked.steps));
  CAIRNWAY_TRY(asked.steps > 0 ? request.require("dt") : Result<>());
  CAIRNWAY_TRY(request.read("dt", asked.dt));
  CAIRNWAY_TRY(request.read("until_arrived", asked.until_arrived));
  CAIRNWAY_TRY(request.read("tracks", asked.tracks));
  CAIRNWAY_TRY(request.read("summary", asked.summary));
  if (asked.tracks && asked.steps * std::max<std::size_t>(crowd_size, 1) > most_track_points) {
    return Error{"'tracks' lists at most " + std::to_string(most_track_points) +
                 " positions: ask for fewer steps at a time"};
  }
  return asked;
}

Result<> answer_step(Call& call, OpenCrowd& open) {
  const auto asked = read_step_request(call.request, open.crowd.size());
  CAIRNWAY_TRY(asked);
  if (asked->tracks) {
    call.answer.key("tracks").begin_list();
  }
  std::vector<Agent> agents;
  std::uint64_t steps = 0;
  for (; steps < asked->steps && !(asked->until_arrived && open.crowd.is_at_rest()); ++steps) {
    if (call.job.cancelled()) {
      return Error{"cancelled after " + std::to_string(steps) + " steps", Status::cancelled};
    }
    CAIRNWAY_TRY(call.timed([&] { return open.crowd.step(asked->dt, call.job); }));
    if (asked->tracks) {
      open.crowd.agents(agents);
      write_positions(open, agents, call.answer);
    }
  }
  if (asked->tracks) {
    call.answer.end_list();
  }
  write_progress(open.crowd.summary(), steps, call.elapsed_us.value_or(0), call.answer);
  if (!asked->summary) {
    write_agents(open, call.answer);
  }
  return {};
}

}  // namespace

Result<> read_steps(const Request& request, std::uint64_t& steps) {
  CAIRNWAY_TRY(request.read("steps", steps));
  if (steps > max_crowd_steps) {
    return request["steps"].mismatch("'steps'", "at most " + std::to_string(max_crowd_steps));
  }
  return {};
}

void write_progress(const CrowdSummary& summary, std::uint64_t steps, double microseconds,
                    JsonWriter& answer) {
  answer.field("agents", summary.agents).field("arrived", summary.arrived);
  answer.field("unreachable", summary.unreachable).field("steps", steps);
  answer.field("ms_per_step", steps > 0 ? microseconds / 1000 / static_cast<double>(steps) : 0.0);
}

void add_crowd_requests(Registry& registry) {
  const std::vector<Field> options = {
      {"horizon", Syntax::number, "TIME", "How far ahead agents avoid each other"},
      {"neighbours", Syntax::number, "N", "How many neighbours an agent steers round"},
      {"sight", Syntax::number, "LENGTH", "The widest gap across which it does"},
      field::budget};
  const std::vector<Field> step_fields = {
      field::dt,
      field::steps,
      {"until_arrived", Syntax::flag, "", "Stop once every agent has got as far as it can"},
      {"tracks", Syntax::flag, "", "Also answer the positions after every step"},
      field::summary};
  const Field flow_field_from = {"flow_field_from", Syntax::number, "N",
                                 "This many agents with one goal share a flow field"};
  const Field state = {"state", Syntax::text, "TEXT", "What crowd-save answered"};

  for (const MapKind kind : {MapKind::grid, MapKind::mesh}) {
    const auto add = [&](std::string_view type, auto answer, std::vector<Field> fields) {
      fields.push_back(crowd_name);
      registry.handlers.push_back({type, kind, answer, std::move(fields)});
    };
    const auto on_grids = [&](Field only) {
      return kind == MapKind::grid ? std::vector{only} : std::vector<Field>();
    };
    add("crowd", answer_create,
        joined({options, newcomer_fields(), on_grids(flow_field_from), on_grids(field::cells)}));
    add("crowd-add", with_crowd<answer_add>, newcomer_fields());
    add("crowd-remove", with_crowd<answer_remove>, {order_fields().front()});
    add("crowd-order", with_crowd<answer_order>, order_fields());
    add("crowd-step", with_crowd<answer_step>, step_fields);
    add("crowd-save", with_crowd<answer_save>, {});
    add("crowd-restore", answer_restore, joined({{state}, on_grids(field::cells)}));
    add("crowd-drop", answer_drop, {});
  }
}

}  // namespace cairnway
