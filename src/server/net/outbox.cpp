#include "server/net/outbox.hpp"

#include <algorithm>
#include <utility>

namespace cairnway::server {

bool Outbox::add_event(const std::shared_ptr<const Event>& event) {
  const std::lock_guard lock(mutex_);
  if (has_overflowed_) {
    return false;
  }
  if (!event->subject.empty()) {
    const auto stale = std::find_if(items_.rbegin(), items_.rend(), [&](const Item& item) {
      return item.message->subject == event->subject;
    });
    if (stale != items_.rend()) {
      held_ -= std::cmp_less(stale - items_.rbegin(), held_) ? 1 : 0;
      event_bytes_ -= stale->message->text.size();
      items_.erase(std::next(stale).base());
    }
  }
  // One event is let through however large it is.
  if (event_bytes_ > most_event_bytes_) {
    has_overflowed_ = true;
    items_.clear();
    held_ = 0;
    return true;
  }
  items_.push_back({event});
  event_bytes_ += event->text.size();
  held_ += is_holding_ ? 1 : 0;
  return std::exchange(sender_sleeps_, false);
}

void Outbox::hold_events() {
  const std::lock_guard lock(mutex_);
  is_holding_ = true;
}

void Outbox::add_answer(std::string text, bool releases_events) {
  Item answer{std::make_shared<const Event>(Event{std::move(text)}), true};
  const std::lock_guard lock(mutex_);
  items_.insert(items_.end() - static_cast<std::ptrdiff_t>(held_), std::move(answer));
  if (releases_events) {
    is_holding_ = false;
    held_ = 0;
  }
}

Outbox::Item Outbox::take() {
  const std::lock_guard lock(mutex_);
  sender_sleeps_ = items_.size() == held_;
  if (sender_sleeps_) {
    return {};
  }
  Item item = std::move(items_.front());
  items_.pop_front();
  event_bytes_ -= item.is_answer ? 0 : item.message->text.size();
  return item;
}

bool Outbox::has_overflowed() {
  const std::lock_guard lock(mutex_);
  return has_overflowed_;
}

}  // namespace cairnway::server
