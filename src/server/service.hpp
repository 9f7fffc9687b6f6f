#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/pool.hpp"
#include "protocol/answering.hpp"
#include "server/maps/shelf.hpp"
#include "server/message.hpp"
#include "server/metrics.hpp"
#include "server/scheduler.hpp"

namespace cairnway::server {

/// The server's maps, and the requests on them. It knows nothing of HTTP but its statuses.
class Service {
 public:
  Service(const Limits& limits, Scheduler& scheduler, Metrics& metrics, Executor* executor);

  /// The maps that are listed and saved.
  Shelf& lasting_maps() { return lasting_; }

  void submit(Message message);
  /// Replies with the map as a `.cairn` file.
  void download(std::string name, const ReplyTo& reply_to);
  /// Called when a WebSocket has closed and all its messages have been answered.
  void forget(Subscriber& subscriber);
  /// Whether more bytes are buffered than the limit allows.
  bool is_full() const;
  void write_metrics(Exposition& out);

 private:
  /// Empty if the message did not fit in memory.
  using Parsed = std::optional<Result<Json>>;
  /// Memory that small messages reuse.
  struct Workspace {
    JsonParser parser;
    JsonWriter answer;
  };

  void queue(Message message, Lane lane, std::function<void()> on_slow);
  void sort_long_message(Message message);
  void refuse_as_overloaded(const Message& message);
  void reply(const Message& message, Workspace& workspace, const Parsed& json,
             const std::atomic<bool>& out_of_time);
  Reply reply_for(const Parsed& parsed, JsonWriter& out, Caller& caller);
  Status answer(Json request, JsonWriter& answer, Caller& caller);
  Result<Status> dispatch_if_it_fits(Json request, JsonWriter& answer, Caller& caller);
  Result<Status> dispatch(Json request, JsonWriter& answer, Caller& caller);
  Result<Status> load(const Request& request, JsonWriter& answer, Caller& caller);
  Result<Status> list_maps(Json request, JsonWriter& answer);
  Result<Status> change_subscription(const Heading& heading, Json request, JsonWriter& answer,
                                     Caller& caller);
  Reply cairn_file_of(const std::string& name);
  void free_memory();
  Shelf& shelf_for(std::optional<std::string_view> name);

  const Limits& limits_;
  Metrics& metrics_;
  Surroundings surroundings_;
  Shelf lasting_{surroundings_, Shelf::Kind::lasting};
  Shelf scratch_{surroundings_, Shelf::Kind::scratch};
  Pool<Workspace> workspaces_;

  std::mutex freeing_;
  Clock::time_point next_freeing_;
};

/// Whether a map of this name lasts only while a WebSocket uses it.
inline bool is_scratch(std::string_view name) {
  return name.starts_with('~');
}

}  // namespace cairnway::server
