#pragma once

#include "cli/invocation.hpp"
#include "protocol/field.hpp"

namespace cairnway::cli {

/// `--terrain`, for the commands whose requests come from elsewhere.
inline constexpr Field own_terrain_option{"terrain", Syntax::table, "TILE=COST,...",
                                          "Costs that a grid's tiles have in every request"};

/// Makes the costs of that option, if it was given, the own costs of the map that was loaded last.
Result<> apply_own_terrain(Invocation& invocation);

}  // namespace cairnway::cli
