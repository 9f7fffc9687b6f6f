#pragma once

#include <span>
#include <string>

#include "cairnway/draw/grid_figures.hpp"
#include "cli/console.hpp"

namespace cairnway::cli {

/// The map as text, or nothing if it does not fit the screen.
std::string terminal_map(const Screen& screen, const GridScene& scene);

/// The same with a route: `S` is the start, `G` a goal and `*` the way between them.
std::string terminal_path(const Screen& screen, const GridScene& scene, Cell start,
                          std::span<const Cell> goals, const GridPath& path);

/// The same with a field: an arrow in each cell that it reaches.
std::string terminal_field(const Screen& screen, const GridScene& scene, const CostField& field,
                           FieldKind kind);

}  // namespace cairnway::cli
