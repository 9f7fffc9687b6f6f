#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "protocol/handler.hpp"
#include "server/caller.hpp"
#include "server/maps/audience.hpp"
#include "server/maps/replicas.hpp"
#include "server/scheduler.hpp"

namespace cairnway::server {

/// The fields of `crowd-run`.
std::vector<Field> crowd_run_fields();

/// The crowds of a served map. It steps those that run, and tells subscribers what has changed.
class SharedCrowds : public std::enable_shared_from_this<SharedCrowds> {
 public:
  SharedCrowds(std::shared_ptr<Replicas> replicas, std::shared_ptr<Audience> audience,
               Scheduler& scheduler, const Limits& limits);

  /// Answers any of the protocol's crowd requests.
  Result<Status> answer(const Handler& handler, const Request& request, JsonWriter& answer,
                        Caller& caller);
  /// Answers `crowd-run`.
  Result<Status> run(const Request& request, JsonWriter& answer);
  void keep_up() { anchor_.keep_up(); }
  /// Ends the stepping and the events, since the map has been replaced or removed.
  void retire();

 private:
  /// What the server knows of a crowd beside its agents. A request holds the mutex throughout, so
  /// events go out in the order of the changes.
  struct Stage {
    std::mutex mutex;
    std::string last_event;
    /// Each `crowd-run` raises this, which ends the clock before it.
    std::uint64_t clock = 0;
    /// These are guarded by the mutex of the whole.
    std::size_t size = 0;
    std::size_t users = 0;
    bool exists = false;
  };
  /// The next step of a crowd that runs.
  struct Tick {
    std::weak_ptr<SharedCrowds> crowds;
    std::string name;
    std::uint64_t clock = 0;
    double dt = 0;
    Clock::duration period;
    Clock::time_point due;
  };
  class Turn;

  Result<> check_room(const Handler& handler, const Request& request, Caller& caller);
  void take_note(Turn& turn, OpenMap& map, const Request& request);
  void announce(Turn& turn, OpenMap& map);
  void note_loss();
  void tell(Event event);
  void schedule(Tick tick);
  void step(const Tick& tick, const std::atomic<bool>& out_of_time);

  const std::string map_name_;
  Anchor anchor_;
  std::shared_ptr<Audience> audience_;
  Scheduler& scheduler_;
  const Limits& limits_;

  std::mutex mutex_;
  std::map<std::string, Stage> stages_;
  std::atomic<std::uint64_t> clocks_started_ = 0;
  std::atomic<bool> is_retired_ = false;
};

}  // namespace cairnway::server
