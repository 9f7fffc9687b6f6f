#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <string_view>

#include "cairnway/core/executor.hpp"

namespace cairnway {

/// How a long call runs: on which threads, who hears of its progress, and what stops it.
/// Results never depend on the executor.
struct Job {
  /// Null runs everything on the calling thread.
  Executor* executor = nullptr;
  /// Told the stage and the fraction of it that is done. Any worker may call it, one at a time.
  std::function<void(std::string_view stage, double fraction)> progress;
  /// Once this is true, the call soon returns with `Status::cancelled`.
  const std::atomic<bool>* cancel = nullptr;

  /// The executor's, or 1 without one.
  unsigned worker_count() const { return executor != nullptr ? executor->worker_count() : 1; }
  /// Whether `cancel` is set now. Any thread may ask.
  bool cancelled() const { return cancel != nullptr && cancel->load(std::memory_order_relaxed); }

  /// Tells `progress`, if there is one. It takes no lock, so call it from one thread.
  void report(std::string_view stage, double fraction) const {
    if (progress) {
      progress(stage, fraction);
    }
  }

  /// Runs the tasks, reporting them as `stage` unless that is empty. False if it was cancelled.
  bool for_each(std::string_view stage, std::size_t task_count, Executor::Task task) const;
};

}  // namespace cairnway
