#pragma once

#include <cstddef>
#include <memory>

#include "cairnway/core/function_ref.hpp"

namespace cairnway {

/// Runs independent tasks. A host with its own job system implements this.
class Executor {
 public:
  /// No two tasks with the same `worker` run at once, so it can index scratch memory.
  using Task = FunctionRef<void(std::size_t task, unsigned worker)>;

  virtual ~Executor() = default;

  /// The number of workers: each `worker` that a task is given is below this.
  virtual unsigned worker_count() const = 0;

  /// Calls `task` for each number below `task_count` and returns when all have finished.
  virtual void run(std::size_t task_count, Task task) = 0;
};

/// An executor on threads of its own. The caller of `run` works too, and works alone if the pool
/// is already busy, so calls may nest or come from several threads.
class ThreadPool final : public Executor {
 public:
  /// `threads` counts the caller; 0 means one for each core.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool() override;

  unsigned worker_count() const override;
  void run(std::size_t task_count, Task task) override;

 private:
  struct Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace cairnway
