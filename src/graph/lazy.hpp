#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace cairnway::graphs {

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
