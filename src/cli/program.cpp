#include "cli/command.hpp"
#include "cli/crowd/command.hpp"
#include "cli/graph/views.hpp"
#include "cli/grid/views.hpp"
#include "cli/mesh/views.hpp"
#include "cli/prepare.hpp"
#include "cli/query.hpp"
#include "cli/scenario/scenario.hpp"
#include "cli/serve.hpp"

namespace cairnway::cli {

const Program& program() {
  static const Program whole = [] {
    Program all;
    add_common_commands(all);
    // Grids.
    add_grid_commands(all);

    // Graphs.
    add_graph_commands(all);

    // Meshes.
    add_mesh_commands(all);

    // Indexes.
    add_prepare_command(all);

    // Crowds.
    add_crowd_command(all);

    add_scenario_command(all);
    add_query_command(all);
#if CAIRNWAY_HAS_SERVER
    add_serve_command(all);
#endif
    return all;
  }();
  return whole;
}

}  // namespace cairnway::cli
