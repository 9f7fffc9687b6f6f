#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cairnway/protocol/session.hpp"
#include "protocol/field.hpp"
#include "protocol/request.hpp"

namespace cairnway {

/// What a `load` request asks for, apart from the map that it holds.
struct LoadOrder {
  std::string name;
  /// Whether it takes the place of a map that has the name.
  bool replaces = true;
  /// The loaded map to copy. Without one, `read_map` makes the map.
  std::optional<std::string_view> copy;
};

/// The ways to give `load` a map. The first field of each holds it, and the others may go with it.
std::vector<std::vector<Field>> load_sources(const SessionOptions& options);

/// Checks the fields of a `load` request.
Result<LoadOrder> read_load_order(const Request& request, const SessionOptions& options);

/// Reads the map that a checked `load` request holds or names.
Result<MapFile> read_map(const Request& request, const SessionOptions& options);

/// A map with the same content and indexes, which shares nothing with this one.
Result<MapFile> copy_of(const MapFile& file);

/// Writes the field `notes`: what the reader found or decided.
void write_notes(const MapFile& file, JsonWriter& answer);
/// Writes only its value.
void write_note_list(const MapFile& file, JsonWriter& answer);

/// Writes the fields of `info` that every kind of map has.
void write_file_info(const OpenMap& map, JsonWriter& answer);

}  // namespace cairnway
