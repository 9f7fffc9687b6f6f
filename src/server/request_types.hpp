#pragma once

#include <string_view>
#include <vector>

#include "cairnway/io/json.hpp"
#include "protocol/field.hpp"
#include "server/scheduler.hpp"

namespace cairnway::server {

inline constexpr Field events_field{"events", Syntax::texts, "NAMES",
                                    "A list of edits and agents (default: both)"};

/// A type of request that the server takes, with its fields on any kind of map.
struct RequestType {
  std::string_view name;
  std::vector<Field> fields;
};

/// Those of the protocol, and the server's own.
std::vector<RequestType> request_types();

/// The lane for a request or a batch. It is a guess at the cost, and the answer does not depend on
/// it.
Lane lane_for(Json message);

/// Whether later messages on a WebSocket may go ahead of this one: it changes nothing, and its
/// answer can be told apart.
bool may_be_overtaken(Json message);

}  // namespace cairnway::server
