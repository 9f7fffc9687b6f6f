#include "cairnway/protocol/session.hpp"

#include <mutex>
#include <shared_mutex>

#include "protocol/answering.hpp"
#include "protocol/load.hpp"
#include "protocol/named_maps.hpp"

namespace cairnway {

Session::Session(SessionOptions options)
    : options_(std::move(options)), maps_(std::make_unique<NamedMaps<OpenMap>>()) {}

Session::~Session() = default;

std::shared_ptr<OpenMap> Session::add_map(std::string name, MapFile file) {
  auto map = std::make_shared<OpenMap>();
  map->name = std::move(name);
  map->file = std::move(file);
  maps_->put(map->name, map);
  return map;
}

Result<std::shared_ptr<OpenMap>> Session::find_map(std::optional<std::string_view> name) const {
  return maps_->find(name);
}

Result<Status> Session::dispatch(Json request, JsonWriter& answer) {
  const auto heading = read_heading(request);
  CAIRNWAY_TRY(heading);
  if (heading->type == "load") {
    return load(request, answer);
  }
  if (heading->type == "maps") {
    return list_maps(request, answer);
  }
  const auto found = find_map(heading->map);
  CAIRNWAY_TRY(found);
  OpenMap& map = **found;
  if (heading->type == "unload") {
    CAIRNWAY_TRY(check_own_fields(request, {}));
    maps_->remove(map.name);
    return Status::ok;
  }
  const auto handler = checked_handler(heading->type, request, map.file.kind());
  CAIRNWAY_TRY(handler);
  const Call call{Request(request), map, answer, options_.job};
  if ((*handler)->changes_map) {
    const std::unique_lock writing(map.mutex);
    return run_handler(**handler, call);
  }
  const std::shared_lock reading(map.mutex);
  return run_handler(**handler, call);
}

Result<Status> Session::load(Json request, JsonWriter& answer) {
  const auto order = read_load_order(Request(request), options_);
  CAIRNWAY_TRY(order);
  const auto copy = [this](std::string_view name) -> Result<MapFile> {
    const auto original = find_map(name);
    CAIRNWAY_TRY(original);
    const std::shared_lock reading((*original)->mutex);
    return copy_of((*original)->file);
  };
  auto file = order->copy ? copy(*order->copy) : read_map(Request(request), options_);
  CAIRNWAY_TRY(file);

  std::unique_lock loading(loading_);
  auto map = find_map(order->name);
  const bool creates = order->replaces || !map;
  if (creates) {
    map = add_map(order->name, *std::move(file));
  }
  loading.unlock();
  if (!order->replaces) {
    answer.field("created", creates);
  }
  const std::shared_lock reading((*map)->mutex);
  return describe_map(**map, answer, options_.job);
}

Result<Status> Session::list_maps(Json request, JsonWriter& answer) const {
  CAIRNWAY_TRY(check_maps_request(request));
  answer.key("maps").begin_list();
  for (const auto& map : maps_->all()) {
    const std::shared_lock reading(map->mutex);
    write_listed_map(*map, answer);
  }
  answer.end_list();
  return Status::ok;
}

Status Session::answer(Json request, JsonWriter& answer) {
  return write_answer(request["id"], answer, [&] { return dispatch(request, answer); });
}

Status Session::answer(std::string_view request, JsonWriter& answer) {
  const auto refuse = [&](const Error& error) {
    return write_answer({}, answer, [&]() -> Result<Status> { return error; });
  };
  if (request.size() > options_.max_request_bytes) {
    return refuse({"the request is longer than the limit of " +
                   std::to_string(options_.max_request_bytes) + " bytes"});
  }
  const auto parser = parsers_.borrow();
  const auto json = parser->parse(request);
  return json ? this->answer(*json, answer) : refuse(json.error());
}

std::string Session::answer(std::string_view request) {
  JsonWriter writer;
  answer(request, writer);
  return std::string(writer.text());
}

}  // namespace cairnway
