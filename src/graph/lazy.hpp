#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "cairnway/core/job.hpp"

namespace cairnway::graphs {

/// Waits for a mutex that another thread may hold for long. Owns nothing if the job is cancelled.
std::unique_lock<std::mutex> lock_unless_cancelled(std::mutex& mutex, const Job& job);

/// A value that the first thread to need it makes. Only `get` and `peek` may run concurrently.
template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& get(Make make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) {
        value_.emplace(make());
        ready_.store(true, std::memory_order_release);
      }
    }
    return *value_;
  }

  /// The same for a value whose making stops with the job. It is then null, and nothing is kept.
  template <class Make>
  const Value* get(const Job& job, Make make) const {
    if (peek() == nullptr) {
      if (const auto lock = lock_unless_cancelled(mutex_, job); lock && !value_) {
        if (Value made = make(); !job.cancelled()) {
          value_.emplace(std::move(made));
          ready_.store(true, std::memory_order_release);
        }
      }
    }
    return peek();
  }

  /// The value if it has been made.
  const Value* peek() const { return ready_.load(std::memory_order_acquire) ? &*value_ : nullptr; }
  Value* peek() { return value_ ? &*value_ : nullptr; }

  void reset() {
    value_.reset();
    ready_ = false;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
  mutable std::optional<Value> value_;
};

}  // namespace cairnway::graphs
