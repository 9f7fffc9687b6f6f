#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "cairnway/core/result.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// The format of the `.cairn` files that this version writes, and the newest that it reads.
inline constexpr std::uint32_t cairn_format = 1;

/// Writes the map, all that its file said and its indexes as a `.cairn` file, which `load_map`
/// reads. An older file of that name stays whole until the new one is complete.
Result<> save_cairn(const MapFile& file, const std::filesystem::path& path);

/// The bytes of that file, which `parse_map` reads with the format "cairn".
Result<std::string> cairn_bytes(const MapFile& file);

}  // namespace cairnway
