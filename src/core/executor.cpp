#include "cairnway/core/executor.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace cairnway {

namespace {

/// Waits until `value` differs from `old`. Waking a thread takes as long as a small round, so it
/// first stays awake for some tens of microseconds, giving way to any other that needs the core.
std::uint32_t await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
  constexpr int polls = 200;
  for (int poll = 0; poll < polls && value == old; ++poll) {
    std::this_thread::yield();
  }
  value.wait(old);
  return value;
}

}  // namespace

struct ThreadPool::Workers {
  /// Set in `helpers` between rounds. The caller then waits for no thread that is late.
  static constexpr std::uint32_t closed = 1U << 31;

  std::vector<std::thread> threads;
  std::atomic<bool> busy = false;
  std::atomic<bool> ending = false;
  std::atomic<std::uint32_t> round = 0;
  /// How many threads are in the round.
  std::atomic<std::uint32_t> helpers = closed;
  std::atomic<std::size_t> next_task = 0;
  std::size_t task_count = 0;
  const Task* task = nullptr;

  void take_tasks(unsigned worker) {
    for (std::size_t index = next_task++; index < task_count; index = next_task++) {
      (*task)(index, worker);
    }
  }

  void serve(unsigned worker) {
    for (std::uint32_t seen = await_change(round, 0); !ending; seen = await_change(round, seen)) {
      if ((helpers++ & closed) == 0) {
        take_tasks(worker);
      }
      if (--helpers == closed) {
        helpers.notify_one();
      }
    }
  }

  /// False if the system has no more threads to give.
  bool start_thread([[maybe_unused]] unsigned worker) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return false;
#elif defined(__cpp_exceptions)
    try {
      threads.emplace_back([this, worker] { serve(worker); });
      return true;
    } catch (const std::exception&) {
      return false;
    }
#else
    threads.emplace_back([this, worker] { serve(worker); });
    return true;
#endif
  }

  void wake() {
    ++round;
    round.notify_all();
  }

  void run_round(const Task& round_task, std::size_t count) {
    task = &round_task;
    task_count = count;
    next_task = 0;
    helpers &= ~closed;
    wake();
    take_tasks(0);
    for (std::uint32_t left = helpers |= closed; left != closed;) {
      left = await_change(helpers, left);
    }
  }
};

ThreadPool::ThreadPool(unsigned threads) : workers_(std::make_unique<Workers>()) {
  const unsigned count = threads != 0 ? threads : std::thread::hardware_concurrency();
  for (unsigned worker = 1; worker < count; ++worker) {
    if (!workers_->start_thread(worker)) {
      break;
    }
  }
}

ThreadPool::~ThreadPool() {
  workers_->ending = true;
  workers_->wake();
  for (std::thread& thread : workers_->threads) {
    thread.join();
  }
}

unsigned ThreadPool::worker_count() const {
  return static_cast<unsigned>(workers_->threads.size()) + 1;
}

void ThreadPool::run(std::size_t task_count, Task task) {
  if (task_count <= 1 || workers_->threads.empty() || workers_->busy.exchange(true)) {
    for (std::size_t index = 0; index < task_count; ++index) {
      task(index, 0);
    }
    return;
  }
  workers_->run_round(task, task_count);
  workers_->busy = false;
}

}  // namespace cairnway
