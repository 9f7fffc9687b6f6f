#include "server/request_types.hpp"

#include <algorithm>
#include <array>

#include "protocol/handler.hpp"
#include "protocol/load.hpp"
#include "server/maps/shared_crowds.hpp"

namespace cairnway::server {
namespace {

constexpr std::size_t longest_quick_batch = 16;

/// Those that make at most one search, and usually a short one.
constexpr auto quick_types = std::to_array<std::string_view>(
    {"path", "line", "check-path", "would-seal", "nearest", "height", "slide", "most-probable",
     "info", "maps", "subscribe", "unsubscribe"});
/// Their work can far exceed a pass over the map.
constexpr auto slow_methods = std::to_array<std::string_view>(
    {"astar-list", "bellman-ford", "spfa", "floyd-warshall", "johnson"});
/// Those that wait for a map's edit to end.
constexpr auto editing_types = std::to_array<std::string_view>({"edit", "unload"});

std::string_view type_of(Json request) {
  return request["type"].text().value_or("");
}

Lane lane_for_request(Json request) {
  const std::string_view type = type_of(request);
  if (std::ranges::find(quick_types, type) != quick_types.end()) {
    const std::string_view method = request["method"].text().value_or("");
    return std::ranges::find(slow_methods, method) != slow_methods.end() ? Lane::bulk : Lane::quick;
  }
  if (std::ranges::find(editing_types, type) != editing_types.end()) {
    return Lane::edits;
  }
  return type.starts_with("crowd") ? Lane::crowds : Lane::bulk;
}

}  // namespace

std::vector<RequestType> request_types() {
  std::vector<RequestType> types;
  const auto add = [&](std::string_view name, const std::vector<Field>& fields) {
    auto type = std::ranges::find(types, name, &RequestType::name);
    if (type == types.end()) {
      type = types.insert(type, {name});
    }
    type->fields.insert(type->fields.end(), fields.begin(), fields.end());
  };
  for (const std::vector<Field>& source : load_sources({.allow_files = false})) {
    add("load", source);
  }
  add("unload", {});
  add("maps", {});
  for (const Handler& handler : registry().handlers) {
    add(handler.type, handler.fields);
  }
  add("crowd-run", crowd_run_fields());
  add("subscribe", {events_field});
  add("unsubscribe", {events_field});
  return types;
}

Lane lane_for(Json message) {
  if (!message.is_list()) {
    return lane_for_request(message);
  }
  Lane lane = Lane::quick;
  for (const Json request : message.items()) {
    const Lane own = lane_for_request(request);
    if (own == Lane::bulk) {
      return own;
    }
    lane = std::max(lane, own);
  }
  return lane == Lane::quick && message.size() > longest_quick_batch ? Lane::bulk : lane;
}

bool may_be_overtaken(Json message) {
  const std::string_view type = type_of(message);
  const Lane lane = lane_for_request(message);
  return !message["id"].is_null() && (lane == Lane::quick || lane == Lane::bulk) &&
         type != "load" && type != "prepare" && !type.ends_with("subscribe");
}

}  // namespace cairnway::server
