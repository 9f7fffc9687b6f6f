#include "server/maps/served_map.hpp"

#include <utility>

#include "protocol/answering.hpp"
#include "server/maps/size_checks.hpp"
#include "server/memory.hpp"

namespace cairnway::server {
namespace {

/// The fields that say which index a `prepare` request is for.
std::string index_asked_for(const Handler& handler, const Request& request) {
  std::string fields;
  for (const Field& field : handler.fields) {
    fields += request[field.name].dump() + ",";
  }
  return fields;
}

Event edit_event(const OpenMap& map, std::string_view request) {
  JsonWriter event;
  event.begin_object().field("event", "edit").field("map", map.name);
  event.field("revision", map.revision()).key("request").raw(request);
  return {.text = std::string(event.end_object().text()), .revision = map.revision()};
}

}  // namespace

Error not_saved(const Error& cause, Caller& caller) {
  return caller.refuse(HttpCode::not_saved,
                       "the change was not made, because it could not be saved: " + cause.message);
}

ServedMap::ServedMap(std::shared_ptr<Replica> first, Journal journal,
                     std::shared_ptr<Audience> audience, const Surroundings& surroundings)
    : name_(first->map.name),
      kind_(first->map.file.kind()),
      surroundings_(surroundings),
      replicas_(std::make_shared<Replicas>(std::move(first), surroundings.executor)),
      audience_(std::move(audience)),
      crowds_(std::make_shared<SharedCrowds>(replicas_, audience_, surroundings.scheduler,
                                             surroundings.limits)),
      planners_(replicas_),
      journal_(std::move(journal)) {}

Result<Status> ServedMap::answer(std::string_view type, Json request, JsonWriter& answer,
                                 Caller& caller) {
  const Request fields(request);
  if (type == "crowd-run") {
    return crowds_->run(fields, answer);
  }
  const auto handler = checked_handler(type, request, kind_);
  CAIRNWAY_TRY(handler);
  if (type == "prepare") {
    return prepare(**handler, fields, answer, caller);
  }
  if ((*handler)->changes_map) {
    return edit(**handler, fields, answer, caller);
  }
  // Once a crowd has changed it is too late to refuse, so only its tracks are cut short.
  const bool has_room = answer.position() <= surroundings_.limits.max_answer_bytes;
  if (type.starts_with("crowd") && has_room && !fields.has("tracks")) {
    return crowds_->answer(**handler, fields, answer, caller);
  }
  return within_answer_limit(answer, surroundings_.limits, caller,
                             [&] { return query(**handler, fields, answer, caller); });
}

Result<Status> ServedMap::query(const Handler& handler, const Request& request, JsonWriter& answer,
                                Caller& caller) {
  if (handler.type.starts_with("crowd")) {
    return crowds_->answer(handler, request, answer, caller);
  }
  CAIRNWAY_TRY(check_place_count(handler, request, surroundings_.limits, caller));
  const auto run = [&](OpenMap& map) -> Result<Status> {
    CAIRNWAY_TRY(check_blocked_area(request, map.file, surroundings_.limits, caller));
    if (handler.type == "matrix") {
      CAIRNWAY_TRY(check_matrix_size(request, map.file, surroundings_.limits, caller));
    }
    return run_handler(handler, {request, map, answer, caller.job});
  };
  if (request.has("planner")) {
    return planners_.use(run);
  }
  for (;; repair()) {
    const Replicas::Lease map = read();
    if (map->damage == Damage::none) {
      return run(*map);
    }
  }
}

Result<Status> ServedMap::edit(const Handler& handler, const Request& request, JsonWriter& answer,
                               Caller& caller) {
  std::string text = request.json().dump();
  const std::lock_guard lock(writing_);
  CAIRNWAY_TRY(check_not_retired());
  auto draft = replicas_->draft();
  CAIRNWAY_TRY(draft);
  OpenMap& map = (*draft)->map;
  const std::uint64_t size_before = size_of(map.file);
  const Stopwatch watch;
  // Only a mesh's edit can take far more than a pass over the map, and be stopped without a trace.
  const Job job = kind_ == MapKind::mesh ? caller.job : Job{surroundings_.executor};
  auto status = run_handler(handler, {request, map, answer, job});
  if (!status) {
    replicas_->put_back(*std::move(draft));
    return status;
  }

  // From here on a failure discards the draft, and the edit with it.
  if (size_of(map.file) > size_before) {
    CAIRNWAY_TRY(check_map_size(map.file, surroundings_.limits, caller));
  }
  Event event = edit_event(map, text);
  require_reserve();
  if (const auto saved = journal_.record(map, text, watch.seconds()); !saved) {
    return not_saved(saved.error(), caller);
  }
  finish_with_reserve([&] {
    replicas_->publish_edit(*std::move(draft), std::move(text));
    audience_->tell(only(Topic::edits), std::move(event));
  });
  planners_.keep_up();
  crowds_->keep_up();
  return status;
}

Result<Status> ServedMap::prepare(const Handler& handler, const Request& request,
                                  JsonWriter& answer, Caller& caller) {
  const std::lock_guard only_one(preparing_);
  const std::string index = index_asked_for(handler, request);
  const std::uint64_t most = surroundings_.limits.max_indexes;
  if (prepared_for_.size() >= most && !prepared_for_.contains(index)) {
    return caller.refuse(HttpCode::too_large,
                         past_limit("the number of indexes of this map", most, "--max-indexes"));
  }
  // Edits go on while the index is built, and are applied to its replica afterwards.
  auto follower = replicas_->follow();
  CAIRNWAY_TRY(follower);
  OpenMap& map = (*follower)->map;
  const Stopwatch watch;
  auto status = run_handler(handler, {request, map, answer, caller.job});
  CAIRNWAY_TRY(status);
  const double seconds = watch.seconds();
  CAIRNWAY_TRY(replicas_->catch_up(**follower));

  const std::lock_guard lock(writing_);
  CAIRNWAY_TRY(check_not_retired());
  CAIRNWAY_TRY(replicas_->catch_up(**follower));
  require_reserve();
  if (const auto saved = journal_.record(map, request.json().dump(), seconds); !saved) {
    return not_saved(saved.error(), caller);
  }
  finish_with_reserve([&] {
    replicas_->replace_all(*std::move(follower));
    prepared_for_.insert(index);
  });
  return status;
}

void ServedMap::repair() {
  const std::lock_guard lock(writing_);
  // The damaged replica may hold all the rest until its successor is made.
  with_reserve([this] { replicas_->repair(); });
}

void ServedMap::free_memory() {
  planners_.let_go();
  crowds_->keep_up();
  const std::unique_lock lock(writing_, std::try_to_lock);
  if (!lock) {
    return;
  }
  replicas_->drop_spares();
  // A grid keeps what it has compiled for many kinds of unit, and a copy starts without.
  if (kind_ == MapKind::grid) {
    fits_in_memory([this] {
      if (auto copy = replicas_->follow()) {
        replicas_->replace_all(*std::move(copy));
      }
      return true;
    });
  }
}

void ServedMap::fold_log() {
  const std::lock_guard lock(writing_);
  journal_.fold(*read());
}

Result<> ServedMap::check_not_retired() const {
  if (is_retired_) {
    return Error{"the map " + quote(name_) + " has just been replaced or unloaded"};
  }
  return {};
}

void ServedMap::between_changes(FunctionRef<void()> action) {
  const std::lock_guard lock(writing_);
  action();
}

Result<> ServedMap::retire(FunctionRef<Result<>()> save) {
  const std::lock_guard lock(writing_);
  CAIRNWAY_TRY(save());
  is_retired_ = true;
  crowds_->retire();
  return {};
}

}  // namespace cairnway::server
