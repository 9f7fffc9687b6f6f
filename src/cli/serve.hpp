#pragma once

#include "cli/command.hpp"

namespace cairnway::cli {

/// Adds `serve`, which needs a build with the server.
void add_serve_command(Program& program);

}  // namespace cairnway::cli
