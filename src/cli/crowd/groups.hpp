#pragma once

#include "cairnway/core/result.hpp"
#include "cairnway/io/json.hpp"
#include "cairnway/io/json_writer.hpp"

namespace cairnway::cli {

/// Writes the agents that an entry of a scene's `groups` stands for, as a list.
Result<> write_group(Json json, JsonWriter& out);

}  // namespace cairnway::cli
