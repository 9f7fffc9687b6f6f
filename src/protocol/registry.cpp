#include "protocol/grid/requests.hpp"
#include "protocol/graph/answers.hpp"
#include "protocol/handler.hpp"

namespace cairnway {

const Registry& registry() {
  static const Registry everything = [] {
    Registry all;
    // Grids.
    add_grid_requests(all);

    // Graphs.
    add_graph_requests(all);

    // Meshes.

    // Indexes.

    // Crowds.
    return all;
  }();
  return everything;
}

}  // namespace cairnway
