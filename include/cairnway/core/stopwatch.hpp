#pragma once

#include <chrono>

namespace cairnway {

/// Measures the time since it was made. For reports only: no answer depends on it.
class Stopwatch {
 public:
  ///@{
  /// By a clock that never goes back. Reading does not stop it.
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  double microseconds() const {
    return std::chrono::duration<double, std::micro>(Clock::now() - start_).count();
  }
  ///@}

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace cairnway
