#include "server/maps/shared_crowds.hpp"

#include <algorithm>
#include <utility>

#include "protocol/answering.hpp"
#include "protocol/crowd/open_crowd.hpp"
#include "server/memory.hpp"

namespace cairnway::server {
namespace {

constexpr double default_rate = 20;
constexpr double highest_rate = 120;

Result<std::string> crowd_named_in(const Request& request) {
  std::string name = "crowd";
  CAIRNWAY_TRY(request.read("crowd", name));
  return name;
}

/// Writes the answer to a `crowd-step`: of one step if there is a `dt`, or else of none.
Result<Status> ask_for_step(OpenMap& map, const std::string& crowd, std::optional<double> dt,
                            JsonWriter& answer, const Job& job) {
  JsonWriter request;
  request.begin_object().field("crowd", crowd);
  if (dt) {
    request.field("dt", *dt).field("summary", true);
  } else {
    request.field("steps", 0);
  }
  JsonParser parser;
  const auto json = parser.parse(request.end_object().text());
  CAIRNWAY_TRY(json);
  return run_handler(**find_handler("crowd-step", map.file.kind()),
                     {Request(*json), map, answer, job});
}

JsonWriter begin_crowd_event(std::string_view kind, std::string_view map, std::string_view crowd) {
  JsonWriter event;
  event.begin_object().field("event", kind).field("map", map).field("crowd", crowd);
  return event;
}

Event crowd_drop_event(std::string_view map, std::string_view crowd) {
  return {std::string(begin_crowd_event("crowd-drop", map, crowd).end_object().text())};
}

}  // namespace

/// Has one crowd to itself. The stage of a crowd that does not exist goes with its last user.
class SharedCrowds::Turn {
 public:
  Turn(SharedCrowds& crowds, std::string crowd) : name(std::move(crowd)), crowds_(crowds) {
    {
      const std::lock_guard lock(crowds_.mutex_);
      stage = &crowds_.stages_[name];
      ++stage->users;
    }
    stage->mutex.lock();
  }
  Turn(const Turn&) = delete;

  ~Turn() {
    stage->mutex.unlock();
    const std::lock_guard lock(crowds_.mutex_);
    if (--stage->users == 0 && !stage->exists) {
      crowds_.stages_.erase(name);
    }
  }

  const std::string name;
  Stage* stage = nullptr;

 private:
  SharedCrowds& crowds_;
};

std::vector<Field> crowd_run_fields() {
  return {{"crowd", Syntax::text, "NAME", "Which of the map's crowds"},
          {"rate", Syntax::number, "N", "Steps a second (default: 20); 0 stops it"},
          {"dt", Syntax::number, "TIME", "The length of each step (default: 1 / rate)"}};
}

SharedCrowds::SharedCrowds(std::shared_ptr<Replicas> replicas, std::shared_ptr<Audience> audience,
                           Scheduler& scheduler, const Limits& limits)
    : map_name_(replicas->read()->name),
      anchor_(std::move(replicas), [this] { note_loss(); }),
      audience_(std::move(audience)),
      scheduler_(scheduler),
      limits_(limits) {}

Result<Status> SharedCrowds::answer(const Handler& handler, const Request& request,
                                    JsonWriter& answer, Caller& caller) {
  auto name = crowd_named_in(request);
  CAIRNWAY_TRY(name);
  Turn turn(*this, *std::move(name));
  CAIRNWAY_TRY(check_room(handler, request, caller));
  return anchor_.use([&](OpenMap& map) {
    auto status = run_handler(handler, {request, map, answer, caller.job});
    // The crowd has changed, so it is too late to refuse.
    with_reserve([&] { take_note(turn, map, request); });
    return status;
  });
}

Result<> SharedCrowds::check_room(const Handler& handler, const Request& request, Caller& caller) {
  const bool replaces = handler.type == "crowd" || handler.type == "crowd-restore";
  if (!replaces && handler.type != "crowd-add") {
    return {};
  }
  const std::string own = *crowd_named_in(request);
  // How many a saved state holds shows only when it is read, but its size is limited too.
  std::size_t total = std::max<std::size_t>(request["agents"].size() + request["obstacles"].size(),
                                            request.has("state") ? 1 : 0);
  const std::lock_guard lock(mutex_);
  for (const auto& [name, stage] : stages_) {
    total += replaces && name == own ? 0 : stage.size;
  }
  if (total > limits_.max_agents) {
    return caller.refuse(HttpCode::too_large, past_limit("the number of agents on this map",
                                                         limits_.max_agents, "--max-agents"));
  }
  return {};
}

void SharedCrowds::take_note(Turn& turn, OpenMap& map, const Request& request) {
  const auto open = map.attachments.get<OpenCrowds>().find(request);
  const bool exists = static_cast<bool>(open);
  std::unique_lock lock(mutex_);
  const bool existed = std::exchange(turn.stage->exists, exists);
  turn.stage->size = exists ? (*open)->crowd.size() : 0;
  lock.unlock();
  if (exists) {
    announce(turn, map);
  } else if (existed) {
    turn.stage->clock = 0;
    turn.stage->last_event.clear();
    tell(crowd_drop_event(map_name_, turn.name));
  }
}

void SharedCrowds::announce(Turn& turn, OpenMap& map) {
  std::string& last_event = turn.stage->last_event;
  if (audience_->count(only(Topic::agents)) == 0) {
    last_event.clear();
    return;
  }
  JsonWriter event = begin_crowd_event("agents", map_name_, turn.name);
  const std::string subject(event.text());
  if (ask_for_step(map, turn.name, {}, event, {}) && event.end_object().text() != last_event) {
    last_event = event.text();
    tell({last_event, subject});
  }
}

/// The crowds have gone with their replica, which ran out of memory.
void SharedCrowds::note_loss() {
  const std::lock_guard lock(mutex_);
  for (auto& [name, stage] : stages_) {
    stage.size = 0;
    if (std::exchange(stage.exists, false) && !is_retired_) {
      audience_->tell(only(Topic::agents), crowd_drop_event(map_name_, name));
    }
  }
  std::erase_if(stages_, [](const auto& entry) { return entry.second.users == 0; });
}

void SharedCrowds::tell(Event event) {
  const std::lock_guard lock(mutex_);
  if (!is_retired_) {
    with_reserve([&] { audience_->tell(only(Topic::agents), std::move(event)); });
  }
}

void SharedCrowds::retire() {
  const std::lock_guard lock(mutex_);
  is_retired_ = true;
}

Result<Status> SharedCrowds::run(const Request& request, JsonWriter& answer) {
  CAIRNWAY_TRY(check_own_fields(request.json(), crowd_run_fields()));
  auto name = crowd_named_in(request);
  CAIRNWAY_TRY(name);
  double rate = default_rate;
  CAIRNWAY_TRY(request.read("rate", rate));
  if (rate != 0 && (rate < 1 || rate > highest_rate)) {
    return request["rate"].mismatch("'rate'", "0, or from 1 to 120");
  }
  const double period = rate > 0 ? 1 / rate : 1;
  double dt = period;
  CAIRNWAY_TRY(request.read("dt", dt));
  CAIRNWAY_TRY(Crowd::check_dt(dt));

  Turn turn(*this, *std::move(name));
  return anchor_.use([&](OpenMap& map) -> Result<Status> {
    CAIRNWAY_TRY(map.attachments.get<OpenCrowds>().find(request));
    turn.stage->clock = ++clocks_started_;
    if (rate > 0) {
      schedule(
          {weak_from_this(), turn.name, turn.stage->clock, dt, duration_of(period), Clock::now()});
    }
    answer.field("rate", rate).field("revision", map.revision());
    return Status::ok;
  });
}

void SharedCrowds::schedule(Tick tick) {
  // A crowd that cannot keep up runs slower, instead of hurrying afterwards.
  tick.due = std::max(tick.due + tick.period, Clock::now());
  scheduler_.loop().post_at(tick.due, [tick] {
    const std::shared_ptr<SharedCrowds> crowds = tick.crowds.lock();
    if (crowds && !crowds->is_retired_) {
      crowds->scheduler_.submit({
          .lane = Lane::crowds,
          .run = [=](const std::atomic<bool>& out_of_time) { crowds->step(tick, out_of_time); },
          .refuse = [=] { crowds->schedule(tick); },
      });
    }
  });
}

void SharedCrowds::step(const Tick& tick, const std::atomic<bool>& out_of_time) {
  Turn turn(*this, tick.name);
  if (turn.stage->clock != tick.clock) {
    return;
  }
  const auto step_once = [&](OpenMap& map) {
    JsonWriter unheard;
    auto status = ask_for_step(map, tick.name, tick.dt, unheard, {.cancel = &out_of_time});
    announce(turn, map);
    if (!status) {
      JsonWriter event = begin_crowd_event("crowd-stop", map_name_, tick.name);
      tell({std::string(event.field("message", status.error().message).end_object().text())});
    }
    return status;
  };
  bool has_stepped = false;
  const bool fitted =
      fits_in_memory([&] { return has_stepped = static_cast<bool>(anchor_.use(step_once)); });
  // If a lack of memory has cost the crowd, the next step says so.
  if (has_stepped || !fitted) {
    schedule(tick);
  }
}

}  // namespace cairnway::server
