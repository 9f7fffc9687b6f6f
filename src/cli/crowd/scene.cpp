#include "cli/crowd/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cairnway/io/file.hpp"
#include "cli/command.hpp"
#include "cli/crowd/groups.hpp"
#include "protocol/crowd/agents.hpp"
#include "protocol/crowd/requests.hpp"

namespace cairnway::cli {
namespace {

constexpr auto map_members = std::to_array<std::string_view>({"grid", "polygons", "links"});
constexpr auto own_members =
    std::to_array<std::string_view>({"map", "dt", "steps", "groups", "events", "description"});
constexpr auto event_types =
    std::to_array<std::string_view>({"edit", "crowd-add", "crowd-remove", "crowd-order"});

bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

Result<> check_scene_members(Json scene) {
  if (!scene.is_object()) {
    return scene.mismatch("a scene", "an object with a map and agents");
  }
  std::vector<std::string_view> known(map_members.begin(), map_members.end());
  known.insert(known.end(), own_members.begin(), own_members.end());
  for (const Field& field : request_fields("crowd")) {
    if (field.name != "crowd") {
      known.push_back(field.name);
    }
  }
  return check_members(scene, known);
}

}  // namespace

Result<> Scene::send(std::string_view type, Json source, FunctionRef<bool(std::string_view)> wanted,
                     Json group) {
  JsonWriter request;
  request.begin_object().field("type", type);
  if (!group.is_null()) {
    CAIRNWAY_TRY(write_group(group, request.key("agents")));
  }
  for (const auto& [name, value] : source.members()) {
    if (wanted(name)) {
      request.key(name).raw(value.dump());
    }
  }
  JsonWriter answer;
  const Status status = invocation_.session().answer(request.end_object().text(), answer);
  if (status == Status::ok) {
    return {};
  }
  JsonParser parser;
  const auto refusal = parser.parse(answer.text());
  CAIRNWAY_TRY(refusal);
  return Error{std::string((*refusal)["message"].text().value_or(name_of(status)))};
}

Result<> Scene::open_map(const Request& scene) {
  if (invocation_.options().has("map")) {
    return {};
  }
  if (std::ranges::count(std::array{scene.has("map"), scene.has("grid"), scene.has("polygons")},
                         true) != 1) {
    return Error{"a scene needs exactly one of 'map', 'grid' and 'polygons'"};
  }
  if (!scene.has("map")) {
    CAIRNWAY_TRY(send("load", scene.json(),
                      [](std::string_view name) { return is_among(name, map_members); }));
    // This applies any edits from the command line.
    const auto loaded = invocation_.session().find_map(std::nullopt);
    CAIRNWAY_TRY(loaded);
    return invocation_.use_map((*loaded)->name, (*loaded)->file);
  }
  if (scene.has("links")) {
    return Error{"'links' goes with 'grid': for a map file, set them in an 'edit' event"};
  }
  std::string name;
  CAIRNWAY_TRY(scene.read("map", name));
  // A map is looked for beside its scene, and then from the working folder.
  const std::filesystem::path beside = path_.parent_path() / name;
  std::error_code unreadable;
  const bool is_elsewhere =
      !std::filesystem::exists(beside, unreadable) && std::filesystem::exists(name, unreadable);
  return invocation_.load(is_elsewhere ? std::filesystem::path(name) : beside);
}

Result<> Scene::read_events(Json events) {
  if (!events.is_null() && !events.is_list()) {
    return events.mismatch("'events'", "a list");
  }
  for (const Json request : events.items()) {
    Event event = {0, events_.size(), request};
    const std::string_view type = request["type"].text().value_or("");
    if (!is_among(type, event_types) || request["step"].integer().value_or(-1) < 0) {
      return Error{fmt::format(
          "events[{}] needs a 'step' and a 'type': edit, crowd-add, crowd-remove or crowd-order",
          event.number)};
    }
    CAIRNWAY_TRY(Request(request).read("step", event.step));
    events_.push_back(event);
  }
  std::ranges::stable_sort(events_, {}, &Event::step);
  return {};
}

Result<> Scene::add_groups(Json scene) {
  const Json groups = scene["groups"];
  if (!groups.is_null() && !groups.is_list()) {
    return groups.mismatch("'groups'", "a list");
  }
  const std::vector<Field> fields = newcomer_fields();
  const auto is_default = [&](std::string_view name) {
    return name != "agents" && name != "obstacles" &&
           std::ranges::find(fields, name, &Field::name) != fields.end();
  };
  std::size_t number = 0;
  for (const Json group : groups.items()) {
    if (const Result<> sent = send("crowd-add", scene, is_default, group); !sent) {
      return Error{fmt::format("groups[{}]: {}", number, sent.error().message)};
    }
    ++number;
  }
  return {};
}

Result<> Scene::read(Json json) {
  CAIRNWAY_TRY(check_scene_members(json));
  const Request scene(json);
  for (const Request& source : {scene, invocation_.options()}) {
    CAIRNWAY_TRY(source.read("dt", dt_));
    CAIRNWAY_TRY(read_steps(source, steps_));
  }
  CAIRNWAY_TRY(Crowd::check_dt(dt_));
  CAIRNWAY_TRY(scene.has("groups") ? Result<>() : scene.require("agents"));
  CAIRNWAY_TRY(read_events(scene["events"]));
  CAIRNWAY_TRY(open_map(scene));
  CAIRNWAY_TRY(send("crowd", json, [](std::string_view name) {
    return !is_among(name, map_members) && !is_among(name, own_members);
  }));
  CAIRNWAY_TRY(add_groups(json));
  map_ = *invocation_.session().find_map(std::nullopt);
  crowd_ = *map_->attachments.get<OpenCrowds>().find(Request(Json()));
  return {};
}

Result<> Scene::open(const std::filesystem::path& path) {
  path_ = path;
  const auto text = read_file(path);
  CAIRNWAY_TRY(text);
  const auto json = parser_.parse(*text);
  const Result<> understood = json ? read(*json) : json.error();
  return understood ? understood : file_error(path, understood.error().message);
}

Result<> Scene::send_events(std::uint64_t step) {
  for (; has_events_left() && events_[next_event_].step <= step; ++next_event_) {
    const Event& event = events_[next_event_];
    const Result<> sent =
        send(event.request["type"].text().value_or(""), event.request,
             [](std::string_view name) { return name != "step" && name != "type"; });
    if (!sent) {
      return file_error(path_, fmt::format("events[{}]: {}", event.number, sent.error().message));
    }
  }
  return {};
}

}  // namespace cairnway::cli
