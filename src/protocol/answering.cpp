#include "protocol/answering.hpp"

#include <array>
#include <new>

#include "protocol/damage.hpp"
#include "protocol/load.hpp"

namespace cairnway {
namespace {

void write_id(Json id, JsonWriter& answer) {
  if (id.type() == Json::Type::integer && id.integer()) {
    answer.field("id", *id.integer());
  } else if (id.is_text()) {
    answer.field("id", *id.text());
  } else if (!id.is_null()) {
    answer.key("id").raw(id.dump());
  }
}

Result<Status> answer_or_note_damage(const Handler& handler, Call& call) {
  try {
    return handler.answer(call);
  } catch (const std::bad_alloc&) {
    note_damage(handler, call.map);
    throw;
  }
}

}  // namespace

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

Result<Heading> read_heading(Json request) {
  if (!request.is_object()) {
    return request.mismatch("a request", "an object");
  }
  const Request fields(request);
  Heading heading;
  CAIRNWAY_TRY(fields.require("type"));
  CAIRNWAY_TRY(fields.read("type", heading.type));
  CAIRNWAY_TRY(fields.read("map", heading.map));
  return heading;
}

Result<> check_own_fields(Json request, std::span<const Field> fields) {
  std::vector<std::string_view> known = {"type", "id", "map"};
  for (const Field& field : fields) {
    known.push_back(field.name);
  }
  return check_members(request, known);
}

Result<const Handler*> checked_handler(std::string_view type, Json request, MapKind kind) {
  auto handler = find_handler(type, kind);
  CAIRNWAY_TRY(handler);
  CAIRNWAY_TRY(check_fields(request, **handler));
  return handler;
}

Result<Status> run_handler(const Handler& handler, Call call) {
  const bool describes = handler.type == "info";
  if (describes) {
    write_file_info(call.map, call.answer);
  }
  auto status = answer_or_note_damage(handler, call);
  if (call.map.always_names_revision || describes || handler.type == "edit") {
    call.answer.field("revision", call.map.revision());
  }
  if (call.elapsed_us) {
    call.answer.field("elapsed_us", *call.elapsed_us);
  }
  return status;
}

Result<Status> describe_map(OpenMap& map, JsonWriter& answer, const Job& job) {
  return run_handler(**find_handler("info", map.file.kind()), {Request(Json()), map, answer, job});
}

Result<> check_maps_request(Json request) {
  return check_members(request, std::to_array<std::string_view>({"type", "id"}));
}

void write_listed_map(const OpenMap& map, JsonWriter& answer) {
  answer.begin_object().field("map", map.name).field("kind", name_of(map.file.kind()));
  answer.field("revision", map.revision()).end_object();
}

}  // namespace cairnway
