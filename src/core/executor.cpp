#include "cairnway/core/executor.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace cairnway {

struct ThreadPool::Workers {
  std::vector<std::thread> threads;
  std::atomic<bool> busy = false;
  std::atomic<std::uint32_t> round = 0;
  std::atomic<std::uint32_t> still_working = 0;
  std::atomic<std::size_t> next_task = 0;
  std::size_t task_count = 0;
  /// Null tells the threads to end.
  const Task* task = nullptr;

  void take_tasks(unsigned worker) {
    for (std::size_t index = next_task++; index < task_count; index = next_task++) {
      (*task)(index, worker);
    }
  }

  void serve(unsigned worker) {
    for (std::uint32_t rounds_seen = 0;; ++rounds_seen) {
      round.wait(rounds_seen);
      if (task == nullptr) {
        return;
      }
      take_tasks(worker);
      if (--still_working == 0) {
        still_working.notify_one();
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

  void start_round(const Task* round_task, std::size_t count) {
    task = round_task;
    task_count = count;
    next_task = 0;
    still_working = static_cast<std::uint32_t>(threads.size());
    ++round;
    round.notify_all();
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
  workers_->start_round(nullptr, 0);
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
  workers_->start_round(&task, task_count);
  workers_->take_tasks(0);
  while (const std::uint32_t working = workers_->still_working) {
    workers_->still_working.wait(working);
  }
  workers_->busy = false;
}

}  // namespace cairnway
