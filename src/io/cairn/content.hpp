#pragma once

#include "cairnway/core/bytes.hpp"
#include "cairnway/io/map_file.hpp"
#include "cairnway/io/read_limits.hpp"

namespace cairnway {

/// What follows the header of a `.cairn` file: the map with its indexes, then what its file said.
Result<> write_cairn_content(const MapFile& file, ByteWriter& writer);
Result<MapFile> read_cairn_content(ByteReader& reader, const ReadLimits& limits);

}  // namespace cairnway
