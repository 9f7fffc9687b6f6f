#include "python/work.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

namespace cairnway::python {
namespace {

constexpr std::chrono::milliseconds between_signal_checks{20};
constexpr unsigned most_threads = 1024;

/// Each call has its own pool, so a process that forks has no threads to lose.
void run_with_pool(Effort effort, const std::function<void(const Job&)>& work,
                   const std::atomic<bool>* cancel) {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  const double wanted = effort.threads != 0 ? effort.threads : cores;
  ThreadPool pool(
      static_cast<unsigned>(std::clamp(effort.steps / Effort::steps_for_a_thread, 1.0, wanted)));
  work({.executor = &pool, .cancel = cancel});
}

}  // namespace

ReleasedGil::~ReleasedGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // An interpreter that is exiting ends a daemon thread by unwinding it, which would abort the
    // process here. Python 3.14 parks such a thread instead, and so does this.
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

unsigned read_threads(Options& options) {
  std::optional<std::uint32_t> threads;
  options.read("threads", threads);
  if (threads && (*threads == 0 || *threads > most_threads)) {
    refuse(
        {"threads must be from 1 to " + std::to_string(most_threads) + ", or None for all cores"});
  }
  return threads.value_or(0);
}

void run_job(Effort effort, std::function<void(const Job&)> work) {
  if (effort.steps <= Effort::long_steps) {
    without_gil([&] { run_with_pool(effort, work, nullptr); });
    return;
  }
  const auto cancel = std::make_shared<std::atomic<bool>>(false);
  std::packaged_task<void()> task(
      [effort, cancel, work = std::move(work)] { run_with_pool(effort, work, cancel.get()); });
  std::future<void> done = task.get_future();
  std::thread thread(std::move(task));
  while (without_gil([&] { return done.wait_for(between_signal_checks); }) !=
         std::future_status::ready) {
    if (PyErr_CheckSignals() != 0) {
      *cancel = true;
      thread.detach();
      throw nb::python_error();
    }
  }
  without_gil([&] { thread.join(); });
  done.get();
}

}  // namespace cairnway::python
