#include "server/net/network.hpp"

#include <algorithm>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <new>
#include <optional>
#include <utility>

#include "server/memory.hpp"
#include "server/net/http_connection.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace cairnway::server {
namespace {

using Endpoint = asio::ip::tcp::endpoint;

constexpr auto sweep_period = std::chrono::milliseconds(250);
constexpr auto sweep_period_when_stopping = std::chrono::milliseconds(5);
constexpr auto pause_after_failed_accept = std::chrono::milliseconds(20);
/// So many past the limit are told why they are refused. Any more are just closed.
constexpr std::uint64_t most_being_turned_away = 128;

/// Asks the system for enough descriptors, and returns how many connections they allow.
std::uint64_t make_room_for_connections(std::uint64_t wanted) {
#ifndef _WIN32
  constexpr std::uint64_t others = most_being_turned_away + 32;
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted + others) {
    const rlimit raised{std::min<rlim_t>(wanted + others, limit.rlim_max), limit.rlim_max};
    const std::uint64_t room =
        setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
    return std::min(wanted, room - std::min(others, room / 2));
  }
#endif
  return wanted;
}

/// Thrown through Asio, which has no other way to make one thread of many leave.
struct Dismissal {};

class AsioNetwork final : public Network {
 public:
  explicit AsioNetwork(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  bool run() override {
    while (true) {
      try {
        io_.run();
        return false;
      } catch (const Dismissal&) {
        return true;
      } catch (const std::bad_alloc&) {
        // The connection that ran out has been closed, and the others can go on.
        continue;
      }
    }
  }

  void dismiss_one() override {
    post([] { throw Dismissal(); });
  }

  void post(std::function<void()> action) override { asio::post(io_, std::move(action)); }

  void post_at(Clock::time_point when, std::function<void()> action) override {
    const auto timer = std::make_shared<asio::steady_timer>(io_, when);
    timer->async_wait([timer, action = std::move(action)](ErrorCode /*error*/) { action(); });
  }

  bool is_loopback() const override { return endpoint_.address().is_loopback(); }

  std::string machine_name() const override {
    ErrorCode ignored;
    return asio::ip::host_name(ignored);
  }

  Result<> listen() override {
    try {
      acceptor_.open(endpoint_.protocol());
#ifndef _WIN32
      // This lets a restarted server have its port at once. On Windows it would share the port.
      acceptor_.set_option(asio::socket_base::reuse_address(true));
#endif
      acceptor_.bind(endpoint_);
      acceptor_.listen();
      endpoint_ = acceptor_.local_endpoint();
    } catch (const boost::system::system_error& failure) {
      return Error{"cannot listen on " + address() + ": " + failure.code().message() +
                   "; choose another --port or --host"};
    }
    return {};
  }

  std::string address() const override {
    const std::string host = endpoint_.address().to_string();
    return "http://" + (endpoint_.address().is_v6() ? "[" + host + "]" : host) + ":" +
           std::to_string(endpoint_.port());
  }

  void serve(Site& site) override {
    connections_.emplace(site);
    most_connections_ = make_room_for_connections(site.limits().max_connections);
    signals_.add(SIGINT);
    signals_.add(SIGTERM);
    signals_.async_wait([this](ErrorCode /*error*/, int /*signal*/) { begin_stopping(); });
    accept();
    sweep_later();
  }

 private:
  void accept() {
    const std::lock_guard lock(accepting_);
    if (!acceptor_.is_open()) {
      return;
    }
    acceptor_.async_accept(io_.get_executor(), [this](ErrorCode error, Socket socket) {
      if (error) {
        post_at(Clock::now() + pause_after_failed_accept, [this] { accept(); });
        return;
      }
      const auto go_on = [](AsioNetwork* network) {
        finish_with_reserve([network] { network->accept(); });
      };
      const std::unique_ptr<AsioNetwork, decltype(go_on)> whatever_happens(this, go_on);
      admit(std::move(socket));
    });
  }

  void admit(Socket socket) {
    ErrorCode ignored;
    socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    if (connections_->count() < most_connections_) {
      serve_http(std::move(socket), *connections_);
    } else if (connections_->count() < most_connections_ + most_being_turned_away) {
      turn_away(std::move(socket), *connections_);
    }
  }

  void sweep_later() {
    post_at(Clock::now() + sweep_period, [this] {
      finish_with_reserve([this] { sweep_later(); });
      connections_->check_deadlines(Clock::now());
    });
  }

  void begin_stopping() {
    ErrorCode ignored;
    // A second signal ends the process at once.
    signals_.clear(ignored);
    {
      const std::lock_guard lock(accepting_);
      acceptor_.close(ignored);
    }
    connections_->wind_down();
    // Time for a request to be received, to wait, to run and to be sent.
    const Limits& limits = connections_->site.limits();
    stop_when_done(Clock::now() + 2 * duration_of(limits.max_seconds + limits.client_timeout));
  }

  void stop_when_done(Clock::time_point at_the_latest) {
    if (connections_->count() == 0 || Clock::now() >= at_the_latest) {
      io_.stop();
      return;
    }
    post_at(Clock::now() + sweep_period_when_stopping,
            [this, at_the_latest] { stop_when_done(at_the_latest); });
  }

  Endpoint endpoint_;
  /// It outlives the loop, whose pending operations own the connections.
  std::optional<Connections> connections_;
  std::uint64_t most_connections_ = 0;
  asio::io_context io_;
  std::mutex accepting_;
  asio::ip::tcp::acceptor acceptor_{io_};
  asio::signal_set signals_{io_};
};

}  // namespace

Result<std::unique_ptr<Network>> Network::create(const std::string& host, std::uint16_t port) {
  ErrorCode error;
  const auto address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
  if (error) {
    return Error{"--host takes an IP address, such as 0.0.0.0 for all, not " + quote(host)};
  }
  return {std::make_unique<AsioNetwork>(Endpoint(address, port))};
}

}  // namespace cairnway::server
