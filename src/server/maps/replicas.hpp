#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/job.hpp"
#include "cairnway/core/result.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::server {

/// One copy of a served map.
struct Replica {
  /// Makes it hold `file`, at the revision of the map that it is a copy of or else at its own.
  void assign(std::string name, MapFile file, std::optional<std::uint64_t> revision = {});

  OpenMap map;
  std::atomic<unsigned> readers = 0;
  /// The edit requests that it has yet to apply, and their size. Its `Replicas` guards them.
  std::deque<std::shared_ptr<const std::string>> missed;
  std::size_t missed_bytes = 0;
};

/// Applies a request that has changed an equal map before.
Result<> replay(OpenMap& map, std::string_view request, Executor* executor);

/// The copies of one map. Queries read the current one, which never changes, so they neither wait
/// nor make an edit wait. An edit changes a copy that nobody reads, which then becomes current.
/// This is the Left-Right scheme (Ramalhete and Correia, 2015), except that it makes a further copy
/// instead of waiting for readers.
class Replicas {
 public:
  /// Keeps a replica as it is.
  class Lease {
   public:
    explicit Lease(std::shared_ptr<Replica> replica) : replica_(std::move(replica)) {
      ++replica_->readers;
    }
    Lease(const Lease&) = delete;
    ~Lease() { --replica_->readers; }

    OpenMap& operator*() const { return replica_->map; }
    OpenMap* operator->() const { return &replica_->map; }

   private:
    std::shared_ptr<Replica> replica_;
  };

  Replicas(std::shared_ptr<Replica> first, Executor* executor)
      : executor_(executor), current_(std::move(first)) {}

  Lease read() const;

  /// A private copy of the current replica, which is told of each later edit.
  Result<std::shared_ptr<Replica>> follow();
  std::size_t edits_missed_by(const Replica& replica) const;
  /// Applies the edits that it has missed. The caller has it to itself.
  Result<> catch_up(Replica& replica);
  std::size_t count() const;

  // One writer at a time calls the rest.

  /// An equal of the current replica that nobody else uses.
  Result<std::shared_ptr<Replica>> draft();
  /// Takes back a draft that has not been changed.
  void put_back(std::shared_ptr<Replica> draft);
  /// Makes current a draft to which `edit` has been applied.
  void publish_edit(std::shared_ptr<Replica> draft, std::string edit);
  /// Makes current a follower that has caught up, such as one with a new index, and drops the
  /// spares.
  void replace_all(std::shared_ptr<Replica> follower);
  void drop_spares() { spares_.clear(); }
  /// Replaces the current replica if its caches are damaged.
  void repair();

 private:
  Result<std::shared_ptr<Replica>> follow(FunctionRef<Result<MapFile>(const MapFile&)> copy);
  std::shared_ptr<Replica> take_idle_spare();

  Executor* executor_;
  mutable std::mutex mutex_;
  std::shared_ptr<Replica> current_;
  /// Those that were current before, the latest last.
  std::vector<std::shared_ptr<Replica>> spares_;
  /// Every replica that is told of edits.
  std::vector<std::weak_ptr<Replica>> all_ = {current_};
};

/// A replica for requests that keep state beside a map, such as planners and crowds, and so must
/// always meet the same one. It is made at their first request, and catches up before each.
class Anchor {
 public:
  /// `on_loss` is called when the replica is dropped, and the state with it.
  explicit Anchor(
      std::shared_ptr<Replicas> replicas, std::function<void()> on_loss = [] {})
      : replicas_(std::move(replicas)), on_loss_(std::move(on_loss)) {}

  /// Calls `use` on a map that has every edit so far. Several may run side by side.
  Result<Status> use(FunctionRef<Result<Status>(OpenMap&)> use);
  /// Catches up if it is far behind and not in use, so that edits do not pile up unread.
  void keep_up();
  /// Drops the replica, unless it is in use.
  void let_go();

 private:
  Result<> bring_up_to_date();
  void drop_if_damaged();

  std::shared_ptr<Replicas> replicas_;
  std::function<void()> on_loss_;
  std::shared_mutex mutex_;
  std::shared_ptr<Replica> replica_;
};

}  // namespace cairnway::server
