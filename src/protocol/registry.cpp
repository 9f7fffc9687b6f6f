#include "protocol/handler.hpp"

namespace cairnway {

const Registry& registry() {
  static const Registry everything = [] {
    Registry all;
    // Grids.

    // Graphs.

    // Meshes.

    // Indexes.

    // Crowds.
    return all;
  }();
  return everything;
}

}  // namespace cairnway
