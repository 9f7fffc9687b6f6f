#include "protocol/crowd/requests.hpp"
#include "protocol/graph/answers.hpp"
#include "protocol/grid/requests.hpp"
#include "protocol/handler.hpp"
#include "protocol/mesh/options.hpp"
#include "protocol/prepare.hpp"
#include "protocol/sent_files.hpp"
#include "protocol/view/requests.hpp"

namespace cairnway {

const Registry& registry() {
  static const Registry everything = [] {
    Registry all;
    // Grids.
    add_grid_requests(all);

    // Graphs.
    add_graph_requests(all);

    // Meshes.
    add_mesh_requests(all);

    // Maps that come as files.
    add_sent_files_reader(all);

    // Indexes.
    add_prepare_requests(all);

    // Crowds.
    add_crowd_requests(all);

    // What a client draws.
    add_view_requests(all);
    return all;
  }();
  return everything;
}

}  // namespace cairnway
