#include "cairnway/protocol/session.hpp"

#include <mutex>
#include <shared_mutex>

#include "protocol/answering.hpp"
#include "protocol/damage.hpp"
#include "protocol/load.hpp"
#include "protocol/named_maps.hpp"

namespace cairnway {
namespace {

using Reading = std::shared_lock<std::shared_mutex>;
using Writing = std::unique_lock<std::shared_mutex>;

/// Locks a map, after repairing what a failed allocation has done to it.
template <class Lock>
Result<Lock> lock_whole(OpenMap& map) {
  while (true) {
    if (Lock lock(map.mutex); map.damage == Damage::none) {
      return lock;
    }
    const Writing alone(map.mutex);
    CAIRNWAY_TRY(repair(map));
  }
}

template <class Lock>
Result<Status> run_locked(const Handler& handler, const Call& call) {
  const auto lock = lock_whole<Lock>(call.map);
  CAIRNWAY_TRY(lock);
  return run_handler(handler, call);
}

std::shared_ptr<OpenMap> open_as(std::string name, MapFile file) {
  auto map = std::make_shared<OpenMap>();
  map->name = std::move(name);
  map->file = std::move(file);
  return map;
}

}  // namespace

Session::Session(SessionOptions options)
    : options_(std::move(options)), maps_(std::make_unique<NamedMaps<OpenMap>>()) {}

Session::~Session() = default;

std::shared_ptr<OpenMap> Session::add_map(std::string name, MapFile file) {
  auto map = open_as(std::move(name), std::move(file));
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
  return (*handler)->changes_map ? run_locked<Writing>(**handler, call)
                                 : run_locked<Reading>(**handler, call);
}

Result<Status> Session::load(Json request, JsonWriter& answer) {
  const auto order = read_load_order(Request(request), options_);
  CAIRNWAY_TRY(order);
  const auto copy = [this](std::string_view name) -> Result<MapFile> {
    const auto original = find_map(name);
    CAIRNWAY_TRY(original);
    const auto lock = lock_whole<Reading>(**original);
    CAIRNWAY_TRY(lock);
    return copy_of((*original)->file);
  };
  auto file = order->copy ? copy(*order->copy) : read_map(Request(request), options_);
  CAIRNWAY_TRY(file);

  const std::size_t start = answer.position();
  const auto describe = [&](OpenMap& map, bool is_new) -> Result<Status> {
    answer.rewind(start);
    if (!order->replaces) {
      answer.field("created", is_new);
    }
    const auto lock = lock_whole<Reading>(map);
    CAIRNWAY_TRY(lock);
    return describe_map(map, answer, options_.job);
  };
  // Describing a map compiles it. If that fails, the one that it would replace must stay.
  const auto map = open_as(order->name, *std::move(file));
  CAIRNWAY_TRY(describe(*map, true));

  std::unique_lock loading(loading_);
  if (const auto old = find_map(order->name); old && !order->replaces) {
    loading.unlock();
    return describe(**old, false);
  }
  maps_->put(order->name, map);
  return Status::ok;
}

Result<Status> Session::list_maps(Json request, JsonWriter& answer) const {
  CAIRNWAY_TRY(check_maps_request(request));
  answer.key("maps").begin_list();
  for (const auto& map : maps_->all()) {
    const Reading reading(map->mutex);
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
