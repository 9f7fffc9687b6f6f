#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/names.hpp"
#include "server/event_loop.hpp"
#include "server/options.hpp"

namespace cairnway {
namespace server {

/// Each lane has its own places to run and to wait, so work in one cannot crowd out another's.
/// No task starts in `overtime`: quick ones that prove long are moved there.
enum class Lane : std::uint8_t { quick, bulk, edits, crowds, overtime };

}  // namespace server

template <>
struct EnumNames<server::Lane> {
  static constexpr std::string_view what = "lane";
  static constexpr auto values =
      std::to_array<std::string_view>({"quick", "bulk", "edits", "crowds", "overtime"});
};

namespace server {

/// Something to do for a client. Either `run` or `refuse` is called, once.
struct Task {
  Lane lane = Lane::quick;
  /// The flag is set at the time limit.
  std::function<void(const std::atomic<bool>& out_of_time)> run;
  /// Called if there is no room to wait, or if it has waited for the time limit.
  std::function<void()> refuse;
  /// If there is one, it is called once `run` has gone on for `Scheduler::slow`. It must not block.
  std::function<void()> on_slow;
};

/// Runs a task on the thread that read its request, since handing it to another costs more than
/// finding a path. A watchdog sees when one runs long, and adds a thread to the loop until it ends.
class Scheduler {
 public:
  static constexpr auto tick = std::chrono::milliseconds(2);
  static constexpr auto longest_quick = std::chrono::milliseconds(20);
  static constexpr auto slow = std::chrono::milliseconds(100);

  /// What `Task::run` does.
  using Work = FunctionRef<void(const std::atomic<bool>& out_of_time)>;

  /// How many tasks a lane has.
  struct Load {
    std::size_t running = 0;
    std::size_t waiting = 0;
  };

  Scheduler(EventLoop& loop, unsigned threads, const Limits& limits);

  /// Runs the loop on the server's threads, and is their watchdog, until the loop stops.
  void run();
  /// Runs the task on this thread, which must be one of the loop's, or queues or refuses it.
  void submit(Task task);
  /// The same without the cost of a `Task`, if the lane has a free place. Otherwise it does
  /// nothing.
  bool try_run(Lane lane, Work work, const std::function<void()>& on_slow);
  Load load_of(Lane lane);
  EventLoop& loop() const { return loop_; }

 private:
  class Run;
  struct Waiting {
    Task task;
    Clock::time_point since;
  };
  struct Places {
    std::size_t running = 0;
    std::deque<Waiting> waiting;
  };

  void work();
  bool add_thread();
  void watch(Run& run, Clock::time_point now);
  void refuse_overdue(Clock::time_point now);
  void execute(Lane lane, Work work, const std::function<void()>& on_slow,
               std::unique_lock<std::mutex> lock);
  Places& places_of(Lane lane) { return lanes_[static_cast<std::size_t>(lane)]; }
  void pass_place_on(Lane lane);

  EventLoop& loop_;
  const unsigned thread_count_;
  const std::size_t most_running_;
  const std::size_t most_waiting_;
  const Clock::duration time_limit_;

  std::mutex mutex_;
  std::array<Places, EnumNames<Lane>::values.size()> lanes_;
  std::vector<Run*> runs_;
  /// Whether a task has started since the watchdog last looked. It sleeps if none has.
  bool was_busy_ = false;
  bool watchdog_sleeps_ = false;
  bool has_stopped_ = false;
  std::condition_variable watchdog_wanted_;

  std::vector<std::thread> threads_;
  /// How many stacks the limit on memory has been raised for.
  std::size_t stacks_ = 0;
  std::size_t parked_ = 0;
  std::size_t recalled_ = 0;
  std::condition_variable thread_wanted_;
};

}  // namespace server
}  // namespace cairnway
