#include "server/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/utf8.hpp"
#include "server/memory.hpp"
#include "server/percent_encoding.hpp"

namespace cairnway::server {
namespace {

constexpr std::string_view other_type = "other";

/// The format has no escape for other control characters, or for bytes that are not UTF-8.
void append_label_value(std::string_view value, std::string& text) {
  while (!value.empty()) {
    const Character character = first_character(value);
    const std::string_view bytes = value.substr(0, character.size);
    if (bytes == "\\" || bytes == "\"" || bytes == "\n") {
      text.append("\\").append(bytes == "\n" ? "n" : bytes);
    } else {
      text += character.is_printable() ? std::string(bytes) : percent_encoded(bytes);
    }
    value.remove_prefix(bytes.size());
  }
}

}  // namespace

void Exposition::describe(std::string_view name, std::string_view type, std::string_view help) {
  name_ = fmt::format("cairnway_{}", name);
  text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help, type);
}

void Exposition::add(double value, std::initializer_list<Label> labels, std::string_view suffix) {
  text_.append(name_).append(suffix);
  for (const Label& label : labels) {
    text_.append(&label == labels.begin() ? "{" : ",").append(label.name).append("=\"");
    append_label_value(label.value, text_);
    text_.append(&label + 1 == labels.end() ? "\"}" : "\"");
  }
  text_ += fmt::format(" {}\n", value);
}

Metrics::Metrics(std::span<const std::string_view> request_types) {
  answers_.try_emplace(other_type);
  for (const std::string_view type : request_types) {
    answers_.try_emplace(type);
  }
}

void Metrics::count_answer(std::string_view type, Status status) {
  const auto known = answers_.find(type);
  ByStatus& counters = known != answers_.end() ? known->second : answers_.at(other_type);
  ++counters[static_cast<std::size_t>(status)];
}

void Metrics::count_duration(double seconds) {
  ++durations_[std::ranges::lower_bound(duration_bounds, seconds) - duration_bounds.begin()];
  total_nanoseconds_ += static_cast<std::uint64_t>(seconds * 1e9);
}

void Metrics::count_reply(HttpCode code) {
  ++replies_[static_cast<std::size_t>(code)];
}

void Metrics::write(Exposition& out) const {
  out.describe("requests_total", "counter", "Requests that were answered.");
  for (const auto& [type, counters] : answers_) {
    for (std::size_t status = 0; status < counters.size(); ++status) {
      if (counters[status] > 0) {
        out.add(counters[status], {{"type", type}, {"status", EnumNames<Status>::values[status]}});
      }
    }
  }
  out.describe("replies_total", "counter", "Replies over HTTP and WebSocket, by HTTP status.");
  for (std::size_t code = 0; code < replies_.size(); ++code) {
    if (replies_[code] > 0) {
      out.add(replies_[code], {{"code", std::to_string(code)}});
    }
  }
  write_durations(out);
  out.describe("connections", "gauge", "Open connections.");
  out.add(connections);
  out.describe("buffered_bytes", "gauge", "Requests not yet answered and answers not yet sent.");
  out.add(buffered_bytes);
  const MemoryUse memory = memory_use();
  out.describe("memory_bytes", "gauge", "The memory that counts towards the limit.");
  out.add(memory.bytes);
  out.describe("memory_limit_bytes", "gauge", "The limit on memory.");
  out.add(memory.most_bytes);
  out.describe("dropped_clients_total", "counter", "Clients that were dropped for being slow.");
  out.add(dropped_clients);
}

void Metrics::write_durations(Exposition& out) const {
  out.describe("request_duration_seconds", "histogram", "The time to answer a request or a batch.");
  std::uint64_t count = 0;
  for (std::size_t bucket = 0; bucket < durations_.size(); ++bucket) {
    count += durations_[bucket];
    const bool is_last = bucket == duration_bounds.size();
    out.add(count, {{"le", is_last ? "+Inf" : fmt::format("{}", duration_bounds[bucket])}},
            "_bucket");
  }
  out.add(total_nanoseconds_ / 1e9, {}, "_sum");
  out.add(count, {}, "_count");
}

}  // namespace cairnway::server
