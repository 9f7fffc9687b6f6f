#include "protocol/open_map.hpp"

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/engine/grid_map.hpp"
#include "cairnway/engine/mesh_map.hpp"

namespace cairnway {

std::uint64_t OpenMap::revision() const {
  return revision_offset + std::visit([](const auto& map) { return map->revision(); }, file.map);
}

}  // namespace cairnway
