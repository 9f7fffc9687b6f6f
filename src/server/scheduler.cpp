#include "server/scheduler.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "server/memory.hpp"

namespace cairnway::server {
namespace {

/// How many times more places `overtime` has than other lanes.
constexpr std::size_t overtime_factor = 8;

}  // namespace

/// A task while it runs, in the watchdog's sight.
class Scheduler::Run {
 public:
  /// The caller holds the scheduler's mutex.
  Run(Scheduler& scheduler, Lane first_lane, const std::function<void()>& when_slow)
      : lane(first_lane), on_slow(when_slow), scheduler_(scheduler) {
    scheduler_.runs_.push_back(this);
  }
  Run(const Run&) = delete;

  ~Run() {
    const std::lock_guard lock(scheduler_.mutex_);
    std::erase(scheduler_.runs_, this);
    finish_with_reserve([this] {
      scheduler_.pass_place_on(lane);
      if (has_stand_in) {
        scheduler_.loop_.dismiss_one();
      }
    });
  }

  Lane lane;
  const std::function<void()>& on_slow;
  const Clock::time_point start = Clock::now();
  std::atomic<bool> out_of_time = false;
  bool has_stand_in = false;
  bool is_slow = false;

 private:
  Scheduler& scheduler_;
};

Scheduler::Scheduler(EventLoop& loop, unsigned threads, const Limits& limits)
    : loop_(loop),
      thread_count_(threads),
      most_running_(limits.max_running > 0 ? limits.max_running : std::max(8U, 4 * threads)),
      most_waiting_(limits.max_waiting),
      time_limit_(duration_of(limits.max_seconds)) {}

void Scheduler::run() {
  std::unique_lock lock(mutex_);
  for (unsigned count = 0; count < thread_count_; ++count) {
    add_thread();
  }
  while (!has_stopped_ && !threads_.empty()) {
    watchdog_sleeps_ = !std::exchange(was_busy_, false) && runs_.empty();
    watchdog_wanted_.wait(lock, [this] { return !watchdog_sleeps_ || has_stopped_; });
    watchdog_wanted_.wait_for(lock, tick);
    const Clock::time_point now = Clock::now();
    for (Run* const run : runs_) {
      watch(*run, now);
    }
    refuse_overdue(now);
  }
  for (Run* const run : runs_) {
    run->out_of_time = true;
  }
  lock.unlock();
  for (std::thread& thread : threads_) {
    thread.join();
  }
  // Their connections must go before the loop does.
  for (Places& lane : lanes_) {
    lane.waiting.clear();
  }
}

void Scheduler::work() {
  while (loop_.run()) {
    std::unique_lock lock(mutex_);
    ++parked_;
    thread_wanted_.wait(lock, [this] { return recalled_ > 0 || has_stopped_; });
    if (has_stopped_) {
      return;
    }
    --recalled_;
  }
  const std::lock_guard lock(mutex_);
  has_stopped_ = true;
  thread_wanted_.notify_all();
  watchdog_wanted_.notify_one();
}

bool Scheduler::add_thread() {
  if (parked_ > 0) {
    --parked_;
    ++recalled_;
    thread_wanted_.notify_one();
    return true;
  }
  if (stacks_ == threads_.size()) {
    allow_for_thread();
    ++stacks_;
  }
  try {
    threads_.emplace_back([this] { with_reserve([this] { work(); }); });
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

void Scheduler::watch(Run& run, Clock::time_point now) {
  const Clock::duration age = now - run.start;
  if (age >= tick && !run.has_stand_in) {
    run.has_stand_in = add_thread();
  }
  std::size_t& in_overtime = places_of(Lane::overtime).running;
  if (age >= longest_quick && run.lane == Lane::quick &&
      in_overtime < overtime_factor * most_running_) {
    ++in_overtime;
    pass_place_on(std::exchange(run.lane, Lane::overtime));
  }
  if (age >= slow && run.on_slow && !std::exchange(run.is_slow, true)) {
    run.on_slow();
  }
  if (age >= time_limit_) {
    run.out_of_time = true;
  }
}

void Scheduler::refuse_overdue(Clock::time_point now) {
  for (Places& lane : lanes_) {
    while (!lane.waiting.empty() && now - lane.waiting.front().since >= time_limit_) {
      // The whole task goes along, so that whatever it keeps alive is not freed under the mutex.
      loop_.post([task = std::move(lane.waiting.front().task)] { task.refuse(); });
      lane.waiting.pop_front();
    }
  }
}

void Scheduler::submit(Task task) {
  std::unique_lock lock(mutex_);
  Places& lane = places_of(task.lane);
  if (lane.running < most_running_) {
    ++lane.running;
    execute(task.lane, task.run, task.on_slow, std::move(lock));
  } else if (lane.waiting.size() < most_waiting_) {
    lane.waiting.push_back({std::move(task), Clock::now()});
  } else {
    lock.unlock();
    task.refuse();
  }
}

bool Scheduler::try_run(Lane lane, Work work, const std::function<void()>& on_slow) {
  std::unique_lock lock(mutex_);
  if (places_of(lane).running >= most_running_) {
    return false;
  }
  ++places_of(lane).running;
  execute(lane, work, on_slow, std::move(lock));
  return true;
}

void Scheduler::execute(Lane lane, Work work, const std::function<void()>& on_slow,
                        std::unique_lock<std::mutex> lock) {
  Run run(*this, lane, on_slow);
  was_busy_ = true;
  if (std::exchange(watchdog_sleeps_, false)) {
    watchdog_wanted_.notify_one();
  }
  lock.unlock();
  work(run.out_of_time);
}

void Scheduler::pass_place_on(Lane lane) {
  Places& places = places_of(lane);
  if (places.waiting.empty()) {
    --places.running;
    return;
  }
  loop_.post([this, task = std::move(places.waiting.front().task)] {
    execute(task.lane, task.run, task.on_slow, std::unique_lock(mutex_));
  });
  places.waiting.pop_front();
}

Scheduler::Load Scheduler::load_of(Lane lane) {
  const std::lock_guard lock(mutex_);
  const Places& places = places_of(lane);
  return {places.running, places.waiting.size()};
}

}  // namespace cairnway::server
