#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cairnway/core/job.hpp"
#include "cairnway/core/stopwatch.hpp"
#include "cairnway/io/json_writer.hpp"
#include "protocol/field.hpp"
#include "protocol/open_map.hpp"
#include "protocol/request.hpp"

namespace cairnway {

struct SessionOptions;

/// One request being answered.
struct Call {
  /// Holds only fields that the handler lists.
  Request request;
  OpenMap& map;
  /// Inside the answer's object. The session writes `status`, `id`, `revision` and `elapsed_us`.
  JsonWriter& answer;
  const Job& job;
  std::optional<double> elapsed_us;

  /// Returns what `compute` returns, and counts its time as `elapsed_us`.
  template <class Compute>
  auto timed(Compute&& compute) {
    const Stopwatch watch;
    auto result = compute();
    elapsed_us = elapsed_us.value_or(0) + watch.microseconds();
    return result;
  }
};

/// Answers one type of request on one kind of map.
struct Handler {
  std::string_view type;
  MapKind kind = MapKind::grid;
  /// Writes the answer's fields and returns its status. After an error, whatever it wrote is
  /// replaced by the error's status and message.
  Result<Status> (*answer)(Call& call) = nullptr;
  /// Every field that it takes beside `type`, `id` and `map`.
  std::vector<Field> fields;
  /// Whether it needs the map to itself.
  bool changes_map = false;
};

/// Makes a map from a `load` request that holds it.
struct InlineReader {
  /// The first is the field that holds the map, such as `grid`; the others may go with it.
  std::vector<Field> fields;
  Result<MapFile> (*read)(const Request& request, const SessionOptions& options) = nullptr;
};

/// Every handler and inline reader.
struct Registry {
  std::vector<Handler> handlers;
  std::vector<InlineReader> inline_readers;
};

const Registry& registry();

/// The handler for a type of request on a kind of map, or the reason why there is none.
Result<const Handler*> find_handler(std::string_view type, MapKind kind);

/// Fails on a field that is repeated or that the handler does not take.
Result<> check_fields(Json request, const Handler& handler);

/// Fails on a member that is repeated or is not one of `known`. For objects inside a request.
Result<> check_members(Json object, std::span<const std::string_view> known);

}  // namespace cairnway
