#include "cairnway/protocol/session.hpp"

#include <mutex>
#include <new>

#include "protocol/handler.hpp"
#include "protocol/load.hpp"

namespace cairnway {
namespace {

Result<Status> run_handler(const Handler& handler, Call call) {
  std::shared_lock reading(call.map.mutex, std::defer_lock);
  std::unique_lock writing(call.map.mutex, std::defer_lock);
  if (handler.changes_map) {
    writing.lock();
  } else {
    reading.lock();
  }
  if (handler.type == "info") {
    write_file_info(call.map, call.answer);
  }
  auto status = handler.answer(call);
  if (call.elapsed_us) {
    call.answer.field("elapsed_us", *call.elapsed_us);
  }
  return status;
}

Result<std::shared_ptr<OpenMap>> map_of(const Session& session, const Request& request) {
  std::optional<std::string_view> name;
  CAIRNWAY_TRY(request.read("map", name));
  return session.find_map(name);
}

Result<Status> dispatch(Session& session, Json json, JsonWriter& answer) {
  if (!json.is_object()) {
    return json.mismatch("a request", "an object");
  }
  const Request request(json);
  std::string_view type;
  CAIRNWAY_TRY(request.require("type"));
  CAIRNWAY_TRY(request.read("type", type));
  const bool loads = type == "load";
  const auto map = loads ? load_into(session, request) : map_of(session, request);
  CAIRNWAY_TRY(map);
  const auto handler = find_handler(loads ? "info" : type, (*map)->file.kind());
  CAIRNWAY_TRY(handler);
  if (!loads) {
    CAIRNWAY_TRY(check_fields(json, **handler));
  }
  return run_handler(**handler,
                     {loads ? Request(Json()) : request, **map, answer, session.options().job});
}

void write_id(Json id, JsonWriter& answer) {
  if (id.type() == Json::Type::integer && id.integer()) {
    answer.field("id", *id.integer());
  } else if (id.is_text()) {
    answer.field("id", *id.text());
  } else if (!id.is_null()) {
    answer.key("id").raw(id.dump());
  }
}

/// Writes the object around the fields that `write_fields` adds, or around its error.
Status write_answer(Json id, JsonWriter& answer, FunctionRef<Result<Status>()> write_fields) {
  answer.begin_object();
  write_id(id, answer);
  const std::size_t status_start = answer.key("status").position();
  answer.raw("\"ok\"");
  std::optional<Error> error;
  Status status = Status::ok;
  try {
    if (const auto outcome = write_fields()) {
      status = *outcome;
    } else {
      error = outcome.error();
    }
  } catch (const std::bad_alloc&) {
    error = Error{"there is not enough memory for this request"};
  }
  if (error) {
    status = error->status;
    answer.rewind(status_start);
    answer.value(name_of(status)).field("message", error->message);
  } else if (status != Status::ok) {
    answer.replace(status_start + 1, name_of(Status::ok).size(), name_of(status));
  }
  answer.end_object();
  return status;
}

}  // namespace

Session::Session(SessionOptions options) : options_(std::move(options)) {}

std::shared_ptr<OpenMap> Session::add_map(std::string name, MapFile file) {
  auto map = std::make_shared<OpenMap>();
  map->name = name;
  map->file = std::move(file);
  const std::lock_guard lock(maps_mutex_);
  maps_[std::move(name)] = map;
  return map;
}

Result<std::shared_ptr<OpenMap>> Session::find_map(std::optional<std::string_view> name) const {
  const std::shared_lock lock(maps_mutex_);
  if (maps_.empty()) {
    return Error{"no map is loaded"};
  }
  if (!name) {
    if (maps_.size() > 1) {
      return Error{"'map' is missing, and " + std::to_string(maps_.size()) + " maps are loaded"};
    }
    return maps_.begin()->second;
  }
  if (const auto found = maps_.find(*name); found != maps_.end()) {
    return found->second;
  }
  std::vector<std::string_view> names;
  names.reserve(maps_.size());
  for (const auto& entry : maps_) {
    names.emplace_back(entry.first);
  }
  return Error{unknown_name_message("map", *name, names)};
}

Status Session::answer(Json request, JsonWriter& answer) {
  return write_answer(request["id"], answer, [&] { return dispatch(*this, request, answer); });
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
