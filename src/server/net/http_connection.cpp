#include "server/net/http_connection.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <memory>
#include <optional>
#include <utility>

#include "server/memory.hpp"
#include "server/net/socket_connection.hpp"

namespace cairnway::server {
namespace {

constexpr std::uint32_t most_header_bytes = 16 << 10;
constexpr std::size_t head_read_bytes = 4 << 10;
constexpr std::size_t body_read_bytes = 64 << 10;
/// A shorter reply waits until the other requests that have arrived are answered.
constexpr std::size_t longest_grouped_body = 16 << 10;
/// With fewer connections there is too little to group for the wait to pay.
constexpr std::size_t fewest_grouped_connections = 8;
constexpr std::size_t usual_head_bytes = 256;
/// How long to read on after the last reply. Closing with input unread would reset the connection,
/// and the client might never see why it was refused.
constexpr double linger_seconds = 2;

std::string_view view_of(beast::string_view text) {
  return {text.data(), text.size()};
}

/// Takes the scheme and the host off a target in absolute form, whose host then stands for the
/// header's (RFC 9112, section 3.2.2).
std::optional<std::string_view> take_host(std::string_view& target) {
  for (const beast::string_view scheme : {"http://", "https://"}) {
    if (beast::iequals(beast::string_view(target.data(), target.size()).substr(0, scheme.size()),
                       scheme)) {
      target.remove_prefix(scheme.size());
      const std::string_view host = target.substr(0, target.find_first_of("/?"));
      target.remove_prefix(host.size());
      return host;
    }
  }
  return std::nullopt;
}

HttpHead head_of(const HttpRequest& request) {
  std::string_view target = view_of(request.target());
  const std::optional<std::string_view> host = take_host(target);
  const std::string_view path = target.substr(0, target.find('?'));
  return {.method = view_of(request.method_string()),
          .path = path.empty() ? "/" : path,
          .query = target.substr(std::min(path.size() + 1, target.size())),
          .host = host.value_or(view_of(request[http::field::host])),
          .origin = view_of(request[http::field::origin]),
          .authorization = view_of(request[http::field::authorization]),
          .fetch_site = view_of(request["Sec-Fetch-Site"]),
          .asks_for_websocket = beast::websocket::is_upgrade(request)};
}

Reply refusal_of_malformed(ErrorCode error, const Limits& limits) {
  if (error == http::error::body_limit) {
    return refusal(HttpCode::too_large,
                   past_limit("the size of the body", limits.max_body_bytes, "--max-body-bytes"));
  }
  if (error == http::error::header_limit) {
    return refusal(HttpCode::headers_too_large,
                   fmt::format("the headers are longer than {} bytes", most_header_bytes));
  }
  return refusal(HttpCode::bad_request, "this is not valid HTTP: " + error.message());
}

/// Only one of its operations is under way at a time, so it needs no strand.
class HttpConnection final : public Connection,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Connections& connections)
      : socket_(std::move(socket)),
        handle_(socket_.native_handle()),
        connections_(connections),
        site_(connections.site),
        claim_(site_.metrics()) {
    ErrorCode ignored;
    socket_.non_blocking(true, ignored);
    connections_.join(*this);
  }
  ~HttpConnection() override { connections_.leave(*this); }

  void await_request(double seconds) {
    parser_.emplace();
    parser_->header_limit(most_header_bytes);
    parser_->body_limit(site_.limits().max_body_bytes);
    head_.reset();
    settled_.reset();
    if (input_.size() > 0) {
      deadline_.start(site_.limits().client_timeout);
      parse();
      return;
    }
    if (input_.capacity() > head_read_bytes) {
      input_.shrink_to_fit();
    }
    deadline_.start(seconds);
    is_idle_ = true;
    if (!connections_.are_stopping) {
      receive();
    }
  }

  /// Replies before the request has been read to its end.
  void refuse(const Reply& reply) { send(reply, false); }

  void check_deadlines(Clock::time_point now) override {
    if (deadline_.has_passed(now) && !std::exchange(has_expired_, true)) {
      site_.metrics().dropped_clients += is_idle_ ? 0 : 1;
      ::shutdown(handle_, Socket::shutdown_both);
    }
  }

  void wind_down() override {
    // A request that has arrived already can still be read.
    if (is_idle_) {
      ::shutdown(handle_, Socket::shutdown_receive);
    }
  }

 private:
  using Step = void (HttpConnection::*)();

  void receive() {
    read_more(head_ ? body_read_bytes : head_read_bytes, &HttpConnection::take_input);
  }

  void read_more(std::size_t most, Step next) {
    socket_.async_read_some(input_.prepare(most),
                            [self = shared_from_this(), next](ErrorCode error, std::size_t bytes) {
                              if (!error) {
                                self->input_.commit(bytes);
                                ((*self).*next)();
                              }
                            });
  }

  void take_input() {
    if (is_idle_.exchange(false)) {
      deadline_.start(site_.limits().client_timeout);
    }
    parse();
  }

  void parse() {
    while (input_.size() > 0 && !parser_->is_done()) {
      ErrorCode error;
      std::size_t used = 0;
      if (!fits_in_memory([&] { return (used = parser_->put(input_.data(), error)) > 0; })) {
        refuse(refusal(HttpCode::overloaded, no_memory_message));
        return;
      }
      input_.consume(used);
      deadline_.count_progress(used);
      if (error == http::error::need_more) {
        // Beast does not limit the lines between and after chunks.
        if (input_.size() <= most_header_bytes) {
          break;
        }
        error = http::error::header_limit;
      }
      if (error) {
        refuse(refusal_of_malformed(error, site_.limits()));
        return;
      }
      if (!head_ && parser_->is_header_done() && !take_head()) {
        return;
      }
    }
    claim_.resize(parser_->get().body().size());
    if (parser_->is_done()) {
      respond();
    } else if (head_ && site_.is_full()) {
      refuse(overloaded());
    } else {
      receive();
    }
  }

  /// Returns whether to go straight on to the body.
  bool take_head() {
    head_ = head_of(parser_->get());
    settled_ = site_.screen(*head_);
    if (parser_->is_done()) {
      return true;
    }
    if (settled_) {
      refuse(*settled_);
      return false;
    }
    if (beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      output_ = "HTTP/1.1 100 Continue\r\n\r\n";
      write({}, &HttpConnection::parse);
      return false;
    }
    return true;
  }

  void respond() {
    deadline_.clear();
    if (settled_) {
      send(*settled_, parser_->keep_alive());
    } else if (head_->asks_for_websocket) {
      // The handle passes on, so housekeeping must not use it from here.
      connections_.leave(*this);
      serve_websocket(std::move(socket_), parser_->get(), connections_);
    } else {
      site_.respond(*head_, parser_->get().body(), [self = shared_from_this()](const Reply& reply) {
        self->send(reply, self->parser_->keep_alive());
      });
    }
  }

  void send(const Reply& reply, bool keep_alive) {
    keep_alive = keep_alive && !connections_.are_stopping;
    site_.metrics().count_reply(reply.code);
    const std::string_view body = head_ && head_->method == "HEAD" ? "" : reply.text();
    const Step next = keep_alive ? &HttpConnection::await_next_request : &HttpConnection::linger;
    const bool is_grouped =
        body.size() <= longest_grouped_body && connections_.count() >= fewest_grouped_connections;
    output_.reserve(usual_head_bytes + (is_grouped ? body.size() : 0));
    write_head(reply, keep_alive);
    if (is_grouped) {
      // Searches in a row, and then writes in a row, keep their code in the caches and wake the
      // other end less often.
      output_.append(body);
      asio::post(socket_.get_executor(),
                 [self = shared_from_this(), next] { self->write({}, next); });
    } else {
      write(body, next);
    }
  }

  /// Beast's serializer would take longer over these few lines than a path takes to find.
  void write_head(const Reply& reply, bool keep_alive) {
    const auto code = static_cast<unsigned>(reply.code);
    std::string& out = output_;
    out.assign("HTTP/1.1 ").append(std::to_string(code)).append(" ");
    out.append(view_of(http::obsolete_reason(http::int_to_status(code)))).append("\r\n");
    if (reply.code != HttpCode::no_content) {
      out.append("Content-Type: ").append(reply.content_type);
      out.append("\r\nContent-Length: ").append(std::to_string(reply.text().size())).append("\r\n");
    }
    out.append(reply.headers).append(head_ ? site_.headers_for(*head_) : "");
    if (!keep_alive) {
      out.append("Connection: close\r\n");
    } else if (parser_->get().version() < 11) {
      out.append("Connection: keep-alive\r\n");
    }
    out.append("X-Content-Type-Options: nosniff\r\n\r\n");
  }

  /// Sends `output_` and then `body`, which is copied only as far as the kernel has no room for it.
  void write(std::string_view body, Step next) {
    ErrorCode error;
    const std::array<asio::const_buffer, 2> parts = {asio::buffer(output_),
                                                     asio::buffer(body.data(), body.size())};
    const std::size_t sent = socket_.write_some(parts, error);
    if (sent == output_.size() + body.size()) {
      release_output();
      asio::post(socket_.get_executor(), [self = shared_from_this(), next] { ((*self).*next)(); });
    } else if (!error || error == asio::error::would_block) {
      body.remove_prefix(sent - std::min(sent, output_.size()));
      output_.erase(0, sent);
      if (fits_in_memory([&] { return !output_.append(body).empty(); })) {
        write_rest(next);
      }
    }
  }

  void write_rest(Step next) {
    claim_.resize(output_.size());
    deadline_.start(site_.limits().client_timeout);
    const auto note_progress = [this, counted = std::size_t{0}](ErrorCode error,
                                                                std::size_t sent) mutable {
      deadline_.count_progress(sent - std::exchange(counted, sent));
      return error ? 0 : output_.size();
    };
    asio::async_write(socket_, asio::buffer(output_), note_progress,
                      [self = shared_from_this(), next](ErrorCode error, std::size_t /*bytes*/) {
                        self->release_output();
                        if (!error) {
                          ((*self).*next)();
                        }
                      });
  }

  void release_output() {
    std::string().swap(output_);
    claim_.resize(0);
  }

  void await_next_request() { await_request(site_.limits().idle_timeout); }

  void linger() {
    parser_.reset();
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    deadline_.start(linger_seconds);
    is_idle_ = true;
    discard_input();
  }

  void discard_input() {
    input_.clear();
    read_more(body_read_bytes, &HttpConnection::discard_input);
  }

  Socket socket_;
  /// For housekeeping, since Asio's socket is for one thread at a time.
  const Socket::native_handle_type handle_;
  Connections& connections_;
  Site& site_;
  Deadline deadline_;
  /// Whether it is between requests.
  std::atomic<bool> is_idle_ = false;
  bool has_expired_ = false;
  BufferClaim claim_;

  beast::flat_buffer input_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::optional<HttpHead> head_;
  /// The reply, if the head was enough to settle it.
  std::optional<Reply> settled_;
  /// The head of a reply, and what of its body could not be sent at once.
  std::string output_;
};

}  // namespace

void serve_http(Socket socket, Connections& connections) {
  std::make_shared<HttpConnection>(std::move(socket), connections)
      ->await_request(connections.site.limits().client_timeout);
}

void turn_away(Socket socket, Connections& connections) {
  std::make_shared<HttpConnection>(std::move(socket), connections)
      ->refuse(refusal(HttpCode::overloaded,
                       "the server has as many connections as it may (--max-connections)"));
}

}  // namespace cairnway::server
