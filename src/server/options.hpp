#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cairnway::server {

/// What clients may ask of a server. docs/server-operation.md explains each.
struct Limits {
  std::uint64_t max_body_bytes = std::uint64_t{16} << 20;
  std::uint64_t max_batch = 1000;
  std::uint64_t max_answer_bytes = std::uint64_t{64} << 20;
  std::uint64_t max_matrix_entries = std::uint64_t{1} << 24;
  std::uint64_t max_places = 10'000;
  double max_seconds = 10;

  std::uint64_t max_maps = 64;
  std::uint64_t max_map_size = std::uint64_t{4096} * 4096;
  std::uint64_t max_indexes = 16;
  std::uint64_t max_agents = 100'000;
  /// 0 means three quarters of the machine's.
  std::uint64_t max_memory_bytes = 0;

  std::uint64_t max_connections = 4096;
  /// For each lane. 0 means four for each thread, and at least eight.
  std::uint64_t max_running = 0;
  std::uint64_t max_waiting = 1024;
  std::uint64_t max_buffered_bytes = std::uint64_t{1} << 30;
  std::uint64_t max_backlog_bytes = std::uint64_t{32} << 20;
  double client_timeout = 10;
  double idle_timeout = 60;
};

/// Where a server listens, whom it lets in and what it keeps.
struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 picks a free one.
  std::uint16_t port = 8080;
  std::string token;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;
  /// The folder that keeps changes. Without one they last until the server stops.
  std::filesystem::path data;
  /// The maps whose files, if they have changed, win over what `data` holds.
  std::vector<std::string> discard_saved;
  Limits limits;
};

}  // namespace cairnway::server
