#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cairnway/core/names.hpp"

namespace cairnway {
namespace server {

/// What a client can subscribe to.
enum class Topic : std::uint8_t { edits, agents };

}  // namespace server

template <>
struct EnumNames<server::Topic> {
  static constexpr std::string_view what = "kind of event";
  static constexpr auto values = std::to_array<std::string_view>({"edits", "agents"});
};

namespace server {

using Topics = std::bitset<EnumNames<Topic>::values.size()>;

inline Topics only(Topic topic) {
  return Topics().set(static_cast<std::size_t>(topic));
}

/// A message for subscribers, who share it.
struct Event {
  std::string text;
  /// If this is not empty, a later event of the same subject makes this one worthless.
  std::string subject;
  /// If it tells of a change to the map, the revision that this made.
  std::optional<std::uint64_t> revision;
};

/// A client that can be sent events. Any thread may call it, and it does not block.
class Subscriber {
 public:
  virtual ~Subscriber() = default;

  virtual void deliver(const std::shared_ptr<const Event>& event) = 0;
  /// Keeps later events back until the message being answered has its answer.
  virtual void hold_events() = 0;
};

/// The clients who use a map. They stay when the map is replaced.
class Audience {
 public:
  explicit Audience(std::uint64_t revision) : revision_(revision) {}

  /// With no topics the client gets no events, but is a member.
  void join(Subscriber& subscriber);
  /// Returns the revision after which it is told of every change. It waits for none.
  std::uint64_t subscribe(Subscriber& subscriber, Topics topics);
  void drop_topics(Subscriber& subscriber, Topics topics);
  /// Returns whether it was the last member.
  bool leave(Subscriber& subscriber);
  std::size_t count(Topics topics);
  /// Sends the event to those who have any of the topics.
  void tell(Topics topics, Event event);

 private:
  std::mutex mutex_;
  std::unordered_map<Subscriber*, Topics> members_;
  /// That of the last change that was told.
  std::uint64_t revision_;
};

}  // namespace server
}  // namespace cairnway
