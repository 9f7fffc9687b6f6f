// How the engine is called: without the GIL, and so that Ctrl-C interrupts what may take long.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include "cairnway/core/job.hpp"
#include "python/values.hpp"

namespace cairnway::python {

/// Lets other Python threads run while it lives.
class ReleasedGil {
 public:
  ReleasedGil() : state_(PyEval_SaveThread()) {}
  ReleasedGil(const ReleasedGil&) = delete;
  ~ReleasedGil();

 private:
  PyThreadState* state_;
};

template <class Work>
auto without_gil(Work&& work) {
  const ReleasedGil released;
  return work();
}

/// The most that a call may have to do, in steps of about a node's expansion.
struct Effort {
  /// More than this may outlast a quarter of a second.
  static constexpr double long_steps = 1 << 24;
  /// What pays for starting a thread.
  static constexpr double steps_for_a_thread = 1 << 17;

  double steps = 0;
  /// The most threads that may share it; 0 for one on each core.
  unsigned threads = 1;

  bool is_brief() const { return steps <= (threads == 1 ? long_steps : 2 * steps_for_a_thread); }
};

/// Reads the keyword argument `threads`.
unsigned read_threads(Options& options);

/// Runs `work` with a pool of threads. If it may take long it gets a thread of its own, and the
/// caller watches for signals: when a handler raises, the work is cancelled and left to end alone.
void run_job(Effort effort, std::function<void(const Job&)> work);

/// The answer of `work(job)`, which may outlive the call, so it must own all that it uses.
template <class Work>
auto run(Effort effort, Work work) {
  if (effort.is_brief()) {
    const ReleasedGil released;
    return work(Job());
  }
  const auto answer = std::make_shared<std::optional<std::invoke_result_t<Work&, const Job&>>>();
  run_job(effort, [answer, work = std::move(work)](const Job& job) { answer->emplace(work(job)); });
  return std::move(**answer);
}

}  // namespace cairnway::python
