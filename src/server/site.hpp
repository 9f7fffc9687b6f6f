#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/access.hpp"
#include "server/message.hpp"
#include "server/metrics.hpp"
#include "server/options.hpp"

namespace cairnway::server {

class Service;

/// The server's endpoints: all that a connection needs of it.
class Site {
 public:
  Site(Access access, Service& service, Metrics& metrics, const Limits& limits);

  /// The reply to a request that its head settles, such as a refusal or a page. Without one, the
  /// request goes on to `respond`, or to a WebSocket if it asks for one.
  std::optional<Reply> screen(const HttpHead& head);
  /// `body` must stay as it is until the reply.
  void respond(const HttpHead& head, std::string_view body, ReplyTo reply_to);
  /// The headers to add to whatever reply the request gets.
  std::string headers_for(const HttpHead& head) const { return access_.sharing_headers(head); }

  void submit(Message message);
  /// Called when a WebSocket has closed and all its messages have been answered.
  void forget(Subscriber& subscriber);
  /// Whether more bytes are buffered than the limit allows.
  bool is_full() const;

  Metrics& metrics() const { return metrics_; }
  const Limits& limits() const { return limits_; }

 private:
  std::optional<Reply> screen_private(const HttpHead& head);
  Reply public_reply(std::string_view path) const;
  Reply metrics_reply();

  Access access_;
  Service& service_;
  Metrics& metrics_;
  const Limits& limits_;
  std::string description_;
};

}  // namespace cairnway::server
