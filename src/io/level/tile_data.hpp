#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cairnway/core/result.hpp"
#include "cairnway/io/json.hpp"

namespace cairnway::io {

/// Appends the numbers of a JSON list.
Result<> read_listed_tiles(Json list, std::vector<std::uint32_t>& tiles);

/// Appends numbers that have commas between them.
Result<> decode_csv_tiles(std::string_view text, std::vector<std::uint32_t>& tiles);

/// Decodes 32-bit little-endian numbers. `compression` is empty, "zlib", "gzip" or "zstd". Data
/// that holds more than `count` of them is refused before it is expanded.
Result<> decode_base64_tiles(std::string_view text, std::string_view compression, std::size_t count,
                             std::vector<std::uint32_t>& tiles);

/// Fails unless a layer has as many tiles as its size says.
Result<> check_tile_count(std::size_t found, std::size_t expected);

}  // namespace cairnway::io
