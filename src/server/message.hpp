#pragma once

#include <functional>
#include <string_view>

#include "server/reply.hpp"

namespace cairnway::server {

class Subscriber;

/// Takes a reply. It is called once, on any of the server's threads.
using ReplyTo = std::function<void(const Reply&)>;

/// A request or a batch on its way in.
struct Message {
  /// It must stay as it is until the reply.
  std::string_view text;
  /// Null unless it came over a WebSocket.
  Subscriber* subscriber = nullptr;
  ReplyTo reply_to;
  /// If there is one, it is called when later messages need no longer wait for this one.
  std::function<void()> on_overtakable;
};

}  // namespace cairnway::server
