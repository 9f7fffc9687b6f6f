#include "cli/command.hpp"
#include "cli/query.hpp"

namespace cairnway::cli {

const Program& program() {
  static const Program whole = [] {
    Program all;
    add_common_commands(all);
    // Grids.

    // Graphs.

    // Meshes.

    // Indexes.

    // Crowds.

    add_query_command(all);
    return all;
  }();
  return whole;
}

}  // namespace cairnway::cli
