#pragma once

#include <chrono>
#include <functional>

namespace cairnway::server {

using Clock = std::chrono::steady_clock;

inline Clock::duration duration_of(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

/// The queue of things to do that the server's threads share. This interface keeps Asio, which is
/// slow to compile, inside `net`.
class EventLoop {
 public:
  virtual ~EventLoop() = default;

  /// Works until the loop has stopped for good (false) or this thread is dismissed (true).
  virtual bool run() = 0;
  /// Makes one of the threads leave `run`.
  virtual void dismiss_one() = 0;
  virtual void post(std::function<void()> action) = 0;
  virtual void post_at(Clock::time_point when, std::function<void()> action) = 0;
};

}  // namespace cairnway::server
