#pragma once

#include "cli/command.hpp"

namespace cairnway::cli {

/// Adds `crowd`, which runs a scene.
void add_crowd_command(Program& program);

}  // namespace cairnway::cli
