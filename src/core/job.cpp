#include "cairnway/core/job.hpp"

#include <algorithm>
#include <mutex>

namespace cairnway {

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
    executor->run(task_count, run_one);
  } else {
    for (std::size_t index = 0; index < task_count; ++index) {
      run_one(index, 0);
    }
  }
  return !cancelled();
}

}  // namespace cairnway
