#include "server/service.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "cairnway/io/cairn.hpp"
#include "server/memory.hpp"
#include "server/percent_encoding.hpp"
#include "server/request_types.hpp"

namespace cairnway::server {
namespace {

/// Longer messages and answers than these leave no memory behind.
constexpr std::size_t small_message_bytes = std::size_t{64} << 10;
constexpr std::size_t kept_answer_bytes = std::size_t{1} << 20;
constexpr std::size_t longest_map_name = 200;
/// How far uploaded files may grow when they are decompressed.
constexpr std::uint64_t unpacking_factor = 16;

Result<Topics> read_topics(Json list) {
  if (list.is_null()) {
    return Topics().set();
  }
  if (!list.is_list()) {
    return list.mismatch("'events'", "a list");
  }
  Topics topics;
  for (const Json name : list.items()) {
    const auto topic = parse_name<Topic>(name.text().value_or(""));
    CAIRNWAY_TRY(topic);
    topics |= only(*topic);
  }
  return topics;
}

std::optional<Result<Json>> parse_if_it_fits(std::string_view text, JsonParser& parser) {
  std::optional<Result<Json>> json;
  const bool fits =
      fits_in_memory([&] { return static_cast<bool>(json.emplace(parser.parse(text))); });
  return fits ? json : std::nullopt;
}

/// Where a message runs, and what to call if it proves slow.
std::pair<Lane, std::function<void()>> placing_of(const Message& message,
                                                  const std::optional<Result<Json>>& json) {
  if (!json || !*json) {
    return {Lane::quick, nullptr};
  }
  const bool is_overtakable = message.on_overtakable && may_be_overtaken(**json);
  return {lane_for(**json), is_overtakable ? message.on_overtakable : nullptr};
}

}  // namespace

Service::Service(const Limits& limits, Scheduler& scheduler, Metrics& metrics, Executor* executor)
    : limits_(limits), metrics_(metrics), surroundings_{limits, scheduler, executor} {}

bool Service::is_full() const {
  return metrics_.buffered_bytes.load(std::memory_order_relaxed) > limits_.max_buffered_bytes;
}

void Service::submit(Message message) {
  if (is_full()) {
    refuse_as_overloaded(message);
    return;
  }
  refill_reserve();
  if (message.text.size() > small_message_bytes) {
    sort_long_message(std::move(message));
    return;
  }
  const auto workspace = workspaces_.borrow();
  const Parsed json = parse_if_it_fits(message.text, workspace->parser);
  auto [lane, on_slow] = placing_of(message, json);
  const auto run = [&](const std::atomic<bool>& out_of_time) {
    reply(message, *workspace, json, out_of_time);
  };
  if (!surroundings_.scheduler.try_run(lane, run, on_slow)) {
    queue(std::move(message), lane, std::move(on_slow));
  }
}

/// Just to see what a long message is takes long enough to need the watchdog.
void Service::sort_long_message(Message message) {
  const auto kept = std::make_shared<const Message>(std::move(message));
  const auto look = [this, kept](const std::atomic<bool>& /*out_of_time*/) {
    JsonParser parser;
    const Parsed json = parse_if_it_fits(kept->text, parser);
    if (!json) {
      kept->reply_to(refusal(HttpCode::overloaded, no_memory_message));
      free_memory();
      return;
    }
    surroundings_.scheduler.loop().post([this, kept, placing = placing_of(*kept, json)] {
      queue(*kept, placing.first, placing.second);
    });
  };
  surroundings_.scheduler.submit(
      {Lane::quick, look, [this, kept] { refuse_as_overloaded(*kept); }});
}

/// A message waits as text, which takes a fraction of the memory, and is parsed again in its turn.
void Service::queue(Message message, Lane lane, std::function<void()> on_slow) {
  const auto kept = std::make_shared<const Message>(std::move(message));
  const auto run = [this, kept](const std::atomic<bool>& out_of_time) {
    const auto workspace = workspaces_.borrow();
    reply(*kept, *workspace, parse_if_it_fits(kept->text, workspace->parser), out_of_time);
  };
  surroundings_.scheduler.submit(
      {lane, run, [this, kept] { refuse_as_overloaded(*kept); }, std::move(on_slow)});
}

void Service::refuse_as_overloaded(const Message& message) {
  JsonParser parser;
  const auto json = parser.parse(message.text.size() <= small_message_bytes ? message.text : "{}");
  const Json id = json ? (*json)["id"] : Json();
  message.reply_to(overloaded(id.is_null() ? "" : id.dump()));
}

void Service::reply(const Message& message, Workspace& workspace, const Parsed& json,
                    const std::atomic<bool>& out_of_time) {
  const Stopwatch watch;
  Caller caller{{.executor = surroundings_.executor, .cancel = &out_of_time}, message.subscriber};
  Reply reply;
  try {
    reply = reply_for(json, workspace.answer, caller);
  } catch (const std::exception& fault) {
    // One client's request must not end everybody's server.
    reply = refusal(HttpCode::failed, std::string("internal error: ") + fault.what());
  }
  metrics_.count_duration(watch.seconds());
  // An answer that was taken back may have been long too.
  const bool was_long = message.text.size() > small_message_bytes ||
                        reply.text().size() > kept_answer_bytes || reply.code == HttpCode::failed ||
                        caller.error_code == HttpCode::too_large ||
                        caller.error_code == HttpCode::overloaded;
  message.reply_to(reply);
  if (was_long) {
    workspace = {};
  }
}

Reply Service::reply_for(const Parsed& parsed, JsonWriter& out, Caller& caller) {
  if (!parsed) {
    free_memory();
    return refusal(HttpCode::overloaded, no_memory_message);
  }
  const Result<Json>& json = *parsed;
  if (!json) {
    return refusal(HttpCode::bad_request, json.error().message);
  }
  out.clear();
  if (!json->is_list()) {
    const Status status = answer(*json, out, caller);
    Reply reply = reply_with(status == Status::error ? caller.error_code : HttpCode::ok);
    reply.lent_body = out.text();
    return reply;
  }
  if (json->size() > limits_.max_batch) {
    return refusal(HttpCode::too_large, past_limit(fmt::format("a batch of {}", json->size()),
                                                   limits_.max_batch, "--max-batch"));
  }
  out.begin_list();
  for (const Json request : json->items()) {
    answer(request, out, caller);
  }
  return {.lent_body = out.end_list().text()};
}

Status Service::answer(Json request, JsonWriter& answer, Caller& caller) {
  const Status status = write_answer(request["id"], answer, [&]() -> Result<Status> {
    if (!caller.job.cancelled()) {
      auto outcome = dispatch_if_it_fits(request, answer, caller);
      if ((outcome ? *outcome : outcome.error().status) != Status::cancelled) {
        return outcome;
      }
    }
    return Error{fmt::format("stopped at the limit of {} s (--max-seconds)", limits_.max_seconds),
                 Status::out_of_budget};
  });
  metrics_.count_answer(request["type"].text().value_or(""), status);
  return status;
}

Result<Status> Service::dispatch_if_it_fits(Json request, JsonWriter& answer, Caller& caller) {
  Result<Status> outcome = Status::ok;
  if (fits_in_memory(
          [&] { return static_cast<bool>(outcome = dispatch(request, answer, caller)); })) {
    return outcome;
  }
  free_memory();
  return caller.refuse(HttpCode::overloaded, no_memory_message);
}

void Service::free_memory() {
  // Compiling the maps again must not become all that the server does.
  constexpr int pause_factor = 10;
  const std::unique_lock lock(freeing_, std::try_to_lock);
  const Clock::time_point start = Clock::now();
  if (!lock || start < next_freeing_) {
    return;
  }
  for (const Shelf* const shelf : {&lasting_, &scratch_}) {
    for (const auto& map : shelf->all()) {
      map->free_memory();
    }
  }
  next_freeing_ = start + pause_factor * (Clock::now() - start);
}

Result<Status> Service::dispatch(Json request, JsonWriter& answer, Caller& caller) {
  const auto heading = read_heading(request);
  CAIRNWAY_TRY(heading);
  const std::string_view type = heading->type;
  if (type == "load") {
    return load(Request(request), answer, caller);
  }
  if (type == "maps") {
    return list_maps(request, answer);
  }
  if (type == "subscribe" || type == "unsubscribe") {
    return change_subscription(*heading, request, answer, caller);
  }
  Shelf& shelf = shelf_for(heading->map);
  if (type == "unload") {
    CAIRNWAY_TRY(check_own_fields(request, {}));
    Result<Status> status = Status::ok;
    with_reserve([&] { status = shelf.unload(heading->map, caller); });
    return status;
  }
  const auto map = shelf.find(heading->map);
  CAIRNWAY_TRY(map);
  return (*map)->answer(type, request, answer, caller);
}

Shelf& Service::shelf_for(std::optional<std::string_view> name) {
  return name && is_scratch(*name) ? scratch_ : lasting_;
}

Result<Status> Service::load(const Request& request, JsonWriter& answer, Caller& caller) {
  const SessionOptions options{.allow_files = false,
                               .limits = {unpacking_factor * limits_.max_body_bytes,
                                          static_cast<std::int64_t>(limits_.max_map_size)},
                               .job = caller.job};
  const auto order = read_load_order(request, options);
  CAIRNWAY_TRY(order);
  if (order->name.empty() || order->name.size() > longest_map_name) {
    return Error{fmt::format("a map's name must have from 1 to {} bytes", longest_map_name)};
  }
  if (is_scratch(order->name) && caller.subscriber == nullptr) {
    return Error{"a map whose name begins with '~' can be loaded only over a WebSocket"};
  }
  const auto copy = [this](std::string_view name) -> Result<MapFile> {
    const auto original = shelf_for(name).find(name);
    CAIRNWAY_TRY(original);
    return copy_of((*original)->read()->file);
  };
  auto file = order->copy ? copy(*order->copy) : read_map(request, options);
  CAIRNWAY_TRY(file);
  return shelf_for(order->name).load(*order, *std::move(file), answer, caller);
}

Result<Status> Service::list_maps(Json request, JsonWriter& answer) {
  CAIRNWAY_TRY(check_maps_request(request));
  answer.key("maps").begin_list();
  for (const auto& map : lasting_.all()) {
    write_listed_map(*map->read(), answer);
  }
  answer.end_list().field("max_body_bytes", limits_.max_body_bytes);
  return Status::ok;
}

Result<Status> Service::change_subscription(const Heading& heading, Json request,
                                            JsonWriter& answer, Caller& caller) {
  if (caller.subscriber == nullptr) {
    return Error{quote(heading.type) + " needs a WebSocket: connect to /v1/socket"};
  }
  CAIRNWAY_TRY(check_own_fields(request, {&events_field, 1}));
  const auto topics = read_topics(request[events_field.name]);
  CAIRNWAY_TRY(topics);
  Shelf& shelf = shelf_for(heading.map);
  if (heading.type == "subscribe") {
    return shelf.subscribe(heading.map, *topics, answer, *caller.subscriber);
  }
  const auto map = shelf.find(heading.map);
  CAIRNWAY_TRY(map);
  (*map)->audience()->drop_topics(*caller.subscriber, *topics);
  return Status::ok;
}

void Service::forget(Subscriber& subscriber) {
  lasting_.forget(subscriber);
  scratch_.forget(subscriber);
}

void Service::download(std::string name, const ReplyTo& reply_to) {
  if (is_full()) {
    reply_to(overloaded());
    return;
  }
  surroundings_.scheduler.submit({
      .lane = Lane::bulk,
      .run = [this, name = std::move(name),
              reply_to](const std::atomic<bool>&) { reply_to(cairn_file_of(name)); },
      .refuse = [reply_to] { reply_to(overloaded()); },
  });
}

Reply Service::cairn_file_of(const std::string& name) {
  const auto served = shelf_for(name).find(name);
  if (!served) {
    return refusal(HttpCode::not_found, served.error().message);
  }
  const Replicas::Lease map = (*served)->read();
  Result<std::string> bytes = std::string();
  if (!fits_in_memory([&] { return static_cast<bool>(bytes = cairn_bytes(map->file)); })) {
    return refusal(HttpCode::overloaded, no_memory_message);
  }
  if (!bytes) {
    return refusal(HttpCode::too_large, bytes.error().message);
  }
  return {HttpCode::ok, *std::move(bytes), "application/octet-stream",
          fmt::format("Cairnway-Revision: {}\r\nCache-Control: no-store\r\n"
                      "Content-Disposition: attachment; filename*=UTF-8''{}.cairn\r\n",
                      map->revision(), percent_encoded(name))};
}

void Service::write_metrics(Exposition& out) {
  const auto maps = lasting_.all();
  const auto for_each_map = [&](std::string_view name, std::string_view help, auto measure) {
    out.describe(name, "gauge", help);
    for (const auto& map : maps) {
      out.add(measure(*map), {{"map", map->name()}});
    }
  };
  for_each_map("map_revision", "The revision of each map.",
               [](const ServedMap& map) { return map.read()->revision(); });
  for_each_map("map_replicas", "The copies of each map that are in memory.",
               [](const ServedMap& map) { return map.replica_count(); });
  for_each_map("map_subscribers", "The subscribers of each map.",
               [](const ServedMap& map) { return map.audience()->count(Topics().set()); });
  out.describe("scratch_maps", "gauge", "Maps that last only while a WebSocket uses them.");
  out.add(scratch_.all().size());
  for (const bool running : {true, false}) {
    out.describe(running ? "requests_running" : "requests_waiting", "gauge", "By lane.");
    for (const std::string_view lane : EnumNames<Lane>::values) {
      const Scheduler::Load load = surroundings_.scheduler.load_of(*from_name<Lane>(lane));
      out.add(running ? load.running : load.waiting, {{"lane", lane}});
    }
  }
}

}  // namespace cairnway::server
