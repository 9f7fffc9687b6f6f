#include "io/formats.hpp"

namespace cairnway {

std::span<const Format> formats() {
  static const std::vector<Format> table = {
      // Grids.

      // Graphs.

      // Meshes.
  };
  return table;
}

}  // namespace cairnway
