#pragma once

#include <memory>
#include <string>

#include "cairnway/core/executor.hpp"
#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"
#include "server/options.hpp"

namespace cairnway::server {

/// Answers requests over HTTP and WebSocket, as docs/server.md describes.
class Server {
 public:
  /// Takes the port and the data folder. It has as many threads as `executor` has workers.
  static Result<Server> open(const ServerOptions& options, Executor& executor);
  Server(Server&&) noexcept;
  ~Server();

  /// Adds a map that was read from a file. Fails if the data folder holds edits of another version.
  Result<> add_map(const std::string& name, MapFile file);
  bool has_map(const std::string& name) const;
  /// As in http://127.0.0.1:8080.
  std::string address() const;
  /// Serves until SIGTERM or SIGINT, and then until what is running has been answered. It calls
  /// `on_ready` first, once those signals are caught and the process's memory is limited.
  Result<> run(FunctionRef<void()> on_ready);

 private:
  struct State;
  explicit Server(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace cairnway::server
