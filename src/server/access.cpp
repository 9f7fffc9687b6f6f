#include "server/access.hpp"

#include <algorithm>

#include "cairnway/io/text.hpp"
#include "server/percent_encoding.hpp"

namespace cairnway::server {
namespace {

bool has_only(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_visible_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && has_only(host.substr(colon + 1), "0123456789");
  return has_port ? host.substr(0, colon) : host;
}

/// Takes a time that does not depend on how much of the guess is right.
bool is_same_secret(std::string_view guess, std::string_view secret) {
  std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t index = 0; index < guess.size(); ++index) {
    difference |= static_cast<unsigned char>(guess[index] ^ secret[index % secret.size()]);
  }
  return difference == 0;
}

std::string token_in(const HttpHead& head) {
  constexpr std::string_view scheme = "bearer ";
  if (lower_case(head.authorization.substr(0, scheme.size())) == scheme) {
    return std::string(trimmed(head.authorization.substr(scheme.size())));
  }
  constexpr std::string_view name = "token=";
  for (const std::string_view parameter : split(head.query, '&')) {
    if (head.asks_for_websocket && parameter.starts_with(name)) {
      return percent_decoded(parameter.substr(name.size()));
    }
  }
  return {};
}

/// The origin as browsers send it.
Result<std::string> read_origin(std::string_view given) {
  std::string origin = lower_case(given);
  if (origin.ends_with('/')) {
    origin.pop_back();
  }
  const std::size_t scheme_end = origin.find("://");
  if (scheme_end == std::string::npos || !is_visible_ascii(origin) ||
      origin.find_first_of("/*", scheme_end + 3) != std::string::npos) {
    return Error{"--allow-origin takes one such as https://game.example, not " + quote(given)};
  }
  if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) {
    origin.resize(origin.rfind(':'));
  }
  return origin;
}

}  // namespace

Result<Access> Access::create(const ServerOptions& options, bool is_loopback,
                              std::string_view machine_name) {
  if (!is_loopback && options.token.empty()) {
    return Error{"other machines can reach " + quote(options.host) +
                 ", so it needs a token: set CAIRNWAY_TOKEN or add --token"};
  }
  if (!is_visible_ascii(options.token)) {
    return Error{"a token can have only visible ASCII characters"};
  }
  Access access;
  access.is_loopback_ = is_loopback;
  access.token_ = options.token;
  if (!is_loopback) {
    access.hosts_.push_back(lower_case(machine_name));
  }
  for (const std::string& host : options.allowed_hosts) {
    if (host.empty() || host.find_first_of("/* ") != std::string::npos) {
      return Error{"--allow-host takes a name such as paths.example, not " + quote(host)};
    }
    access.hosts_.push_back(lower_case(without_port(host)));
  }
  for (const std::string& given : options.allowed_origins) {
    auto origin = read_origin(given);
    CAIRNWAY_TRY(origin);
    access.origins_.push_back(*std::move(origin));
  }
  return access;
}

bool Access::allows_host(std::string_view host) const {
  // No site can make an address mean another, as it can its name.
  const std::string_view name = without_port(host);
  if (has_only(name, "0123456789.") && (!is_loopback_ || name.starts_with("127."))) {
    return true;
  }
  if (name.starts_with('[') && name.ends_with(']') && (!is_loopback_ || name == "[::1]")) {
    return true;
  }
  return !name.empty() && std::ranges::find(hosts_, lower_case(name)) != hosts_.end();
}

bool Access::is_listed_origin(std::string_view origin) const {
  return std::ranges::find(origins_, origin) != origins_.end();
}

std::optional<Reply> Access::check_source(const HttpHead& head) const {
  if (!allows_host(head.host)) {
    return refusal(HttpCode::forbidden,
                   "the host " + quote(head.host) + " is not allowed (--allow-host)");
  }
  if (head.origin.empty() || is_listed_origin(head.origin)) {
    return std::nullopt;
  }
  // Behind a proxy that ends TLS, the server's own pages come from https.
  const std::string own = "://" + lower_case(head.host);
  if (head.origin == "http" + own || head.origin == "https" + own) {
    return std::nullopt;
  }
  return refusal(HttpCode::forbidden,
                 "the origin " + quote(head.origin) + " is not allowed (--allow-origin)");
}

std::optional<Reply> Access::check_permission(const HttpHead& head) const {
  // A picture or a link on another site sends no origin.
  if (head.origin.empty() && (head.fetch_site == "cross-site" || head.fetch_site == "same-site")) {
    return refusal(HttpCode::forbidden, "other sites' pages may not use this address");
  }
  if (!token_.empty() && !is_same_secret(token_in(head), token_)) {
    return refusal(HttpCode::unauthorized,
                   "the token is missing or wrong: send 'Authorization: Bearer TOKEN'");
  }
  return std::nullopt;
}

std::string Access::sharing_headers(const HttpHead& head) const {
  if (!is_listed_origin(head.origin)) {
    return {};
  }
  return "Access-Control-Allow-Origin: " + std::string(head.origin) +
         "\r\nAccess-Control-Expose-Headers: Cairnway-Revision, Retry-After\r\nVary: Origin\r\n";
}

}  // namespace cairnway::server
