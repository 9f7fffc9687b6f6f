#include "server/site.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/embedded_files.hpp"
#include "server/openapi.hpp"
#include "server/percent_encoding.hpp"
#include "server/service.hpp"

namespace cairnway::server {
namespace {

constexpr std::string_view query_path = "/v1/query";
constexpr std::string_view socket_path = "/v1/socket";
constexpr std::string_view maps_path = "/v1/maps";
constexpr std::string_view map_path_start = "/v1/maps/";
constexpr std::string_view metrics_path = "/metrics";
constexpr std::string_view health_path = "/health";

constexpr const char* page_headers =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; worker-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "Cross-Origin-Opener-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"
    "Cache-Control: no-cache\r\n";

constexpr const char* preflight_headers =
    "Access-Control-Allow-Methods: GET, POST\r\n"
    "Access-Control-Allow-Headers: Authorization, Content-Type\r\n"
    "Access-Control-Max-Age: 600\r\n";

std::string_view content_type_of(std::string_view path) {
  using Pair = std::pair<std::string_view, std::string_view>;
  constexpr auto types = std::to_array<Pair>({{".html", "text/html; charset=utf-8"},
                                              {".css", "text/css; charset=utf-8"},
                                              {".js", "text/javascript; charset=utf-8"},
                                              {".mjs", "text/javascript; charset=utf-8"},
                                              {".svg", "image/svg+xml"},
                                              {".png", "image/png"},
                                              {".ico", "image/vnd.microsoft.icon"},
                                              {".webmanifest", "application/manifest+json"},
                                              {".woff2", "font/woff2"}});
  const auto found =
      std::ranges::find_if(types, [&](const Pair& type) { return path.ends_with(type.first); });
  return found != types.end() ? found->second : "application/json";
}

bool is_private(std::string_view path) {
  return path == query_path || path == socket_path || path == maps_path ||
         path.starts_with(map_path_start) || path == metrics_path;
}

std::optional<Reply> check_method(const HttpHead& head) {
  const bool takes_post = head.path == query_path;
  if (takes_post ? head.method == "POST" : head.method == "GET" || head.method == "HEAD") {
    return std::nullopt;
  }
  Reply reply = refusal(HttpCode::wrong_method,
                        takes_post ? "send requests here with POST" : "this takes only GET");
  reply.headers = takes_post ? "Allow: POST\r\n" : "Allow: GET, HEAD\r\n";
  return reply;
}

}  // namespace

Site::Site(Access access, Service& service, Metrics& metrics, const Limits& limits)
    : access_(std::move(access)),
      service_(service),
      metrics_(metrics),
      limits_(limits),
      description_(openapi_description()) {}

std::optional<Reply> Site::screen(const HttpHead& head) {
  // Load balancers often check health without a host, which no browser leaves out.
  const bool is_bare_check = head.path == health_path && head.host.empty();
  if (auto refused = is_bare_check ? std::nullopt : access_.check_source(head)) {
    return refused;
  }
  if (head.method == "OPTIONS" && !head.origin.empty()) {
    return Reply{.code = HttpCode::no_content, .headers = preflight_headers};
  }
  if (is_private(head.path)) {
    return screen_private(head);
  }
  const Reply reply = public_reply(head.path);
  return reply.code == HttpCode::ok ? check_method(head).value_or(reply) : reply;
}

std::optional<Reply> Site::screen_private(const HttpHead& head) {
  if (auto refused = access_.check_permission(head)) {
    return refused;
  }
  if (auto refused = check_method(head)) {
    return refused;
  }
  if (head.path == socket_path && !head.asks_for_websocket) {
    Reply reply = refusal(HttpCode::upgrade_required, "this address is for a WebSocket");
    reply.headers = "Upgrade: websocket\r\n";
    return reply;
  }
  if (head.path != socket_path && head.asks_for_websocket) {
    return refusal(HttpCode::not_found, "the WebSocket is at /v1/socket");
  }
  if (head.path == metrics_path) {
    return metrics_reply();
  }
  return std::nullopt;
}

Reply Site::public_reply(std::string_view path) const {
  if (path == health_path) {
    return {.body = R"({"status":"ok"})"};
  }
  if (path == "/openapi.json") {
    return {.body = description_};
  }
  const std::string name = "playground" + percent_decoded(path == "/" ? "/index.html" : path);
  if (const EmbeddedFile* const file = find_embedded_file(name)) {
    return {HttpCode::ok, std::string(file->text()), content_type_of(name), page_headers};
  }
  return refusal(HttpCode::not_found,
                 "there is nothing at " + quote(path) + "; /openapi.json lists the endpoints");
}

Reply Site::metrics_reply() {
  Exposition out;
  metrics_.write(out);
  service_.write_metrics(out);
  return {HttpCode::ok, out.text(), "text/plain; version=0.0.4; charset=utf-8"};
}

void Site::respond(const HttpHead& head, std::string_view body, ReplyTo reply_to) {
  if (head.path.starts_with(map_path_start)) {
    service_.download(percent_decoded(head.path.substr(map_path_start.size())), reply_to);
  } else {
    submit({.text = head.path == maps_path ? R"({"type":"maps"})" : body,
            .reply_to = std::move(reply_to)});
  }
}

void Site::submit(Message message) {
  service_.submit(std::move(message));
}

void Site::forget(Subscriber& subscriber) {
  service_.forget(subscriber);
}

bool Site::is_full() const {
  return service_.is_full();
}

}  // namespace cairnway::server
