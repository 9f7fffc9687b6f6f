#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cairnway/core/status.hpp"
#include "server/reply.hpp"

namespace cairnway::server {

/// Writes Prometheus's text format, version 0.0.4.
class Exposition {
 public:
  struct Label {
    std::string_view name;
    std::string_view value;
  };

  /// Begins a metric, whose name gets the prefix `cairnway_`.
  void describe(std::string_view name, std::string_view type, std::string_view help);
  /// Adds a sample of the metric that was described last.
  void add(double value, std::initializer_list<Label> labels = {}, std::string_view suffix = {});
  const std::string& text() const { return text_; }

 private:
  std::string name_;
  std::string text_;
};

/// What the server counts as it goes. Any thread may add to it.
class Metrics {
 public:
  explicit Metrics(std::span<const std::string_view> request_types);

  /// An unknown type counts as `other`, so that clients cannot make up labels.
  void count_answer(std::string_view type, Status status);
  void count_duration(double seconds);
  void count_reply(HttpCode code);
  void write(Exposition& out) const;

  std::atomic<std::size_t> connections = 0;
  /// Of requests that have been received and answers that have not been sent.
  std::atomic<std::size_t> buffered_bytes = 0;
  std::atomic<std::uint64_t> dropped_clients = 0;

 private:
  using Counter = std::atomic<std::uint64_t>;
  using ByStatus = std::array<Counter, EnumNames<Status>::values.size()>;
  static constexpr std::array duration_bounds = {1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0, 10.0};
  static constexpr std::size_t code_count = 600;

  void write_durations(Exposition& out) const;

  std::unordered_map<std::string_view, ByStatus> answers_;
  std::array<Counter, code_count> replies_{};
  std::array<Counter, duration_bounds.size() + 1> durations_{};
  Counter total_nanoseconds_ = 0;
};

/// Counts one buffer's bytes in `Metrics::buffered_bytes` for as long as it lives.
class BufferClaim {
 public:
  explicit BufferClaim(Metrics& metrics) : total_(metrics.buffered_bytes) {}
  BufferClaim(const BufferClaim&) = delete;
  ~BufferClaim() { resize(0); }

  void resize(std::size_t bytes) {
    total_.fetch_add(bytes - bytes_, std::memory_order_relaxed);
    bytes_ = bytes;
  }

 private:
  std::atomic<std::size_t>& total_;
  std::size_t bytes_ = 0;
};

}  // namespace cairnway::server
