#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "server/maps/audience.hpp"

namespace cairnway::server {

/// What is waiting to be sent on one WebSocket. Any thread may add to it.
class Outbox {
 public:
  /// An answer or an event.
  struct Item {
    std::shared_ptr<const Event> message;
    bool is_answer = false;
  };

  explicit Outbox(std::size_t most_event_bytes) : most_event_bytes_(most_event_bytes) {}

  /// Returns whether the sender has to be woken.
  bool add_event(const std::shared_ptr<const Event>& event);
  /// Keeps later events back, until an answer releases them.
  void hold_events();
  void add_answer(std::string text, bool releases_events);
  /// The next to send. If that has no message, the sender sleeps until it is woken.
  Item take();
  /// Whether the events have outgrown their limit. From then on it is empty.
  bool has_overflowed();

 private:
  const std::size_t most_event_bytes_;
  std::mutex mutex_;
  std::deque<Item> items_;
  /// How many at the end of `items_` are held back.
  std::size_t held_ = 0;
  bool is_holding_ = false;
  std::size_t event_bytes_ = 0;
  bool has_overflowed_ = false;
  bool sender_sleeps_ = true;
};

}  // namespace cairnway::server
