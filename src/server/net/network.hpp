#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "cairnway/core/result.hpp"
#include "server/event_loop.hpp"

namespace cairnway::server {

class Site;

/// The listening socket, its connections and their loop. Only this folder includes Boost.
class Network : public EventLoop {
 public:
  /// Reads the address, but opens nothing.
  static Result<std::unique_ptr<Network>> create(const std::string& host, std::uint16_t port);

  virtual bool is_loopback() const = 0;
  virtual std::string machine_name() const = 0;
  virtual Result<> listen() = 0;
  /// As in http://127.0.0.1:8080, once it listens.
  virtual std::string address() const = 0;
  /// Makes the loop accept connections. After SIGTERM or SIGINT it accepts no more, and stops when
  /// the last has closed.
  virtual void serve(Site& site) = 0;
};

}  // namespace cairnway::server
