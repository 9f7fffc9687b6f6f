#pragma once

#include <span>

#include "cairnway/io/load_map.hpp"
#include "protocol/field.hpp"
#include "protocol/request.hpp"

namespace cairnway {

/// The fields of `load` that say how to read a file. Every command that takes a map has them.
std::span<const Field> read_fields();

/// The read options in a request.
Result<ReadOptions> read_options(const Request& request);

}  // namespace cairnway
