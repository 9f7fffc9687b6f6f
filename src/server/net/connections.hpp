#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <unordered_set>

#include "server/event_loop.hpp"
#include "server/site.hpp"

namespace cairnway::server {

/// When a client has been too slow: one that is sending or receiving must move 64 KiB, or finish,
/// within each timeout.
class Deadline {
 public:
  static constexpr Clock::time_point never = Clock::time_point::max();

  void start(double seconds) {
    timeout_ = duration_of(seconds);
    moved_ = 0;
    due_ = Clock::now() + timeout_;
  }
  void count_progress(std::size_t bytes) {
    moved_ += bytes;
    if (moved_ >= bytes_for_each_timeout) {
      moved_ = 0;
      due_ = Clock::now() + timeout_;
    }
  }
  void clear() { due_ = never; }
  /// Any thread may ask.
  bool has_passed(Clock::time_point now) const { return due_.load() <= now; }

 private:
  static constexpr std::size_t bytes_for_each_timeout = std::size_t{64} << 10;

  std::atomic<Clock::time_point> due_ = never;
  Clock::duration timeout_{};
  std::size_t moved_ = 0;
};

/// An open socket, as the server's housekeeping sees it. That runs on any thread, and must not be
/// kept waiting.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Acts on a deadline that has passed. One sweep of all costs far less than a timer for each read
  /// and write would.
  virtual void check_deadlines(Clock::time_point now) = 0;
  /// Closes, once what is running has been answered.
  virtual void wind_down() = 0;
};

/// Every open connection. Each joins when it starts, and leaves before its socket closes.
class Connections {
 public:
  explicit Connections(Site& served) : site(served) {}

  void join(Connection& connection) {
    const std::lock_guard lock(mutex_);
    open_.insert(&connection);
    site.metrics().connections = open_.size();
    if (are_stopping) {
      connection.wind_down();
    }
  }
  void leave(Connection& connection) {
    const std::lock_guard lock(mutex_);
    open_.erase(&connection);
    site.metrics().connections = open_.size();
  }
  std::size_t count() const { return site.metrics().connections; }

  void check_deadlines(Clock::time_point now) {
    const std::lock_guard lock(mutex_);
    for (Connection* const connection : open_) {
      connection->check_deadlines(now);
    }
  }
  void wind_down() {
    const std::lock_guard lock(mutex_);
    are_stopping = true;
    for (Connection* const connection : open_) {
      connection->wind_down();
    }
  }

  Site& site;
  std::atomic<bool> are_stopping = false;

 private:
  std::mutex mutex_;
  std::unordered_set<Connection*> open_;
};

}  // namespace cairnway::server
