#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "server/options.hpp"
#include "server/reply.hpp"

namespace cairnway::server {

/// What the server reads of an HTTP request before its body. An absent header is empty.
struct HttpHead {
  std::string_view method;
  std::string_view path;
  /// What follows the `?`.
  std::string_view query;
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  std::string_view fetch_site;
  bool asks_for_websocket = false;
};

/// Decides who may reach the server.
class Access {
 public:
  /// Refuses options that are mistyped, or that would let in other machines without a token.
  static Result<Access> create(const ServerOptions& options, bool is_loopback,
                               std::string_view machine_name);

  /// Refuses a request that another site's page may have made, directly (`Origin`) or by pointing
  /// its own name at this address (`Host`).
  std::optional<Reply> check_source(const HttpHead& head) const;
  /// For what is not public: also refuses a missing token, and links from other sites.
  std::optional<Reply> check_permission(const HttpHead& head) const;
  /// The headers that let an allowed origin's page read the reply.
  std::string sharing_headers(const HttpHead& head) const;

 private:
  Access() = default;
  bool allows_host(std::string_view host) const;
  bool is_listed_origin(std::string_view origin) const;

  bool is_loopback_ = true;
  std::string token_;
  /// In lower case.
  std::vector<std::string> hosts_ = {"localhost"};
  std::vector<std::string> origins_;
};

}  // namespace cairnway::server
