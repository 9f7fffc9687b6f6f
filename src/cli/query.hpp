#pragma once

#include "cli/command.hpp"

namespace cairnway::cli {

/// Adds `query`: requests as JSON Lines on standard input, and one answer on each line of output.
void add_query_command(Program& program);

}  // namespace cairnway::cli
