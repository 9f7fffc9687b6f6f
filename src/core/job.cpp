#include "cairnway/core/job.hpp"

#include <algorithm>
#include <exception>
#include <mutex>

namespace cairnway {
namespace {

/// Hands the first exception of any worker, such as running out of memory, to the caller.
void run_on(Executor& executor, std::size_t task_count, Executor::Task task) {
#ifdef __cpp_exceptions
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  executor.run(task_count, [&](std::size_t index, unsigned worker) {
    try {
      if (!failed.load(std::memory_order_relaxed)) {
        task(index, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) {
        failure = std::current_exception();
      }
    }
  });
  if (failure) {
    std::rethrow_exception(failure);
  }
#else
  executor.run(task_count, task);
#endif
}

}  // namespace

bool Job::for_each(std::string_view stage, std::size_t task_count, Executor::Task task) const {
  const bool reporting = progress && !stage.empty();
  const std::size_t tasks_per_report = std::max<std::size_t>(1, task_count / 200);
  std::atomic<std::size_t> done = 0;
  std::mutex reporter;
  const auto run_one = [&](std::size_t index, unsigned worker) {
    if (cancelled()) {
      return;
    }
    task(index, worker);
    if (reporting && ++done % tasks_per_report == 0) {
      const std::lock_guard lock(reporter);
      progress(stage, static_cast<double>(done) / static_cast<double>(task_count));
    }
  };
  if (executor != nullptr) {
    run_on(*executor, task_count, run_one);
  } else {
    for (std::size_t index = 0; index < task_count; ++index) {
      run_one(index, 0);
    }
  }
  return !cancelled();
}

}  // namespace cairnway
