#include "server/maps/audience.hpp"

#include <algorithm>
#include <utility>

namespace cairnway::server {

void Audience::join(Subscriber& subscriber) {
  const std::lock_guard lock(mutex_);
  members_.try_emplace(&subscriber);
}

std::uint64_t Audience::subscribe(Subscriber& subscriber, Topics topics) {
  const std::lock_guard lock(mutex_);
  subscriber.hold_events();
  members_[&subscriber] |= topics;
  return revision_;
}

void Audience::drop_topics(Subscriber& subscriber, Topics topics) {
  const std::lock_guard lock(mutex_);
  if (const auto member = members_.find(&subscriber); member != members_.end()) {
    member->second &= ~topics;
  }
}

bool Audience::leave(Subscriber& subscriber) {
  const std::lock_guard lock(mutex_);
  return members_.erase(&subscriber) > 0 && members_.empty();
}

std::size_t Audience::count(Topics topics) {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(members_,
                               [&](const auto& member) { return (member.second & topics).any(); });
}

void Audience::tell(Topics topics, Event event) {
  const auto shared = std::make_shared<const Event>(std::move(event));
  const std::lock_guard lock(mutex_);
  revision_ = shared->revision.value_or(revision_);
  for (const auto& [subscriber, wanted] : members_) {
    if ((wanted & topics).any()) {
      subscriber->deliver(shared);
    }
  }
}

}  // namespace cairnway::server
