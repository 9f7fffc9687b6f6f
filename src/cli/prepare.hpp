#pragma once

#include "cli/command.hpp"

namespace cairnway::cli {

/// Adds `prepare`, for each kind of map.
void add_prepare_command(Program& program);

}  // namespace cairnway::cli
