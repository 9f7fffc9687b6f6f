#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "io/formats.hpp"

namespace cairnway {

/// The magic number, the format, and the length and checksum of the content.
inline constexpr std::size_t cairn_header_bytes = 28;

/// What goes before `content` in a `.cairn` file.
std::string cairn_header(std::span<const std::byte> content);

/// Reads a `.cairn` file, without holding its bytes beside the map.
Result<MapFile> read_cairn(const Source& source);

}  // namespace cairnway
