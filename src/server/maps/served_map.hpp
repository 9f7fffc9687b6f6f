#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "protocol/handler.hpp"
#include "server/caller.hpp"
#include "server/maps/audience.hpp"
#include "server/maps/journal.hpp"
#include "server/maps/replicas.hpp"
#include "server/maps/shared_crowds.hpp"

namespace cairnway::server {

/// What all the maps of a server share.
struct Surroundings {
  const Limits& limits;
  Scheduler& scheduler;
  Executor* executor = nullptr;
};

/// The refusal of a change that the store could not take.
Error not_saved(const Error& cause, Caller& caller);

/// A map on a server. A change is saved, then shown to queries, then told to subscribers, and only
/// then acknowledged.
class ServedMap {
 public:
  ServedMap(std::shared_ptr<Replica> first, Journal journal, std::shared_ptr<Audience> audience,
            const Surroundings& surroundings);

  const std::string& name() const { return name_; }
  const std::shared_ptr<Audience>& audience() const { return audience_; }
  Replicas::Lease read() const { return replicas_->read(); }
  std::size_t replica_count() const { return replicas_->count(); }

  /// Answers any request that is addressed to a loaded map.
  Result<Status> answer(std::string_view type, Json request, JsonWriter& answer, Caller& caller);
  /// Calls `action` while no change is under way.
  void between_changes(FunctionRef<void()> action);
  /// Drops what can be made again: spare replicas, planners and a grid's caches.
  void free_memory();
  /// As `Journal::fold`.
  void fold_log();
  /// Calls `save`, between two changes. If that succeeds, the map takes no more.
  Result<> retire(FunctionRef<Result<>()> save);

 private:
  Result<Status> query(const Handler& handler, const Request& request, JsonWriter& answer,
                       Caller& caller);
  Result<Status> edit(const Handler& handler, const Request& request, JsonWriter& answer,
                      Caller& caller);
  Result<Status> prepare(const Handler& handler, const Request& request, JsonWriter& answer,
                         Caller& caller);
  void repair();
  Result<> check_not_retired() const;

  const std::string name_;
  const MapKind kind_;
  const Surroundings& surroundings_;
  const std::shared_ptr<Replicas> replicas_;
  const std::shared_ptr<Audience> audience_;
  const std::shared_ptr<SharedCrowds> crowds_;
  Anchor planners_;

  /// Held for a whole `prepare`, so that one does not lose the index of another.
  std::mutex preparing_;
  std::set<std::string> prepared_for_;

  std::mutex writing_;
  Journal journal_;
  bool is_retired_ = false;
};

}  // namespace cairnway::server
