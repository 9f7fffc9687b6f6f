#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"

namespace cairnway {

inline bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b");
}

/// Expands one or more gzip members, and stops as soon as they pass `max_bytes`.
Result<std::string> gunzip(std::string_view packed, const std::filesystem::path& path,
                           std::uint64_t max_bytes);

/// The error for a file that holds more than `max_bytes`.
Error too_many_bytes(const std::filesystem::path& path, std::uint64_t max_bytes);

}  // namespace cairnway
