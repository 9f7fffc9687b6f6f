#pragma once

#include "cairnway/protocol/session.hpp"
#include "protocol/request.hpp"

namespace cairnway {

/// Reads the map that a `load` request holds or names, and adds it to the session.
Result<std::shared_ptr<OpenMap>> load_into(Session& session, const Request& request);

/// Writes the field `notes`: what the reader found or decided.
void write_notes(const MapFile& file, JsonWriter& answer);

/// Writes the fields of `info` that every kind of map has.
void write_file_info(const OpenMap& map, JsonWriter& answer);

}  // namespace cairnway
