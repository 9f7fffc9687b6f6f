#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cairnway::server {

/// The HTTP statuses that the server gives.
enum class HttpCode : std::uint16_t {
  ok = 200,
  no_content = 204,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  too_large = 413,
  upgrade_required = 426,
  headers_too_large = 431,
  failed = 500,
  overloaded = 503,
  not_saved = 507,
};

/// What goes back to a client. On a WebSocket only the body does.
struct Reply {
  HttpCode code = HttpCode::ok;
  std::string body;
  std::string_view content_type = "application/json";
  /// Further header lines, each with its CRLF.
  std::string headers;
  /// If this is not empty it stands for `body`, and lasts only while the reply is being taken.
  std::string_view lent_body;

  std::string_view text() const { return lent_body.empty() ? std::string_view(body) : lent_body; }
};

/// A reply without a body, with the headers that its status calls for.
Reply reply_with(HttpCode code);

/// The answer `{"status":"error","message":...}`, after `id` if that JSON text is not empty.
Reply refusal(HttpCode code, std::string_view message, std::string_view id = {});

/// The refusal of a server that has no room for more.
Reply overloaded(std::string_view id = {});

/// What a request that does not fit in memory is told.
inline constexpr const char* no_memory_message =
    "there is not enough memory for this request (--max-memory-bytes)";

/// "`what` is more than the limit of `limit` (`option`)".
std::string past_limit(std::string_view what, std::uint64_t limit, std::string_view option);

}  // namespace cairnway::server
