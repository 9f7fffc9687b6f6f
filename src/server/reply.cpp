#include "server/reply.hpp"

#include "cairnway/io/json_writer.hpp"

namespace cairnway::server {

Reply reply_with(HttpCode code) {
  Reply reply{code};
  if (code == HttpCode::overloaded) {
    reply.headers = "Retry-After: 1\r\n";
  } else if (code == HttpCode::unauthorized) {
    reply.headers = "WWW-Authenticate: Bearer\r\n";
  }
  return reply;
}

Reply refusal(HttpCode code, std::string_view message, std::string_view id) {
  JsonWriter answer;
  answer.begin_object();
  if (!id.empty()) {
    answer.key("id").raw(id);
  }
  answer.field("status", "error").field("message", message).end_object();
  Reply reply = reply_with(code);
  reply.body = answer.text();
  return reply;
}

Reply overloaded(std::string_view id) {
  return refusal(HttpCode::overloaded, "the server is overloaded; try again shortly", id);
}

std::string past_limit(std::string_view what, std::uint64_t limit, std::string_view option) {
  return std::string(what) + " is more than the limit of " + std::to_string(limit) + " (" +
         std::string(option) + ")";
}

}  // namespace cairnway::server
