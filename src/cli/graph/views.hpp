#pragma once

#include "cli/command.hpp"

namespace cairnway::cli {

/// Adds the commands that only graphs have, and the views of every command on a graph.
void add_graph_commands(Program& program);

/// The parts of those views.
void add_graph_route_views(Program& program);
void add_graph_cost_views(Program& program);
void add_graph_matrix_view(Program& program);
void add_graph_compare_view(Program& program);

}  // namespace cairnway::cli
