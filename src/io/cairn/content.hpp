#pragma once

#include "cairnway/core/bytes.hpp"
#include "cairnway/io/map_file.hpp"

namespace cairnway {

/// What follows the header of a `.cairn` file: the map with its indexes, then what its file said.
Result<> write_cairn_content(const MapFile& file, ByteWriter& writer);
Result<MapFile> read_cairn_content(ByteReader& reader);

}  // namespace cairnway
