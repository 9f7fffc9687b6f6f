#include "graph/lazy.hpp"

#include <chrono>
#include <thread>

namespace cairnway::graphs {

std::unique_lock<std::mutex> lock_unless_cancelled(std::mutex& mutex, const Job& job) {
  if (job.cancel == nullptr) {
    return std::unique_lock(mutex);
  }
  // A job's flag wakes nobody, so it has to be looked at now and then.
  std::unique_lock lock(mutex, std::try_to_lock);
  while (!lock && !job.cancelled()) {
#ifndef __EMSCRIPTEN__  // It has one thread, and no clock to sleep by.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
#endif
    static_cast<void>(lock.try_lock());
  }
  return lock;
}

}  // namespace cairnway::graphs
